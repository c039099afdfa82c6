"""Beat the digger: a round on a board that is known only by the number of its deal."""

from functools import lru_cache
from hashlib import sha256
from typing import Annotated, Any

from fastapi import APIRouter, Response
from msgspec import Struct
from pydantic import Field

from ...errors import MAX_SEED, whole_number
from ...formats.frames import MoveInfo
from ...formats.framing import moves_of
from ...play.game import LAST_EPISODE, Game
from ...world.belief import SENSOR_RADIUS
from ...world.board import MAX_TICKS, TICK_COST, score_of
from ...world.moves import MOVE_COUNT
from ...world.worlds import fresh_board
from ..api.jobs import JobRequest
from ..live.messages import Round, json_of
from ..live.rounds import Contest, HumanRound, contest_on
from .rivals import rival_named

LADDER = ("random", "greedy", "mob", "mob_knight", "mob_scout")

router = APIRouter(prefix="/api")


class BeatRequest(JobRequest):
    rival: str = Field(max_length=100)
    deal: Any  # as the address has it
    actions: list[Annotated[int, Field(ge=0, lt=MOVE_COUNT)]] = Field([], max_length=MAX_TICKS)  # every move so far
    give_up: bool = False


class BeatReport(Struct):
    round: Round
    moves: list[MoveInfo]
    rules: dict[str, Any]


@lru_cache(512)
def _contest(rival: Game, deal: int) -> Contest:
    """The number is hashed, so that it shows nothing when tried as a seed on the game page or in Python."""
    seed = int.from_bytes(sha256(f"deal {deal}".encode()).digest()) % MAX_SEED
    return contest_on(rival, fresh_board("auto", seed), seed % LAST_EPISODE)


def beat(wanted: BeatRequest) -> BeatReport:
    rival = rival_named(wanted.rival, LADDER)
    played = HumanRound(_contest(rival, whole_number("The link's deal", wanted.deal, 0, MAX_SEED)))
    for action in wanted.actions:
        played.move(action)
    if wanted.give_up:
        played.give_up()
    rules = {**rival.rules, "max_ticks": MAX_TICKS, "tick_cost": TICK_COST, "sensor_radius": SENSOR_RADIUS}
    rules["gold_reward"] = score_of(1, 0, 0, 0.0)
    return BeatReport(played.message(), moves_of(rival.model.kit.moves), rules)


@router.post("/beat")
def _answer(wanted: BeatRequest) -> Response:
    return Response(json_of(beat(wanted)), media_type="application/json")
