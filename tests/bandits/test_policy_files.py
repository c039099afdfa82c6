"""A user's policy from a file."""

import pytest

from mixture_of_bandits import InputError, compare_bandits
from tests.agents.students import defined, write

POLICY = """
class Cycle:
    def __init__(self, arms, rng, stay=1):
        self.arms, self.rng, self.stay, self.pulls = arms, rng, stay, 0

    def choose(self):
        return (self.pulls // self.stay + self.rng.integers(2)) % self.arms

    def update(self, arm, reward):
        self.pulls += 1
"""


def test_a_file_meets_the_same_problems_as_its_class_in_place(mob, tmp_path):
    path = write(tmp_path, Mine=POLICY) / "Mine.py"
    rows = mob.rows("bandits", "--policies", f"{path}:stay=7,greedy", "--runs", 30)
    expected = compare_bandits([defined(POLICY, "Cycle"), "greedy"], runs=30, sweep={"stay": [7]})
    assert [(row["policy"], row["regret"]) for row in rows] == [
        ("Mine:stay=7", expected[0].regret),
        ("greedy", expected[1].regret),
    ]


def test_a_stuck_file_is_stopped_and_named(tmp_path):
    path = write(tmp_path, stuck=POLICY.replace("self.pulls += 1", "while True: pass")) / "stuck.py"
    with pytest.raises(InputError, match=r"stuck\.py, line 10: it was still running after 0\.3 s"):
        compare_bandits([path], timeout=0.3)
