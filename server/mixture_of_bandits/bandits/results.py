"""A policy's totals as a row and curves."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..intervals import t_quantile
from ..settings import Value
from .lineup import Entry
from .trial import LAST_PULLS, Totals, stage_ends


class PolicyResult(NamedTuple):
    policy: str
    regret: float
    regret_se: float | None  # None with a single run
    regret_low: float | None  # 95%; None with too few runs for that to hold
    regret_high: float | None
    regret_p10: float
    regret_median: float
    regret_p90: float
    last_100_regret: float  # per pull
    last_reward: float
    last_optimal_share: float
    mean_reward: float  # per pull, over the whole run
    setting: str | None = None  # in a sweep
    value: Value | None = None


class PolicyCurves(NamedTuple):
    """A point at each of `pulls`. Rewards and shares are means since the point before."""

    pulls: list[int]
    regret: list[float]  # cumulative
    regret_p10: list[float]
    regret_p90: list[float]
    reward: list[float]
    optimal_share: list[float]


def summarise(entry: Entry, runs: int, totals: Totals) -> tuple[PolicyResult, PolicyCurves]:
    pulls, ends = entry.testbed.pulls, stage_ends(entry.testbed.pulls)
    (regret, reward, optimal), lengths = totals.by_stage / runs, np.diff(ends, prepend=0)
    squared_regret, late_regret, last_reward, last_optimal = (totals.at_end / runs).tolist()
    totals.sample.sort()  # Much quicker than the partial sorts that a quantile does on its own.
    low, median, high = np.quantile(totals.sample, [0.1, 0.5, 0.9], axis=1).astype(float).round(3).tolist()

    mean = float(regret[-1])
    error = math.sqrt(max(squared_regret - mean**2, 0) / (runs - 1)) if runs > 1 else None
    margin = t_quantile(runs - 1) * error if error is not None and runs >= entry.policy.kind.least_runs else None
    result = PolicyResult(
        entry.policy.text,
        regret=round(mean, 6),
        regret_se=None if error is None else round(error, 6),
        regret_low=None if margin is None else round(mean - margin, 6),
        regret_high=None if margin is None else round(mean + margin, 6),
        regret_p10=low[-1],
        regret_median=median[-1],
        regret_p90=high[-1],
        last_100_regret=round(late_regret / min(pulls, LAST_PULLS), 6),
        last_reward=round(last_reward, 6),
        last_optimal_share=round(last_optimal, 6),
        mean_reward=round(float(reward.sum()) / pulls, 6),
    )
    per_pull = ((curve / lengths).round(4).tolist() for curve in (reward, optimal))
    return result, PolicyCurves(ends, regret.round(3).tolist(), low, high, *per_pull)


def flat_rows(results: Sequence[PolicyResult]) -> tuple[list[str], list[list[object]]]:
    """Columns and rows for a table or a file, where each swept setting is a column of its own after the policy."""
    swept = list(dict.fromkeys(row.setting for row in results if row.setting))
    rows: list[list[object]] = [
        [row.policy, *(row.value if row.setting == name else None for name in swept), *row[1:-2]] for row in results
    ]
    return ["policy", *swept, *PolicyResult._fields[1:-2]], rows
