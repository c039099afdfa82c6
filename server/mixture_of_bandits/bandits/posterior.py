"""Belief about a slot machine's win rate: a posterior on the 101 rates 0%..100%, from a uniform prior."""

import math
from typing import NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Floats
from ..errors import whole_number

GRID = 101
MAX_PLAYS = 1_000_000_000
with np.errstate(divide="ignore"):
    _LOG_RATE = np.log(np.arange(GRID) / 100)


class Posterior(NamedTuple):
    """`mean`, `low` and `high` are in percent; the last two bound the 90% credible interval."""

    wins: int
    losses: int
    mean: float
    low: int
    high: int
    probabilities: list[float]


@kernel
def fill_posterior(wins: int, losses: int, probabilities: Floats) -> None:
    """P(rate) ∝ rate^wins · (1 − rate)^losses, in log space so that long records do not underflow."""
    peak = -math.inf
    for percent in range(GRID):
        from_wins = wins * _LOG_RATE[percent] if wins else 0.0
        probabilities[percent] = from_wins + (losses * _LOG_RATE[100 - percent] if losses else 0.0)
        peak = max(peak, probabilities[percent])
    total = 0.0
    for percent in range(GRID):
        relative = probabilities[percent] - peak
        probabilities[percent] = math.exp(relative) if relative > -700 else 0.0
        total += probabilities[percent]
    for percent in range(GRID):
        probabilities[percent] /= total


def posterior(wins: int, losses: int) -> Posterior:
    wins, losses = whole_number("Wins", wins, 0, MAX_PLAYS), whole_number("Losses", losses, 0, MAX_PLAYS)
    probabilities = np.empty(GRID)
    fill_posterior(wins, losses, probabilities)
    low, high = np.searchsorted(probabilities.cumsum(), [0.05, 0.95]).tolist()
    mean = round(float(probabilities @ np.arange(GRID)), 9)
    return Posterior(wins, losses, mean, low, high, probabilities.tolist())
