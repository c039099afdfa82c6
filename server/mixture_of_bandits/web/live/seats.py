"""The seats of a session: games on the same boards, kept in step."""

from time import monotonic

from ...agents.models import CHUNK_SECONDS
from ...play.game import Game
from ...play.highlights import Highlights


class Seat:
    def __init__(self, game: Game) -> None:
        self.game, self.highlights = game, Highlights(game)


def _due(seats: list[Seat]) -> list[Seat]:
    """Whoever has finished an episode waits for the others."""
    fewest = min(seat.game.episodes for seat in seats)
    return [seat for seat in seats if seat.game.episodes == fewest]


def tick(seats: list[Seat]) -> bool:
    """Returns whether an episode ended."""
    return any([seat.highlights.step() for seat in _due(seats)])  # noqa: C419  Every seat must move.


def sprint(seats: list[Seat], until_episode: int | None) -> bool:
    """Play flat out for a few milliseconds. Returns whether an episode ended."""
    deadline, ended = monotonic() + CHUNK_SECONDS, False
    while (due := _due(seats))[0].game.episodes != until_episode:
        if monotonic() > deadline:
            return tick(seats) or ended  # Only a tick on its own leaves a record to show.
        for seat in due:
            ended |= bool(seat.highlights.sprint())
    return ended
