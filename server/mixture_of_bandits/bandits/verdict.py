"""An experiment's rows as a sentence."""

import math
from collections.abc import Sequence

from ..intervals import t_quantile
from .kinds import DEFAULT_POLICIES
from .lineup import Entry
from .results import PolicyResult


def verdict(entries: Sequence[Entry], results: Sequence[PolicyResult], runs: int) -> str:
    """Thompson against greedy, if both played; or else the best against the next best."""
    if len(results) < 2 or len({entry.testbed for entry in entries}) > 1:
        return ""  # Regrets on different testbeds are not a contest.
    rows = {entry.label: (entry, row) for entry, row in zip(entries, results, strict=True)}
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


def _against(first: float, second: float) -> str:
    """With enough decimals to tell the two apart."""
    digits = next((digits for digits in range(1, 5) if round(first, digits) != round(second, digits)), 1)
    return f"{first:.{digits}f} against {second:.{digits}f}"
