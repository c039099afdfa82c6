"""The latest gate firing and queen jump, found again even if they passed in the fused loop, which records nothing."""

from typing import NamedTuple

from .game import Game
from .records import Scene
from .results import EpisodeResult
from .trail import is_sampled

LEAD_IN = 12  # ticks before the event, for its trail


class _Bookmark(NamedTuple):
    game: Game  # a twin, from before the event
    ticks: int  # from there to the event


class Highlights:
    """Plays a game on its owner's behalf, and keeps its trail."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._latest: dict[str, _Bookmark | list[Scene]] = {}
        self._stepped_to: Scene | None = None
        if not game.history.trail.samples:
            game.history.trail = game.history.trail.extended(game.episodes, None, game.weights)

    @property
    def events(self) -> list[str]:
        return list(self._latest)

    def scene(self) -> Scene:
        """The game's. After a step with an event it is made only once, until `forget_scene`."""
        made = self._stepped_to
        return made if made and made.tick is self._game.tick else self._game.scene()

    def forget_scene(self) -> None:
        """For when the game may be changed by anything but a move or a restart."""
        self._stepped_to = None

    def step(self) -> list[EpisodeResult]:
        results = self._game.step()
        self._stepped_to = None
        for event, since in self._game.ticks_since().items():
            if since == 0:
                self._stepped_to = self.scene()
                self._latest[event] = [self._stepped_to]
        return self._sampled(results)

    def sprint(self) -> list[EpisodeResult]:
        """Play on for a few milliseconds, and no further than the episode's end, where the weights change."""
        game = self._game
        if not game.is_fused:
            return self.step() if game.model.kit.has_queens else self._sampled(game.advance(episodes=1))
        twin, first = game.twin(), game.ticks
        results = game.advance(episodes=1)
        played = game.ticks - first
        for event, since in game.ticks_since().items():
            if since is not None and since < played:
                self._latest[event] = _Bookmark(twin, played - since)
        return self._sampled(results)

    def _sampled(self, results: list[EpisodeResult]) -> list[EpisodeResult]:
        game = self._game
        if results and is_sampled(episodes := results[-1].episode + 1, episodes):
            game.history.trail = game.history.trail.extended(episodes, self._epsilon(), game.weights)
        return results

    def _epsilon(self) -> float | None:
        game = self._game
        epsilon = game.scene().epsilon if game.model.engine_explores else game.settings.get("epsilon")
        return epsilon * (not game.frozen) if isinstance(epsilon, float) and 0 <= epsilon <= 1 else None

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
