"""The seats of a session: games on the same boards, kept in step."""

from itertools import permutations
from time import monotonic

from ...agents.models import CHUNK_SECONDS
from ...play.game import Game
from ...play.highlights import Highlights
from ...play.records import Scene


class Seat:
    def __init__(self, game: Game) -> None:
        self.game, self.highlights = game, Highlights(game)
        # In a race, the other seat at each of this one's highlights: its scene, or a twin from shortly before.
        self.company: dict[str, Scene | Game | None] = {}

    def events_since(self, ticks: int) -> list[str]:
        """Those that have happened since the game had played so many."""
        played = self.game.ticks - ticks
        return [event for event, since in self.game.ticks_since().items() if since is not None and since < played]


def _due(seats: list[Seat]) -> list[Seat]:
    """Whoever is ahead, or has finished an episode, waits for the others."""
    if len(seats) == 1:
        return seats
    earliest = min(seat.game.moment for seat in seats)
    return [seat for seat in seats if seat.game.moment == earliest]


def _tick_into_step(seats: list[Seat], deadline: float) -> bool:
    """End a sprint with a tick on its own, since only that leaves a record to show, and with the seats level."""
    ended = tick(seats)
    while monotonic() < deadline and any(seat.game.under_way and seat not in _due(seats) for seat in seats):
        ended |= tick(seats)
    return ended


def _pairs(seats: list[Seat]) -> list[tuple[Seat, Game, int]]:
    """In a race: each seat, the other's game, and the ticks that the seat has played so far."""
    return [(seat, other.game, seat.game.ticks) for seat, other in permutations(seats, 2)]


def tick(seats: list[Seat]) -> bool:
    """Returns whether an episode ended."""
    if len(seats) == 1:
        return bool(seats[0].highlights.step())
    pairs = _pairs(seats)
    ended = any([seat.highlights.step() for seat in _due(seats)])  # noqa: C419  Every seat must move.
    for seat, other, ticks in pairs:
        seat.company |= {event: other.scene() for event in seat.events_since(ticks)}
    return ended


def _dash(seats: list[Seat], episodes: int) -> bool:
    """Those that have finished only so many episodes play on, no further than the end of the next."""
    # Only a compiled player is cheap to copy, and plays an episode the same without learning.
    twins = [(seat, other.twin() if other.is_fused else None, ticks) for seat, other, ticks in _pairs(seats)]
    ended = any([seat.highlights.sprint() for seat in seats if seat.game.episodes == episodes])  # noqa: C419
    for seat, twin, ticks in twins:
        seat.company |= dict.fromkeys(seat.events_since(ticks), twin)
    return ended


def sprint(seats: list[Seat], until_episode: int | None) -> bool:
    """Play flat out for a few milliseconds. Returns whether an episode ended."""
    deadline, ended = monotonic() + CHUNK_SECONDS, False
    while (due := _due(seats))[0].game.episodes != until_episode:
        if monotonic() > deadline:
            return _tick_into_step(seats, deadline + 4 * CHUNK_SECONDS) or ended
        ended |= _dash(seats, due[0].game.episodes)
    return ended
