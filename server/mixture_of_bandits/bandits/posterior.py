"""Belief about a slot machine's win rate: from a uniform prior, it is Beta(1 + wins, 1 + losses)."""

from typing import NamedTuple

import numpy as np

from .inputs import whole

MAX_PLAYS = 1_000_000_000


class Posterior(NamedTuple):
    """`mean`, `low` and `high` are in percent; the last two bound the 90% credible interval."""

    wins: int
    losses: int
    mean: float
    low: float
    high: float

    def texts(self) -> tuple[str, str, str]:
        """`mean`, `low` and `high`, with the digits that the interval's width calls for."""
        width = self.high - self.low
        return percent_text(self.mean, min(width, 9)), percent_text(self.low, width), percent_text(self.high, width)

    def curve(self) -> list[list[float]]:
        """Points [percent, density] for a chart, closest together where the belief lies. The prior's density is 1."""
        from scipy.special import betaincinv, betaln, xlog1py, xlogy

        a, b = 1 + self.wins, 1 + self.losses
        bulk = np.linspace(betaincinv(a, b, 0.0001), betaincinv(a, b, 0.9999), 81)
        rates = np.unique([0, *bulk, self.low / 100, self.high / 100, 1])
        density = np.exp(xlogy(self.wins, rates) + xlog1py(self.losses, -rates) - betaln(a, b))
        return [[100 * rate, round(height, 4)] for rate, height in zip(rates.tolist(), density.tolist(), strict=True)]


def posterior(wins: int, losses: int) -> Posterior:
    from scipy.special import betaincinv

    wins, losses = whole("Wins", wins, 0, MAX_PLAYS), whole("Losses", losses, 0, MAX_PLAYS)
    figures = (1 + wins) / (2 + wins + losses), *betaincinv(1 + wins, 1 + losses, [0.05, 0.95])
    return Posterior(wins, losses, *(float(f"{100 * figure:.14g}") for figure in figures))


def percent_text(percent: float, scale: float) -> str:
    """Enough decimals for two digits of `scale`, and of the distance to 0% or 100% where that is under 1."""
    margin = min(percent, 100 - percent)
    finest = min(scale, margin) if 0 < margin < 1 else scale
    exponent = int(f"{finest:.1e}".partition("e")[2])
    return f"{percent:.{max(0, 1 - exponent)}f}"
