"""The experiments of Sutton and Barto's chapter 2."""

import math

import numpy as np
import pytest
from scipy import stats

from mixture_of_bandits import InputError, compare_bandits
from mixture_of_bandits.bandits.experiment import Experiment
from tests.bandits import reference

TESTBED = {"arms": 10, "pulls": 1000, "runs": 1000, "seed": 11}


@pytest.mark.parametrize(
    ("policy", "options", "arms"),
    [
        ("optimistic", {"initial": 5, "alpha": 0.1}, {}),
        ("optimistic:initial=1:alpha=0.4", {"initial": 1, "alpha": 0.4}, {}),
        ("ucb1:c=0.5", {"c": 0.5}, {}),
        ("epsilon:epsilon=0.3:alpha=0.05", {"epsilon": 0.3, "alpha": 0.05}, {}),
        ("epsilon", {"epsilon": 0.1}, {"spread": 0, "drift": 0.1}),
        ("gradient", {"alpha": 0.1}, {"centre": 4}),
        ("gradient:alpha=0.4:baseline=off", {"alpha": 0.4, "baseline": False}, {"centre": 4}),
    ],
)
def test_a_policy_matches_its_plain_numpy_version(policy, options, arms):
    regrets = reference.play(policy.split(":")[0], 2000, 200, **options, **arms)
    (ours,) = compare_bandits(policy, arms=10, pulls=200, runs=5000, **arms)
    assert ours.regret == pytest.approx(regrets.mean(), abs=3.5 * math.hypot(ours.regret_se, stats.sem(regrets)))


@pytest.mark.parametrize(
    ("best_first", "arms"),
    [
        ("epsilon:epsilon=0.1,epsilon:epsilon=0.01,greedy", {}),
        ("optimistic,epsilon:alpha=0.1", {}),
        ("ucb1:c=2,epsilon", {}),
        ("gradient,gradient:alpha=0.4,gradient:baseline=off,gradient:alpha=0.4:baseline=off", {"centre": 4}),
        ("epsilon:alpha=0.1,epsilon", {"drift": 0.05}),
        ("epsilon:alpha=0.1,epsilon", {"family": "bernoulli", "drift": 0.02}),
    ],
)
def test_the_books_orderings(best_first, arms):
    late = [row.last_100_regret for row in compare_bandits(best_first, **TESTBED, **arms)]
    assert late == sorted(set(late))


def test_ucbs_reward_spikes_at_the_eleventh_pull():
    experiment = Experiment(policies="ucb1:c=2", arms=10, pulls=1000, runs=500)
    list(experiment.steps())
    reward = dict(zip(experiment.curves[0].pulls, experiment.curves[0].reward, strict=True))
    assert reward[11] > max(reward[10] + 0.8, reward[13] + 0.2)


def test_in_the_parameter_study_each_peaks_in_the_middle_and_ucb_peaks_highest():
    sweep = {"epsilon": [1 / 128, 1 / 16, 1 / 4], "gradient:alpha": "0.03,0.25,4", "c": np.array([1 / 16, 1, 4])}
    rows = compare_bandits(sweep=sweep | {"initial": (0.25, 1, 4)}, **TESTBED)
    assert [row.policy for row in rows[::3]] == ["epsilon", "gradient", "ucb1", "optimistic"]
    rewards = np.reshape([row.mean_reward for row in rows], (4, 3))
    assert rewards.argmax(axis=1).tolist() == [1] * 4
    assert rewards[:, 1].argsort().tolist() == [0, 1, 3, 2]


def test_a_sweep_repeats_the_experiment_with_a_column_for_the_setting(mob):
    command = ("bandits", "--policies", "greedy,epsilon", "--runs", 20)
    for name, values in (("epsilon", (0.01, 0.3)), ("arms", (2, 7))):
        expected = [row | {name: value} for value in values for row in mob.rows(*command, f"--{name}", value)]
        assert mob.rows(*command, "--sweep", f"{name}={values[0]},{values[1]}") == expected
    assert "0.0078125" in mob(*command, "--sweep", "epsilon=0.0078125")[1]


def test_options_at_their_defaults_change_nothing_and_their_ends_give_numbers():
    plain = compare_bandits("epsilon,ucb1", runs=20, epsilon=0.2)
    spelt = compare_bandits(np.array(["Epsilon:epsilon=0.2:alpha=average", f"ucb1:c={2**0.5}"]), runs="20")
    assert [row[1:] for row in plain] == [row[1:] for row in spelt]
    ends = "gradient:alpha=100:baseline=off,gradient:alpha=0,optimistic:initial=-10000:alpha=1,ucb1:c=0,epsilon:alpha=0"
    assert np.isfinite([row.regret for row in compare_bandits(ends, runs=5, centre=1000, spread=100, drift=1)]).all()


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"policies": "greedy:alpha=0.1"}, "no setting 'alpha'"),
        ({"policies": "epsilon:0.1"}, "epsilon:epsilon=VALUE"),
        ({"policies": "ucb1:c=-1"}, "c must be a number from 0"),
        ({"policies": 5}, "as a list"),
        ({"policies": [None]}, "a name, or a class"),
        ({"epsilon": [0.1]}, "epsilon must be"),
        ({"runs": 2.5}, "whole number"),
        ({"family": "bernoulli", "centre": 4}, "Only Gaussian"),
        ({"sweep": "gamma=1,2"}, "'gamma'"),
        ({"sweep": "epsilon"}, "needs a setting and values"),
        ({"sweep": {"epsilon": 0.1}}, "as a list"),
        ({"sweep": "epsilon=0.1,7"}, "from 0 to 1"),
        ({"sweep": {"arms": range(2, 900)}}, "at most 1,000 rows"),
    ],
)
def test_bad_input_names_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        compare_bandits(**given)
