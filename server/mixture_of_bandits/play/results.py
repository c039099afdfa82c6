"""Episode results, and a history of them that stays small however long a game runs."""

from collections import deque
from typing import NamedTuple

from ..world.board import score_of
from ..world.worlds import WORLDS
from .run import Tallies
from .trail import UNMERGED_EPISODES, Trail

RECENT_RESULTS = 10_000
CURVE_POINTS = 200


class EpisodeResult(NamedTuple):
    episode: int
    world: str
    ticks: int
    gold_total: int
    gold_dug: int
    stones: int  # crossings
    score: float
    regret: float  # gold_total − score; lower is better
    gate_fires: int
    gate_labels: int  # held at the end of the episode


def results_of(tallies: Tallies, stone_cost: float) -> list[EpisodeResult]:
    results = []
    for episode, world, ticks, total, dug, stones, fires, labels in tallies.tolist():
        score, regret = score_of(dug, stones, ticks, stone_cost), 0.0 - score_of(dug - total, stones, ticks, stone_cost)
        results.append(EpisodeResult(episode, WORLDS[world], ticks, total, dug, stones, score, regret, fires, labels))
    return results


class History:
    """The newest results in full, and the whole run as a curve whose points merge as it grows."""

    def __init__(self) -> None:
        self.recent: deque[EpisodeResult] = deque(maxlen=RECENT_RESULTS)
        self.span = 1  # episodes to a point
        self.points: dict[int, tuple[int, float]] = {}  # its first episode → (episodes, their summed regret)
        self.trail = Trail()  # Only live play adds to it.

    def add(self, result: EpisodeResult) -> None:
        self.recent.append(result)
        self._merge(result.episode, 1, result.regret)
        while len(self.points) > CURVE_POINTS:
            finer, self.points = self.points, {}
            self.span *= 2
            for episode, (count, regret) in finer.items():
                self._merge(episode, count, regret)

    def curve(self) -> list[tuple[int, float]]:
        """Each point's first episode and mean regret. A last point that has barely begun would only jitter."""
        points = list(self.points.items())
        if points and points[-1][1][0] < self.span / 2:
            points.pop()
        return [(episode, round(regret / count, 2)) for episode, (count, regret) in points]

    def _merge(self, episode: int, count: int, regret: float) -> None:
        if episode >= UNMERGED_EPISODES:
            episode -= (episode - UNMERGED_EPISODES) % self.span
        old_count, old_regret = self.points.get(episode, (0, 0.0))
        self.points[episode] = (old_count + count, old_regret + regret)
