import numpy as np
import pytest

from mixture_of_bandits import SlotMachines, play_slots, posterior


@pytest.mark.parametrize(
    ("wins", "losses", "mean", "interval"),
    [(1, 19, 9.122718, (2, 21)), (10, 10, 50, (33, 67)), (4, 16, 22.727273, (10, 38)), (2, 16, 15.000082, (4, 30))],
)
def test_worked_posteriors(wins, losses, mean, interval):
    belief = posterior(wins, losses)
    assert (round(belief.mean, 6), (belief.low, belief.high)) == (mean, interval)


def test_the_prior_is_uniform_and_the_ends_of_the_grid_work():
    assert posterior(0, 0).probabilities == pytest.approx([1 / 101] * 101)
    assert (posterior(0, 10**9).mean, posterior(10**9, 0).mean) == (0, 100)


def test_100000_plays_do_not_underflow_and_find_the_best_machine():
    *_, best = beliefs = play_slots(plays=100_000)
    assert [sum(belief.probabilities) for belief in beliefs] == pytest.approx([1] * 4)
    assert best.wins + best.losses > 98_000
    assert best.mean == pytest.approx(40, abs=0.5)


def test_thompson_draws_from_each_posterior_and_pulls_the_highest():
    draws = []
    for seed in range(1500):
        machines = SlotMachines([0.5, 0.5], seed)
        machines.wins[:], machines.losses[:] = (4, 1), (16, 19)
        chosen, drawn = machines.thompson_pull()
        assert drawn[chosen] == max(drawn)
        draws.append(drawn)
    assert np.mean(draws, axis=0) == pytest.approx([22.73, 9.12], abs=0.7)


def test_regret_is_the_wins_given_up():
    assert SlotMachines([0.1, 0.4, 0.3]).regret([10, 50, 20]) == 5
