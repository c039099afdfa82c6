"""The bandit lab's requests. The page holds the record of play, so the server keeps nothing."""

from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from ...bandits.experiment import Experiment, PolicyResult
from ...bandits.policies import POLICIES
from ...bandits.posterior import posterior
from ...bandits.slots import MAX_MACHINES, SlotMachines, parse_rates
from ...errors import MAX_SEED, InputError
from ...formats.tables import csv_text
from .jobs import JobRequest, Jobs, Stage

MAX_PAGE_PLAYS = 100_000
PULLS_OF_EACH = 20
THOMPSON_PLAYS = 200
_RIVAL_PLAYS = 40_000  # Thompson's regret is averaged over as many replays as fit in this many pulls.
_SKETCH_SECONDS = 0.003  # A few runs are played first, for a chart to show while the rest wait or play.

router = APIRouter(prefix="/api")
Plays = Annotated[int, Field(ge=0, le=2 * MAX_PAGE_PLAYS)]


class BanditsRequest(JobRequest):
    family: str = "gaussian"
    arms: int = 5
    pulls: int = 500
    runs: int = 2000
    epsilon: float = 0.1
    policies: list[str] | None = Field(None, max_length=100)
    seed: int = 0


class BanditsReport(BaseModel):
    done: bool
    progress: float
    runs: int = 0  # behind these figures
    pulls: list[int] = []  # where the curves have points
    policies: list[dict[str, Any]] = []  # a result, with its label and curves
    verdict: str = ""
    csv: str = ""


@router.post("/bandits")
async def bandits(wanted: BanditsRequest, request: Request) -> Response:
    experiment = Experiment(**wanted.model_dump())
    few = max(2, int(wanted.runs * _SKETCH_SECONDS / experiment.cpu_seconds()))
    sketch = Experiment(**wanted.model_copy(update={"runs": min(few, wanted.runs)}).model_dump())
    parts = [sketch, experiment] if few * 4 <= wanted.runs else [experiment]

    def report(done: bool) -> BanditsReport:
        shown = experiment if done else sketch
        if len(shown.results) < len(shown.policies):
            return BanditsReport(done=False, progress=experiment.progress)
        return BanditsReport(
            done=done,
            progress=experiment.progress,
            runs=shown.runs,
            pulls=experiment.stage_ends,
            policies=[
                {**result._asdict(), "label": POLICIES[result.policy], "curves": curves._asdict()}
                for result, curves in zip(shown.results, shown.curves, strict=True)
            ],
            verdict=experiment.verdict() if done else "",
            csv=csv_text(PolicyResult._fields, experiment.results),
        )

    stages = [Stage(part.cpu_seconds(), part.steps()) for part in parts]
    jobs: Jobs = request.app.state.jobs
    return jobs.start(("bandits", wanted.model_dump_json()), stages, report)


class RecordOfPlay(JobRequest):
    wins: Plays
    losses: Plays


class MachineRecord(RecordOfPlay):
    by_hand: Plays  # how many of the pulls were the user's


class SlotsRequest(JobRequest):
    rates: str = Field(max_length=500)
    seed: int = Field(ge=0, le=MAX_SEED)
    machines: list[MachineRecord] = Field([], max_length=MAX_MACHINES)  # empty for a new row
    action: Literal["look", "pull", "pull_each", "thompson_once", "thompson_many"] = "look"
    machine: int = 0  # for `pull`
    reveal: bool = False


class Revealed(BaseModel):
    rates: list[float]
    your_regret: float
    thompson_regret: float  # on the pulls that it took here
    rival_regret: float  # its average from scratch, given as many pulls as the user took


class SlotsReport(BaseModel):
    machines: list[dict[str, Any]]  # a posterior, with `by_hand`
    pulled: int | None  # after a single pull: the machine, and whether it paid
    won: bool | None
    draws: list[int] | None
    revealed: Revealed | None


def _rival_regret(rates: list[float], seed: int, plays: int) -> float:
    regrets = []
    for replay in range(max(1, min(200, _RIVAL_PLAYS // max(plays, 1)))):
        rival = SlotMachines(rates, (seed + 1 + replay) % MAX_SEED)
        for _ in rival.thompson_steps(plays):
            pass
        regrets.append(rival.regret(rival.wins + rival.losses))
    return float(np.mean(regrets))


def _restore(wanted: SlotsRequest) -> tuple[SlotMachines, np.typing.NDArray[np.int64]]:
    machines = SlotMachines(
        np.random.default_rng(wanted.seed).permutation(parse_rates(wanted.rates)).tolist(), wanted.seed
    )
    by_hand = np.zeros(len(machines.rates), np.int64)
    if wanted.machines:
        if len(wanted.machines) != len(by_hand):
            raise InputError(f"There are {len(by_hand)} rates but {len(wanted.machines)} machines.")
        records = [(record.wins, record.losses, record.by_hand) for record in wanted.machines]
        machines.wins[:], machines.losses[:], by_hand[:] = zip(*records, strict=True)
    played = machines.wins + machines.losses
    if (by_hand > played).any():
        raise InputError("A machine has more pulls by hand than pulls in all.")
    if played.sum() > MAX_PAGE_PLAYS + (wanted.action == "look") * THOMPSON_PLAYS:
        raise InputError(f"The page stops at {MAX_PAGE_PLAYS:,} pulls; start over, or use mob slots.")
    return machines, by_hand


@router.post("/slots")
def slots(wanted: SlotsRequest) -> SlotsReport:
    machines, by_hand = _restore(wanted)
    wins_before, pulled, draws = machines.wins.sum(), None, None
    match wanted.action:
        case "pull":
            machines.pull(pulled := wanted.machine)
            by_hand[pulled] += 1
        case "pull_each":
            for machine in list(range(len(by_hand))) * PULLS_OF_EACH:
                machines.pull(machine)
            by_hand += PULLS_OF_EACH
        case "thompson_once":
            pulled, draws = machines.thompson_pull()
        case "thompson_many":
            for _ in machines.thompson_steps(THOMPSON_PLAYS):
                pass
    revealed = None
    if wanted.reveal:
        revealed = Revealed(
            rates=machines.rates.tolist(),
            your_regret=machines.regret(by_hand),
            thompson_regret=machines.regret(machines.wins + machines.losses - by_hand),
            rival_regret=_rival_regret(machines.rates.tolist(), wanted.seed, int(by_hand.sum())),
        )
    return SlotsReport(
        machines=[
            {**belief._asdict(), "by_hand": count}
            for belief, count in zip(machines.posteriors(), by_hand.tolist(), strict=True)
        ],
        pulled=pulled,
        won=None if pulled is None else bool(machines.wins.sum() > wins_before),
        draws=draws,
        revealed=revealed,
    )


@router.post("/posterior")
def posterior_of(record: RecordOfPlay) -> dict[str, Any]:
    return posterior(record.wins, record.losses)._asdict()
