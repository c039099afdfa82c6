"""A learner's weights and its ε through a run, sampled ever more sparsely so that they stay small."""

from collections.abc import Mapping
from typing import NamedTuple

UNMERGED_EPISODES = 10  # Most of the learning happens in these, so averaging would hide it.
MOST_WEIGHTS = 24
_EVEN_SAMPLES = 64
MOST_SAMPLES = 1 + UNMERGED_EPISODES + _EVEN_SAMPLES


class Sample(NamedTuple):
    episodes: int  # that had ended
    epsilon: float | None  # in the last of them
    weights: list[float]


def is_sampled(episodes: int, out_of: int) -> bool:
    return episodes <= UNMERGED_EPISODES or episodes % 2 ** (out_of // _EVEN_SAMPLES).bit_length() == 0


class Trail(NamedTuple):
    names: tuple[str, ...] = ()
    samples: tuple[Sample, ...] = ()

    def extended(self, episodes: int, epsilon: float | None, weights: Mapping[str, float]) -> "Trail":
        """The newest sample is always kept, and replaces any of the same age. Other names start a new trail."""
        names = tuple(weights)[:MOST_WEIGHTS]
        earlier = self.samples if names == self.names else ()
        epsilon = next((old.epsilon for old in earlier[-1:] if old.episodes == episodes), epsilon)
        kept = [old for old in earlier if old.episodes < episodes and is_sampled(old.episodes, episodes)]
        return Trail(names, (*kept, Sample(episodes, epsilon, [float(f"{weights[name]:.4g}") for name in names])))
