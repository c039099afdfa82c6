"""The latest gate firing and queen jump, found again even if they passed in the fused loop, which records nothing."""

from typing import NamedTuple

from .game import Game
from .records import Scene
from .results import EpisodeResult

LEAD_IN = 12  # ticks before the event, for its trail


class _Bookmark(NamedTuple):
    game: Game  # a twin, from before the event
    ticks: int  # from there to the event


class Highlights:
    """Plays a game on its owner's behalf."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._latest: dict[str, _Bookmark | list[Scene]] = {}

    @property
    def events(self) -> list[str]:
        return list(self._latest)

    def step(self) -> list[EpisodeResult]:
        results = self._game.step()
        self._latest |= {event: [self._game.scene()] for event, since in self._game.ticks_since().items() if since == 0}
        return results

    def sprint(self) -> list[EpisodeResult]:
        """Play on for a few milliseconds, and no further than the episode's end, where the weights change."""
        game = self._game
        if not game.is_fused:
            return self.step() if game.model.kit.has_queens else game.advance(episodes=1)
        twin, first = game.twin(), game.ticks
        results = game.advance(episodes=1)
        played = game.ticks - first
        for event, since in game.ticks_since().items():
            if since is not None and since < played:
                self._latest[event] = _Bookmark(twin, played - since)
        return results

    def scenes(self, event: str) -> list[Scene]:
        """Those that lead up to the event, which is in the last. None if there has been no such event."""
        found = self._latest.get(event, [])
        if isinstance(found, list):
            return found
        twin, scenes = found.game.twin(), []
        twin.advance(max(found.ticks - LEAD_IN, 0))
        for _ in range(min(found.ticks, LEAD_IN)):
            twin.step()
            scenes.append(twin.scene())
        return scenes
