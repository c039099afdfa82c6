"""Means with 95% intervals, by Student's t."""

import math
from typing import NamedTuple

from .compiled.records import Floats


class Estimate(NamedTuple):
    mean: float
    low: float | None  # None with a single sample, which says nothing about the spread
    high: float | None


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 0.975))


def estimate(samples: Floats) -> Estimate:
    mean, count = float(samples.mean()), len(samples)
    if count < 2:
        return Estimate(round(mean, 4), None, None)
    margin = t_quantile(count - 1) * float(samples.std(ddof=1)) / math.sqrt(count)
    return Estimate(round(mean, 4), round(mean - margin, 4), round(mean + margin, 4))
