"""One policy playing many runs, keeping only totals so that memory does not grow with the job."""

from typing import Annotated

from ..compiled.jit import kernel
from ..compiled.records import Floats, Ints, Record, Singles
from ..compiled.streams import CHOICE, SENSOR, WORLD, Stream, open_stream, uniform
from .policies import MAX_ARMS, Gambler, choose_arm, forget_arms, note_reward
from .sampling import normal

MAX_STAGES = 100  # Curves have a point at the end of each stage of a run.
LAST_PULLS = 100


class Trial(Record):
    seed: int
    runs: int
    stage_count: int
    stage_ends: Annotated[Ints, MAX_STAGES]  # in pulls
    gambler: Gambler

    run: int
    stage: int
    true_means: Annotated[Floats, MAX_ARMS]
    best_mean: float
    regret: float
    luck: Stream

    # Sums over the runs so far.
    regret_by_stage: Annotated[Floats, MAX_STAGES]  # cumulative
    optimal_by_stage: Annotated[Floats, MAX_STAGES]  # pulls of the best arm within the stage
    squared_regret: float
    late_regret: float  # over the last LAST_PULLS pulls
    last_reward: float
    last_optimal: int


@kernel
def _begin_run(trial: Trial) -> None:
    """The arms depend on the seed and the run alone, so all policies meet the same problems."""
    gambler = trial.gambler
    open_stream(trial.luck, trial.seed, 0, trial.run, WORLD)
    trial.best_mean, trial.regret = -1e300, 0.0
    for arm in range(gambler.arms):
        trial.true_means[arm] = uniform(trial.luck) if gambler.bernoulli else normal(trial.luck)
        trial.best_mean = max(trial.best_mean, trial.true_means[arm])
    open_stream(trial.luck, trial.seed, 0, trial.run, SENSOR)
    open_stream(gambler.chance, trial.seed, 0, trial.run, CHOICE)
    forget_arms(gambler)


@kernel
def play_stages(trial: Trial, stages: int, sample: Singles) -> None:
    """Play up to `stages` more stages. `sample[stage, run]` takes the first runs' cumulative regrets."""
    gambler = trial.gambler
    for _ in range(stages):
        if trial.run == trial.runs:
            return
        if trial.stage == 0:
            _begin_run(trial)
        reward, gap, optimal = 0.0, 0.0, 0
        while gambler.pulls < trial.stage_ends[trial.stage]:
            arm = choose_arm(gambler)
            mean = trial.true_means[arm]
            reward = 1.0 * (uniform(trial.luck) < mean) if gambler.bernoulli else mean + normal(trial.luck)
            note_reward(gambler, arm, reward)
            gap = trial.best_mean - mean
            trial.regret += gap
            trial.late_regret += gap * (gambler.pulls > gambler.horizon - LAST_PULLS)
            optimal += gap == 0
        trial.regret_by_stage[trial.stage] += trial.regret
        trial.optimal_by_stage[trial.stage] += optimal
        if trial.run < sample.shape[1]:
            sample[trial.stage, trial.run] = trial.regret
        trial.stage += 1
        if trial.stage == trial.stage_count:
            trial.squared_regret += trial.regret**2
            trial.last_reward += reward
            trial.last_optimal += gap == 0
            trial.run, trial.stage = trial.run + 1, 0
