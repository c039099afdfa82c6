import math
import tracemalloc

import numba
import numpy as np
import pytest
from scipy import stats

from mixture_of_bandits import compare_bandits
from mixture_of_bandits.bandits.experiment import Experiment
from mixture_of_bandits.bandits.kinds import new_gambler
from mixture_of_bandits.bandits.policies import choose_arm, forget_arms, note_reward
from mixture_of_bandits.bandits.sampling import gamma, normal
from mixture_of_bandits.compiled.streams import Stream

# Gaussian arms, K = 5, 500 pulls: mean regret and its standard error, from an independent implementation.
REFERENCE = {
    "greedy": (135.1, 0.5),
    "epsilon": (87.3, 0.1),
    "thompson": (31.3, 0.04),
    "ucb1": (37.0, 0.1),
    "gittins": (20.9, 0.1),
}


@numba.njit
def draws(stream, shape, count):
    return np.array([gamma(stream, shape) if shape else normal(stream) for _ in range(count)])


def test_normal_draws_have_the_right_body_and_tails():
    sample = draws(Stream.zeroed(), 0.0, 4_000_000)
    edges = np.array([-np.inf, *np.linspace(-4.2, 4.2, 85), np.inf])
    expected = np.diff(stats.norm.cdf(edges)) * len(sample)
    assert stats.chisquare(np.histogram(sample, edges)[0], expected).pvalue > 0.001


@pytest.mark.parametrize("shape", [1.0, 2.0, 37.0])
def test_gamma_draws_match_scipy(shape):
    assert stats.kstest(draws(Stream.zeroed(), shape, 100_000), stats.gamma(shape).cdf).pvalue > 0.001


def gambler_after(policy, rewards, arms=3):
    (entry,) = Experiment(arms=arms, policies=policy).entries
    gambler = new_gambler(entry.policy.kind.rule, entry.options, entry.testbed)
    forget_arms(gambler)
    for arm, reward in rewards:
        note_reward(gambler, arm, reward)
    return gambler


def test_greedy_counts_an_untried_arm_as_zero_and_breaks_ties_evenly():
    gambler = gambler_after("greedy", [(1, -0.5)])
    assert np.bincount([choose_arm(gambler) for _ in range(2000)]) == pytest.approx([1000, 0, 1000], abs=80)


def test_index_policies_follow_their_formulas():
    rewards = [(0, 1.0), (0, 2.0), (1, 0.5)]
    ucb, gittins = gambler_after("ucb1", rewards), gambler_after("gittins", rewards)
    assert choose_arm(ucb) == 2
    assert ucb.indices[0] == pytest.approx(1.5 + math.sqrt(2 * math.log(3) / 2))
    choose_arm(gittins)
    beta = min(497 / (4 * math.log(497) ** 1.5), (497 / 3) / (4 * math.sqrt(math.log(497 / 3))))
    assert gittins.indices[0] == pytest.approx(3 / 3 + math.sqrt(2 * math.log(beta) / 3))


def test_worked_steps_of_the_constant_step_and_gradient_rules():
    optimist = gambler_after("optimistic:initial=4:alpha=0.5", [(0, 2.0), (0, 1.0)])
    assert optimist.estimates[:3].tolist() == [2, 4, 4]
    climber = gambler_after("gradient:alpha=0.3:baseline=off", [])
    choose_arm(climber)
    note_reward(climber, 1, 2.0)
    assert climber.preferences[:3] == pytest.approx([-0.2, 0.4, -0.2])


def test_regrets_match_the_reference_within_sampling_error():
    results = {row.policy: row for row in compare_bandits(runs=20_000, seed=1)}
    for policy, (mean, error) in REFERENCE.items():
        assert results[policy].regret == pytest.approx(mean, abs=3.5 * math.hypot(error, results[policy].regret_se))
    assert results["gittins"].regret / results["thompson"].regret == pytest.approx(0.67, abs=0.02)
    late = [results[policy].last_100_regret for policy in ("greedy", "epsilon", "thompson")]
    assert late == pytest.approx([0.259, 0.131, 0.02], abs=0.01)
    assert 8 < results["greedy"].regret_median < 13


def test_greedy_on_sutton_and_bartos_testbed():
    (greedy,) = compare_bandits(["greedy"], arms=10, pulls=1000, runs=10_000, seed=2)
    assert (greedy.last_reward, greedy.last_optimal_share) == pytest.approx((1.02, 0.35), abs=0.04)


def test_bernoulli_thompson_matches_a_plain_numpy_version():
    random, runs = np.random.default_rng(0), np.arange(4000)
    rates, wins, losses, regret = random.random((4000, 5)), np.ones((4000, 5)), np.ones((4000, 5)), 0
    for _ in range(200):
        arm = random.beta(wins, losses).argmax(axis=1)
        won = random.random(4000) < rates[runs, arm]
        wins[runs, arm] += won
        losses[runs, arm] += ~won
        regret += rates.max(axis=1) - rates[runs, arm]
    (ours,) = compare_bandits(["thompson"], family="bernoulli", pulls=200, runs=4000)
    assert ours.regret == pytest.approx(regret.mean(), abs=5 * ours.regret_se)
    assert ours.regret_se == pytest.approx(stats.sem(regret), rel=0.15)


def test_a_policys_result_does_not_depend_on_the_others():
    assert compare_bandits(["ucb1"], runs=50) == compare_bandits(["greedy", "ucb1"], runs=50)[1:]


def test_memory_does_not_grow_with_the_runs():
    peaks = []
    for runs in (10, 10_000, 100_000):
        tracemalloc.start()
        compare_bandits(["greedy"], pulls=100, runs=runs)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.1 * peaks[1]
