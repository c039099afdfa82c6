"""The seats of a session: games on the same boards, kept in step."""

from time import monotonic

from ...agents.models import CHUNK_SECONDS
from ...play.game import Game
from ...play.highlights import Highlights


class Seat:
    def __init__(self, game: Game) -> None:
        self.game, self.highlights = game, Highlights(game)


def _due(seats: list[Seat]) -> list[Seat]:
    """Whoever is ahead, or has finished an episode, waits for the others."""
    earliest = min(seat.game.moment for seat in seats)
    return [seat for seat in seats if seat.game.moment == earliest]


def _tick_into_step(seats: list[Seat], deadline: float) -> bool:
    """End a sprint with a tick on its own, since only that leaves a record to show, and with the seats level."""
    ended = tick(seats)
    while monotonic() < deadline and any(seat.game.under_way and seat not in _due(seats) for seat in seats):
        ended |= tick(seats)
    return ended


def tick(seats: list[Seat]) -> bool:
    """Returns whether an episode ended."""
    return any([seat.highlights.step() for seat in _due(seats)])  # noqa: C419  Every seat must move.


def sprint(seats: list[Seat], until_episode: int | None) -> bool:
    """Play flat out for a few milliseconds. Returns whether an episode ended."""
    deadline, ended = monotonic() + CHUNK_SECONDS, False
    while (due := _due(seats))[0].game.episodes != until_episode:
        if monotonic() > deadline:
            return _tick_into_step(seats, deadline + 4 * CHUNK_SECONDS) or ended
        for seat in seats:
            if seat.game.episodes == due[0].game.episodes:
                ended |= bool(seat.highlights.sprint())
    return ended
