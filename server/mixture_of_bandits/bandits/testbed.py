"""The problems that policies meet: how the arms are drawn, what they pay, and how they drift."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.records import Floats, Record
from ..compiled.streams import SENSOR, WORLD, Stream, open_stream, uniform
from ..errors import MAX_SEED, InputError, one_of
from ..settings import Setting, read_settings
from .defaults import DEFAULTS
from .inputs import whole
from .policies import MAX_ARMS
from .sampling import normal

FAMILIES = ("gaussian", "bernoulli")
MAX_PULLS = 1_000_000
TESTBED_SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("arms", "whole", DEFAULTS.arms, "Arms", "How many arms each problem has", "", 2, MAX_ARMS),
        Setting("pulls", "whole", DEFAULTS.pulls, "Pulls", "How long each run lasts", "", 1, MAX_PULLS),
        Setting("centre", "number", DEFAULTS.centre, "Centre", "The mean of the arms' means", "", -1000, 1000),
        Setting("spread", "number", DEFAULTS.spread, "Spread", "The standard deviation of the arms' means", "", 0, 100),
        Setting("drift", "number", DEFAULTS.drift, "Drift", "The standard deviation of a mean's step", "", 0, 1),
    )
}


class Testbed(NamedTuple):
    family: str
    seed: int
    arms: int
    pulls: int
    centre: float
    spread: float
    drift: float


def read_testbed(family: str, seed: object, given: Mapping[str, object]) -> Testbed:
    """`given` has a value for each of TESTBED_SETTINGS."""
    values: dict[str, Any] = read_settings("A testbed", TESTBED_SETTINGS, given)
    testbed = Testbed(one_of("family", family, FAMILIES), whole("The seed", seed, 0, MAX_SEED), **values)
    if testbed.family == "bernoulli" and (testbed.centre, testbed.spread) != (0, 1):
        raise InputError("Only Gaussian arms have a centre and a spread; leave them at 0 and 1 for Bernoulli arms.")
    return testbed


class Problem(Record):
    """One run's arms. They depend on the seed and the run alone, so all policies meet the same problems."""

    seed: int
    bernoulli: bool
    arms: int
    centre: float
    spread: float
    drift: float

    means: Annotated[Floats, MAX_ARMS]
    best_mean: float
    world: Stream
    luck: Stream

    def follow(self, testbed: Testbed) -> None:
        self.seed, self.bernoulli, self.arms = testbed.seed, testbed.family == "bernoulli", testbed.arms
        self.centre, self.spread, self.drift = testbed.centre, testbed.spread, testbed.drift


@kernel
def draw_arms(problem: Problem, run: int) -> None:
    open_stream(problem.world, problem.seed, 0, run, WORLD)
    open_stream(problem.luck, problem.seed, 0, run, SENSOR)
    problem.best_mean = -math.inf
    for arm in range(problem.arms):
        mean = uniform(problem.world) if problem.bernoulli else problem.centre + problem.spread * normal(problem.world)
        problem.means[arm], problem.best_mean = mean, max(problem.best_mean, mean)


@inlined_kernel
def reward_of(problem: Problem, arm: int) -> float:
    mean: float = problem.means[arm]
    return 1.0 * (uniform(problem.luck) < mean) if problem.bernoulli else mean + normal(problem.luck)


@kernel
def drift_arms(problem: Problem) -> None:
    """Every mean takes a step from N(0, drift²). A win rate bounces back from 0 and 1."""
    problem.best_mean = -math.inf
    for arm in range(problem.arms):
        mean = problem.means[arm] + problem.drift * normal(problem.world)
        if problem.bernoulli:
            mean = abs(mean - 2 * math.floor(mean / 2 + 0.5))
        problem.means[arm], problem.best_mean = mean, max(problem.best_mean, mean)
