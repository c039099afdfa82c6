"""Means with 95% intervals, by Student's t."""

import math
from functools import cache
from statistics import NormalDist
from typing import NamedTuple

from .compiled.records import Floats

_EXACT_UP_TO = 100


class Estimate(NamedTuple):
    mean: float
    low: float | None  # None with a single sample, which says nothing about the spread
    high: float | None


def _central_mass(angle: float, freedom: int) -> float:
    """P(|T| ≤ √freedom · tan(angle)): a finite series for whole degrees of freedom."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, series = cosine**odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series


@cache
def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t."""
    if freedom > _EXACT_UP_TO:  # Fisher's expansion is good to six digits from here on.
        z = NormalDist().inv_cdf(0.975)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _central_mass(middle, freedom) < 0.95 else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def estimate(samples: Floats) -> Estimate:
    mean, count = float(samples.mean()), len(samples)
    if count < 2:
        return Estimate(round(mean, 4), None, None)
    margin = t_quantile(count - 1) * float(samples.std(ddof=1)) / math.sqrt(count)
    return Estimate(round(mean, 4), round(mean - margin, 4), round(mean + margin, 4))
