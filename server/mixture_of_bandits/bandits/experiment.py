"""Comparing policies on the same problems."""

import math
from collections.abc import Generator, Iterator
from functools import partial

import numpy as np

from ..settings import DEFAULT_TIMEOUT
from .defaults import DEFAULTS
from .files import PlayRuns, PolicyFile, with_files
from .inputs import whole
from .kinds import EPSILON, new_gambler
from .lineup import Entry, Policies, Sweeps, line_up
from .own import CHUNK_PULLS, play_runs
from .results import PolicyCurves, PolicyResult, summarise
from .testbed import read_testbed
from .trial import Totals, new_trial, play_pulls
from .verdict import verdict

MAX_RUNS = 100_000_000
_CHUNK_SECONDS = 0.005

Playing = Generator[None, None, Totals]


def _pull_seconds(entry: Entry) -> float:
    kind, testbed = entry.policy.kind, entry.testbed
    an_arm = 15 if (kind.name, testbed.family) == ("thompson", "bernoulli") else kind.nanoseconds_an_arm
    return (10 + (an_arm + 3 * bool(testbed.drift)) * testbed.arms) * 1e-9


class Experiment:
    """`policies` defaults to the usual five, less any that does not apply to the family."""

    __slots__ = ("curves", "entries", "progress", "results", "runs")

    def __init__(
        self,
        family: str = DEFAULTS.family,
        arms: int = DEFAULTS.arms,
        pulls: int = DEFAULTS.pulls,
        runs: int = DEFAULTS.runs,
        epsilon: float = DEFAULTS.epsilon,
        policies: Policies = None,
        seed: int = 0,
        centre: float = DEFAULTS.centre,
        spread: float = DEFAULTS.spread,
        drift: float = DEFAULTS.drift,
        sweep: Sweeps = None,
    ) -> None:
        given = {"arms": arms, "pulls": pulls, "centre": centre, "spread": spread, "drift": drift}
        self.runs = whole("The number of runs", runs, 1, MAX_RUNS)
        self.entries = line_up(policies, read_testbed(family, seed, given), {"epsilon": EPSILON.read(epsilon)}, sweep)
        self.progress = 0.0
        self.results: list[PolicyResult] = []  # one for each entry
        self.curves: list[PolicyCurves] = []

    def __repr__(self) -> str:
        names = ", ".join(dict.fromkeys(entry.policy.text for entry in self.entries))
        return f"<Experiment: {names}; {self.runs:,} runs, {self.progress:.0%} played>"

    def cpu_seconds(self) -> float:
        """A rough forecast. Setting a run up costs about as much as four pulls."""
        return self.runs * sum((entry.testbed.pulls + 4) * _pull_seconds(entry) for entry in self.entries)

    def steps(self) -> Iterator[None]:
        """Fill `results` and `curves`, pausing every few milliseconds."""
        played: dict[object, tuple[PolicyResult, PolicyCurves]] = {}  # A sweep repeats the policies that it misses.
        self.results, self.curves = [], []
        for entry in self.entries:
            key = entry.policy.text, entry.testbed, *entry.options.values()
            if key not in played:
                played[key] = summarise(entry, self.runs, (yield from self._play(entry)))
            self.results.append(played[key][0]._replace(setting=entry.setting, value=entry.value))
            self.curves.append(played[key][1])
        self.progress = 1.0

    def verdict(self) -> str:
        return verdict(self.entries[: len(self.results)], self.results, self.runs)

    def _note_progress(self, runs_played: int) -> None:
        self.progress = (len(self.results) + runs_played / self.runs) / len(self.entries)

    def _play(self, entry: Entry) -> Playing:
        rule = entry.policy.kind.rule
        if isinstance(rule, int):
            return (yield from self._play_built_in(rule, entry))
        if not isinstance(rule, PolicyFile):
            return (yield from self._play_own(partial(play_runs, rule), entry))
        with rule.opened() as (_, play):
            return (yield from self._play_own(play, entry))

    def _play_built_in(self, rule: int, entry: Entry) -> Playing:
        trial, sample = new_trial(entry.testbed, range(self.runs))
        gambler = new_gambler(rule, entry.options, entry.testbed)
        while trial.run < self.runs:
            play_pulls(trial, gambler, math.ceil(_CHUNK_SECONDS / _pull_seconds(entry)), sample)
            self._note_progress(trial.run)
            yield
        return trial.totals(sample)

    def _play_own(self, play: PlayRuns, entry: Entry) -> Playing:
        by_stage, at_end, samples = np.zeros(()), np.zeros(()), []
        for first in range(0, self.runs, size := math.ceil(CHUNK_PULLS / entry.testbed.pulls)):
            runs = range(first, min(first + size, self.runs))
            totals = play(entry.options, entry.testbed, runs)
            by_stage, at_end = by_stage + totals.by_stage, at_end + totals.at_end
            if totals.sample.size:
                samples.append(totals.sample)
            self._note_progress(runs.stop)
            yield
        return Totals(by_stage, at_end, np.hstack(samples))


def compare_bandits(
    policies: Policies = None,
    *,
    family: str = DEFAULTS.family,
    arms: int = DEFAULTS.arms,
    pulls: int = DEFAULTS.pulls,
    runs: int = DEFAULTS.runs,
    epsilon: float = DEFAULTS.epsilon,
    seed: int = 0,
    centre: float = DEFAULTS.centre,
    spread: float = DEFAULTS.spread,
    drift: float = DEFAULTS.drift,
    sweep: Sweeps = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> list[PolicyResult]:
    """The rows of `mob bandits`. A policy is a name with options, a class of your own, or a file with one."""
    experiment = Experiment(
        family, arms, pulls, runs, epsilon, with_files(policies, timeout), seed, centre, spread, drift, sweep
    )
    for _ in experiment.steps():
        pass
    return experiment.results
