"""Looking back: the board of an earlier frame, and the frames of the latest gate firing or queen jump."""

from typing import NamedTuple

from ...play.game import Game
from ...world.board import EMPTY, GOLD, STONE, Board
from .commands import LookBack, Past
from .frames import frame_of
from .messages import Highlight
from .seats import Seat

_AS_IT_BEGAN = bytes.maketrans(b".-GgSs", bytes([EMPTY, EMPTY, GOLD, GOLD, STONE, STONE]))


class Shown(NamedTuple):
    """The episode that a page has on show."""

    board: Board
    start: int
    episode: int


def shown_by(game: Game, past: Past | None) -> Shown:
    if past:
        return Shown(Board(past.cells.encode().translate(_AS_IT_BEGAN), past.marker), past.start, past.episode)
    scene = game.scene()
    return Shown(game.opening_board(), scene.start, scene.episode)


def highlight_of(seat: Seat, order: LookBack, number: int) -> Highlight:
    scenes = seat.highlights.scenes(order.event)
    return Highlight(seat=order.seat, frames=[frame_of(scene, seat.game.model.name, number=number) for scene in scenes])
