import numpy as np
import pytest
from scipy import stats

from mixture_of_bandits import compare_bandits
from mixture_of_bandits.bandits.kinds import KINDS


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_intervals_hold_from_the_fewest_runs_that_get_one(kind):
    rows = [compare_bandits(kind.name, pulls=150, runs=kind.least_runs, seed=seed)[0] for seed in range(250)]
    truth = np.mean([row.regret for row in rows])
    coverage = np.mean([row.regret_low <= truth <= row.regret_high for row in rows])
    print(f"{kind.name}: {coverage:.1%}")
    assert 0.91 <= coverage <= 0.985  # 250 seeds measure it to about 1.4 points.
    margin = stats.t.ppf(0.975, kind.least_runs - 1) * rows[0].regret_se
    assert rows[0].regret_high - rows[0].regret == pytest.approx(margin, abs=1e-5)


@pytest.mark.parametrize("runs", [1, 3, 199])
def test_too_few_runs_get_no_interval_and_no_verdict(mob, runs):
    assert {(row.regret_low, row.regret_high) for row in compare_bandits(runs=runs)} == {(None, None)}
    assert "too few runs" in mob("bandits", "--runs", runs)[1]


def test_equal_policies_have_no_winner(mob):
    assert "no clear difference" in mob("bandits", "--policies", "epsilon,epsilon:epsilon=0.1", "--runs", 200)[1]
