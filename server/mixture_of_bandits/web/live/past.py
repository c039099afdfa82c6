"""Looking back: the board of an earlier frame, and the frames of the latest gate firing or queen jump."""

from typing import NamedTuple

from ...formats.framing import frame_of
from ...play.game import Game
from ...play.records import Scene
from ...world.board import EMPTY, GOLD, STONE, Board
from .commands import LookBack, Past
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


def _alongside(scenes: list[Scene], company: Scene | Game | None) -> list[Scene | None]:
    """The other seat at each of these moments, where that can be known."""
    if not isinstance(company, Game):
        return [*[None] * (len(scenes) - 1), company]
    twin, found = company.twin(), list[Scene | None]()
    for scene in scenes:
        moment = scene.episode, scene.observation.tick
        is_behind = twin.moment < moment
        while twin.moment < moment:
            twin.step()
        latest = twin.scene()
        found.append(latest if latest.episode == scene.episode and (is_behind or latest.over) else None)
    return found


def highlight_of(seats: list[Seat], order: LookBack, number: int) -> Highlight:
    seat, other = seats[order.seat], seats[order.seat - 1]
    scenes = seat.highlights.scenes(order.event)
    others = _alongside(scenes, seat.company.get(order.event)) if scenes and other is not seat else []
    return Highlight(
        seat=order.seat,
        frames=[frame_of(scene, seat.game.model.name, number=number) for scene in scenes],
        others=[scene and frame_of(scene, other.game.model.name, number=number) for scene in others],
    )
