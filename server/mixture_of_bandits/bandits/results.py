"""A policy's totals as a row and curves, and the rows as a sentence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..intervals import t_quantile
from ..settings import Value
from .kinds import DEFAULT_POLICIES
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
    rows = [
        [row.policy, *(row.value if row.setting == name else None for name in swept), *row[1:-2]] for row in results
    ]
    return ["policy", *swept, *PolicyResult._fields[1:-2]], [list(row) for row in rows]


def verdict(entries: Sequence[Entry], results: Sequence[PolicyResult], runs: int) -> str:
    """Thompson against greedy, if both played; or else the best against the next best."""
    if len(results) < 2 or len({entry.testbed for entry in entries}) > 1:
        return ""  # Regrets on different testbeds are not a contest.
    rows = {label_of(entry): (entry, row) for entry, row in zip(entries, results, strict=True)}
    classic = {"Thompson", "Greedy"} <= rows.keys() and all(entry.policy.text in DEFAULT_POLICIES for entry in entries)
    names = ["Thompson", "Greedy"] if classic else sorted(rows, key=lambda name: rows[name][1].regret)[:2]
    if len(names) < 2:
        return ""
    if runs < (needed := max(rows[name][0].policy.kind.least_runs for name in names)):
        return f"There are too few runs for a verdict: it takes {needed:,}, since rare bad runs sway the means."
    first, second = (rows[name][1] for name in names)
    # Meeting the same problems makes the two err together, so this margin errs on the safe side.
    margin = t_quantile(runs - 1) * math.hypot(first.regret_se or 0, second.regret_se or 0)
    clear, figures = abs(first.regret - second.regret) > margin, _against(first.regret, second.regret)
    if not classic:
        if clear:
            return f"{names[0]} has the lowest regret: {figures} for {names[1]}, the next best."
        return f"There is no clear difference between the best two, {names[0]} and {names[1]}: regret {figures}."
    if not clear:
        return f"There is no clear difference between Thompson's regret and greedy's: {figures}."
    change = first.regret / second.regret - 1 if second.regret else math.inf
    how = f"{abs(change):.0%} " if 0.005 < abs(change) < math.inf else ""
    sentence = f"Thompson's regret is {how}{'lower' if change < 0 else 'higher'} than greedy's: {figures}."
    if change < 0 and second.regret_median < first.regret_median:
        sentence += (
            f" Yet greedy's median run is the better one, {_against(second.regret_median, first.regret_median)}: "
            "it is usually fine and sometimes ruinous."
        )
    return sentence


def label_of(entry: Entry) -> str:
    """A policy's label, with the swept value if that is one of its options."""
    policy = entry.policy
    if entry.setting and entry.options.get(entry.setting) == entry.value and entry.value is not None:
        policy = policy._replace(options={**policy.options, entry.setting: entry.value})
    return policy.label


def _against(first: float, second: float) -> str:
    """With enough decimals to tell the two apart."""
    digits = next((digits for digits in range(1, 5) if round(first, digits) != round(second, digits)), 1)
    return f"{first:.{digits}f} against {second:.{digits}f}"
