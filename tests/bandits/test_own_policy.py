import pickle
import re
from functools import partial

import numpy as np
import pytest

from mixture_of_bandits import InputError, compare_bandits
from mixture_of_bandits.bandits.experiment import Experiment
from mixture_of_bandits.bandits.own import play_runs
from tests.test_docs import blocks


class InTurn:
    def __init__(self, arms, stay=1):
        self.order, self.pulls = np.repeat(range(arms), stay), 0

    def choose(self):
        return self.order[self.pulls % len(self.order)]

    def update(self, arm, reward):
        self.pulls += 1


class Random:
    def __init__(self, arms, rng):
        self.choose = lambda: rng.integers(arms)

    def choose(self): ...

    def update(self, arm, reward): ...


class Greedy:
    def __init__(self, arms, initial=0):
        self.values, self.counts = np.full(arms, float(initial)), np.zeros(arms)

    def choose(self):
        return self.values

    def update(self, arm, reward):
        self.counts[arm] += 1
        self.values[arm] += (reward - self.values[arm]) / self.counts[arm]


def test_it_meets_the_same_problems_as_a_built_in_policy():
    """Their ties fall differently, so with two arms and one run the rows are equal about half of the time."""
    pairs = [compare_bandits([Greedy, "greedy"], arms=2, pulls=60, runs=1, drift=0.1, seed=seed) for seed in range(60)]
    assert 20 <= sum(own[1:] == built_in[1:] for own, built_in in pairs) <= 45


def test_over_many_runs_it_scores_like_the_built_in_rule():
    own, built_in = compare_bandits([Greedy, "greedy"], pulls=50, runs=1000)
    assert own.regret == pytest.approx(built_in.regret, abs=4 * own.regret_se)


def test_keyword_defaults_are_options_that_can_be_swept():
    fixed, *swept = compare_bandits([partial(InTurn, stay=3)], runs=3, pulls=7) + compare_bandits(
        InTurn, runs=3, pulls=7, sweep="stay=1,3"
    )
    assert (fixed.policy, fixed.regret) == ("InTurn:stay=3", swept[1].regret)
    assert swept[0].regret != fixed.regret
    assert compare_bandits(Greedy, runs=1, sweep="initial=2.5")[0].value == 2.5


def test_the_seed_fixes_its_generator_and_runs_may_be_played_elsewhere():
    (entry,) = Experiment(policies=Random, pulls=20).entries
    play = pickle.loads(pickle.dumps(partial(play_runs, Random, entry.options, entry.testbed)))
    halves = [pickle.loads(pickle.dumps(play(runs))) for runs in (range(4), range(4, 9))]
    assert np.array_equal(np.hstack([half.sample for half in halves]), play(range(9)).sample)


@pytest.mark.parametrize("choice", [5, -1, None, "a", 1.5, [1, 2], [0, 0, np.nan, 0, 0]])
def test_a_bad_choice_is_refused(choice):
    wrong = type("Wrong", (InTurn,), {"choose": lambda _: choice})
    with pytest.raises(InputError, match=re.escape("Wrong.choose must return an arm from 0 to 4")):
        compare_bandits(wrong)


@pytest.mark.parametrize(
    "policy", [InTurn(5), dict, partial(InTurn, sty=2), type("K", (InTurn,), {"__init__": lambda _, k: None})]
)
def test_what_is_not_a_policy_is_refused(policy):
    with pytest.raises(InputError):
        compare_bandits([policy])


def test_the_manuals_examples(mob):
    exec("\n".join(blocks("bandits.md", "python")), {})
    for command in blocks("bandits.md", "sh")[0].replace("\\\n", "").splitlines():
        assert mob(*command.split()[1:], "--runs", 2)[0] == 0
