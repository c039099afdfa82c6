"""Comparing policies on the same problems."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..compiled.records import Singles
from ..errors import MAX_SEED, InputError, names_in, one_of, quoted, whole_number
from .policies import MAX_ARMS, POLICIES
from .trial import LAST_PULLS, MAX_STAGES, Trial, play_stages

FAMILIES = ("gaussian", "bernoulli")
MAX_PULLS = 1_000_000
MAX_RUNS = 100_000_000
SAMPLED_RUNS = 10_000  # Percentiles come from the first runs; means come from them all.
_CHUNK_SECONDS = 0.005


class PolicyResult(NamedTuple):
    policy: str
    regret: float
    regret_se: float | None  # None with a single run
    regret_low: float | None  # 95%
    regret_high: float | None
    regret_p10: float
    regret_median: float
    regret_p90: float
    last_100_regret: float  # per pull
    last_reward: float
    last_optimal_share: float


class PolicyCurves(NamedTuple):
    """One value for each of the experiment's `stage_ends`."""

    regret: list[float]  # cumulative
    regret_p10: list[float]
    regret_p90: list[float]
    optimal_share: list[float]


class Experiment:
    """`policies` defaults to all that apply to the family."""

    def __init__(
        self,
        family: str = "gaussian",
        arms: int = 5,
        pulls: int = 500,
        runs: int = 2000,
        epsilon: float = 0.1,
        policies: Sequence[str] | None = None,
        seed: int = 0,
    ) -> None:
        self.family = one_of("family", family, FAMILIES)
        self.arms = whole_number("The number of arms", arms, 2, MAX_ARMS)
        self.pulls = whole_number("The number of pulls", pulls, 1, MAX_PULLS)
        self.runs = whole_number("The number of runs", runs, 1, MAX_RUNS)
        self.seed = whole_number("The seed", seed, 0, MAX_SEED)
        if not 0 <= epsilon <= 1:
            raise InputError(f"Epsilon is a probability, so it must be from 0 to 1, not {quoted(epsilon)}.")
        self.epsilon = epsilon
        applicable = [name for name in POLICIES if name != "gittins" or self.family == "gaussian"]
        chosen = applicable if policies is None else [one_of("policy", name, POLICIES) for name in names_in(policies)]
        self.policies = list(dict.fromkeys(chosen))
        if not self.policies:
            raise InputError("Choose at least one policy.")
        if not set(self.policies) <= set(applicable):
            raise InputError("The gittins policy works on Gaussian arms only; leave it out for Bernoulli arms.")

        stages = min(self.pulls, MAX_STAGES)
        self.stage_ends = [self.pulls * (stage + 1) // stages for stage in range(stages)]
        self.progress = 0.0
        self.results: list[PolicyResult] = []
        self.curves: list[PolicyCurves] = []

    def _pull_seconds(self, policy: str) -> float:
        per_arm = {"thompson": 15 if self.family == "bernoulli" else 3, "gittins": 12}.get(policy, 2)
        return (10 + per_arm * self.arms) * 1e-9

    def cpu_seconds(self) -> float:
        """A rough forecast. Setting a run up costs about as much as four pulls."""
        return self.runs * (self.pulls + 4) * sum(map(self._pull_seconds, self.policies))

    def steps(self) -> Iterator[None]:
        """Fill `results` and `curves`, pausing every few milliseconds."""
        sample = np.empty((len(self.stage_ends), min(self.runs, SAMPLED_RUNS)), np.float32)
        for done, policy in enumerate(self.policies):
            trial = self._new_trial(policy)
            stage_seconds = self._pull_seconds(policy) * self.pulls / len(self.stage_ends)
            while trial.run < self.runs:
                play_stages(trial, math.ceil(_CHUNK_SECONDS / stage_seconds), sample)
                self.progress = (done + trial.run / self.runs) / len(self.policies)
                yield
            self._summarise(policy, trial, sample)

    def verdict(self) -> str:
        """How Thompson compares with greedy, if both played."""
        results = {result.policy: result for result in self.results}
        greedy, thompson = results.get("greedy"), results.get("thompson")
        if not greedy or not thompson or not greedy.regret or not thompson.regret:
            return ""
        margin = 1.96 * math.hypot(greedy.regret_se or math.inf, thompson.regret_se or math.inf)
        figures = f"{thompson.regret:.1f} against {greedy.regret:.1f}"
        if abs(thompson.regret - greedy.regret) <= margin:
            return f"There is no clear difference between Thompson's regret and greedy's: {figures}."
        change = thompson.regret / greedy.regret - 1
        word = "lower" if change < 0 else "higher"
        sentence = f"Thompson's regret is {abs(change):.0%} {word} than greedy's: {figures}."
        if change < 0 and greedy.regret_median < thompson.regret_median:
            sentence += (
                f" Yet greedy's median run is the better one, {greedy.regret_median:.1f} against "
                f"{thompson.regret_median:.1f}: it is usually fine and sometimes ruinous."
            )
        return sentence

    def _new_trial(self, policy: str) -> Trial:
        trial = Trial.zeroed()
        trial.seed, trial.runs, trial.stage_count = self.seed, self.runs, len(self.stage_ends)
        trial.stage_ends[: trial.stage_count] = self.stage_ends
        gambler = trial.gambler
        gambler.policy, gambler.epsilon = list(POLICIES).index(policy), self.epsilon
        gambler.bernoulli, gambler.arms, gambler.horizon = self.family == "bernoulli", self.arms, self.pulls
        return trial

    def _summarise(self, policy: str, trial: Trial, sample: Singles) -> None:
        runs, stages = self.runs, trial.stage_count
        regret = trial.regret_by_stage[:stages] / runs
        sample.sort()  # Much quicker than the partial sorts that a quantile does on its own.
        low, median, high = np.quantile(sample, [0.1, 0.5, 0.9], axis=1).astype(float).round(3).tolist()
        optimal = trial.optimal_by_stage[:stages] / runs / np.diff(self.stage_ends, prepend=0)
        self.curves.append(PolicyCurves(regret.round(3).tolist(), low, high, optimal.round(4).tolist()))

        mean = float(regret[-1])
        error = math.sqrt(max(trial.squared_regret / runs - mean**2, 0) / (runs - 1)) if runs > 1 else None
        self.results.append(
            PolicyResult(
                policy,
                regret=round(mean, 6),
                regret_se=None if error is None else round(error, 6),
                regret_low=None if error is None else round(mean - 1.96 * error, 6),
                regret_high=None if error is None else round(mean + 1.96 * error, 6),
                regret_p10=low[-1],
                regret_median=median[-1],
                regret_p90=high[-1],
                last_100_regret=round(trial.late_regret / runs / min(self.pulls, LAST_PULLS), 6),
                last_reward=round(trial.last_reward / runs, 6),
                last_optimal_share=round(trial.last_optimal / runs, 6),
            )
        )


def compare_bandits(
    policies: Sequence[str] | None = None,
    *,
    family: str = "gaussian",
    arms: int = 5,
    pulls: int = 500,
    runs: int = 2000,
    epsilon: float = 0.1,
    seed: int = 0,
) -> list[PolicyResult]:
    """The rows of `mob bandits`."""
    experiment = Experiment(family, arms, pulls, runs, epsilon, policies, seed)
    for _ in experiment.steps():
        pass
    return experiment.results
