"""A seed gives the numbers that it gave in 0.1.0."""

import json
from pathlib import Path

import pytest

from mixture_of_bandits import SlotMachines, compare_bandits

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text())


@pytest.mark.parametrize("case", RELEASED["experiments"], ids=lambda case: str(case["given"]))
def test_experiments(case):
    for row, released in zip(compare_bandits(**case["given"]), case["rows"], strict=True):
        assert {name: getattr(row, name) for name in released} == released


def test_pulls_by_hand():
    machines = SlotMachines([0.2, 0.6], seed=3)
    assert [machines.pull(turn % 2) for turn in range(40)] == RELEASED["by_hand"]
