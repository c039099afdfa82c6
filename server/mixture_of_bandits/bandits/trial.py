"""One policy playing many runs, keeping only totals so that memory does not grow with the job."""

from typing import Annotated, NamedTuple

import numpy as np

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.records import Floats, Ints, Record, Singles
from ..compiled.streams import CHOICE, open_stream
from .policies import Gambler, choose_arm, forget_arms, note_reward
from .testbed import Problem, Testbed, draw_arms, drift_arms, reward_of

EVEN_STAGES, FIRST_PULLS = 100, 30
MAX_STAGES = EVEN_STAGES + FIRST_PULLS
LAST_PULLS = 100
SAMPLED_RUNS = 10_000  # Percentiles come from the first runs; means come from them all.


def stage_ends(pulls: int) -> list[int]:
    """The pulls at which curves have a point. The first few each have their own: that is where the spikes are."""
    even = {pulls * stage // EVEN_STAGES for stage in range(1, EVEN_STAGES + 1)}
    return sorted((even | set(range(min(pulls, FIRST_PULLS) + 1))) - {0})


class Totals(NamedTuple):
    """What a range of runs adds up to."""

    by_stage: Floats  # [3, stage]: the regret so far; and within the stage, reward and pulls of the best arm
    at_end: Floats  # [4]: regret², regret over the LAST_PULLS, and the last pull's reward and whether it was best
    sample: Singles  # [stage, run]: the regret so far, in those of the runs that are among the SAMPLED_RUNS


class Trial(Record):
    """The runs from `first_run` up to `end_run`."""

    first_run: int
    end_run: int
    horizon: int
    stage_count: int
    stage_ends: Annotated[Ints, MAX_STAGES]
    problem: Problem

    run: int
    stage: int
    pulls: int
    regret: float
    stage_reward: float
    stage_optimal: int
    reward: float  # the latest pull's
    gap: float

    by_stage: Annotated[Floats, 3, MAX_STAGES]  # as in Totals
    at_end: Annotated[Floats, 4]

    def totals(self, sample: Singles) -> Totals:
        return Totals(self.by_stage[:, : self.stage_count].copy(), self.at_end.copy(), sample)


def new_trial(testbed: Testbed, runs: range) -> tuple[Trial, Singles]:
    """A trial at the start of its first run, and room for its sample."""
    trial, ends = Trial.zeroed(), stage_ends(testbed.pulls)
    trial.first_run = trial.run = runs.start
    trial.end_run, trial.horizon, trial.stage_count = runs.stop, testbed.pulls, len(ends)
    trial.stage_ends[: len(ends)] = ends
    trial.problem.follow(testbed)
    draw_arms(trial.problem, runs.start)
    return trial, np.empty((len(ends), len(range(runs.start, min(runs.stop, SAMPLED_RUNS)))), np.float32)


@inlined_kernel
def pull_arm(trial: Trial, arm: int) -> float:
    """The reward of a pull, which is counted."""
    problem = trial.problem
    reward, gap = reward_of(problem, arm), problem.best_mean - problem.means[arm]
    trial.pulls += 1
    trial.reward, trial.gap = reward, gap
    trial.regret += gap
    trial.stage_reward += reward
    trial.stage_optimal += gap == 0
    trial.at_end[1] += gap * (trial.pulls > trial.horizon - LAST_PULLS)
    if problem.drift:
        drift_arms(problem)
    return reward


@inlined_kernel
def end_stage(trial: Trial, sample: Singles) -> None:
    """Add the stage to the totals. After a run's last stage, set up the next run."""
    trial.by_stage[0, trial.stage] += trial.regret
    trial.by_stage[1, trial.stage] += trial.stage_reward
    trial.by_stage[2, trial.stage] += trial.stage_optimal
    if trial.run - trial.first_run < sample.shape[1]:
        sample[trial.stage, trial.run - trial.first_run] = trial.regret
    trial.stage, trial.stage_reward, trial.stage_optimal = trial.stage + 1, 0.0, 0
    if trial.stage == trial.stage_count:
        trial.at_end[0] += trial.regret**2
        trial.at_end[2] += trial.reward
        trial.at_end[3] += trial.gap == 0
        trial.run, trial.stage, trial.pulls, trial.regret = trial.run + 1, 0, 0, 0.0
        draw_arms(trial.problem, trial.run)


@kernel
def play_pulls(trial: Trial, gambler: Gambler, pulls: int, sample: Singles) -> None:
    """Let a built-in policy play whole stages, until it has taken `pulls` more pulls or the runs are over."""
    while pulls > 0 and trial.run < trial.end_run:
        if trial.stage == 0:
            open_stream(gambler.chance, trial.problem.seed, 0, trial.run, CHOICE)
            forget_arms(gambler)
        length = trial.stage_ends[trial.stage] - trial.pulls
        for _ in range(length):
            arm = choose_arm(gambler)
            note_reward(gambler, arm, pull_arm(trial, arm))
        end_stage(trial, sample)
        pulls -= length
