"""The slot machines' requests. The page holds the record of play, so the server keeps nothing."""

from typing import Annotated, Any, Literal

import numpy as np
from fastapi import APIRouter
from pydantic import BaseModel, Field

from ...bandits.inputs import MAX_MACHINES, read_rates, whole
from ...bandits.posterior import Posterior, percent_text, posterior
from ...bandits.slots import SlotMachines
from ...errors import MAX_SEED, InputError
from .jobs import JobRequest

MAX_PAGE_PLAYS = 100_000
PULLS_OF_EACH = 20
THOMPSON_PLAYS = 200
_RIVAL_PLAYS = 40_000  # Thompson's regret is averaged over as many replays as fit in this many pulls.

router = APIRouter(prefix="/api")
Plays = Annotated[int, Field(ge=0, le=2 * MAX_PAGE_PLAYS)]


class TypedRecord(JobRequest):
    wins: Any
    losses: Any


class MachineRecord(JobRequest):
    wins: Plays
    losses: Plays
    by_hand: Plays  # how many of the pulls were the user's


class SlotsRequest(JobRequest):
    rates: str = Field(max_length=500)
    seed: Any  # as the address has it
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
    draws: list[float] | None  # Thompson's, in percent
    draw_texts: list[str] | None
    revealed: Revealed | None


def _rival_regret(rates: list[float], seed: int, plays: int) -> float:
    regrets = []
    for replay in range(max(1, min(200, _RIVAL_PLAYS // max(plays, 1)))):
        rival = SlotMachines(rates, (seed + 1 + replay) % MAX_SEED)
        for _ in rival.thompson_steps(plays):
            pass
        regrets.append(rival.regret())
    return float(np.mean(regrets))


def _restore(wanted: SlotsRequest) -> tuple[SlotMachines, np.typing.NDArray[np.int64]]:
    seed = whole("The shuffle", wanted.seed, 0, MAX_SEED)
    machines = SlotMachines(np.random.default_rng(seed).permutation(read_rates(wanted.rates)), seed)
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


def _shown(belief: Posterior) -> dict[str, Any]:
    texts = dict(zip(("mean", "low", "high"), belief.texts(), strict=True))
    return {**belief._asdict(), "texts": texts, "curve": belief.curve()}


def _draw_texts(draws: list[float]) -> list[str]:
    """With enough digits to show which is highest."""
    second, top = sorted(draws)[-2:]
    return [percent_text(draw, 10 * (top - second) or 1) for draw in draws]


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
            rival_regret=_rival_regret(machines.rates.tolist(), machines.seed, int(by_hand.sum())),
        )
    return SlotsReport(
        machines=[
            {**_shown(belief), "by_hand": count}
            for belief, count in zip(machines.posteriors(), by_hand.tolist(), strict=True)
        ],
        pulled=pulled,
        won=None if pulled is None else bool(machines.wins.sum() > wins_before),
        draws=draws,
        draw_texts=_draw_texts(draws) if draws else None,
        revealed=revealed,
    )


@router.post("/posterior")
def posterior_of(record: TypedRecord) -> dict[str, Any]:
    return _shown(posterior(record.wins, record.losses))
