"""Stump the digger: a painting within a budget, scored by a trained digger's mean regret on it."""

from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from ...errors import InputError
from ...formats.board_text import parse_board
from ...play.game import Game
from ...play.results import EpisodeResult
from ...replay.recording import Replay
from ...world.board import GOLD, MAX_TICKS, STONE, Board
from ..api.jobs import JobRequest, Jobs, Stage
from .rivals import rival_named

GOLD_BUDGET = STONE_BUDGET = 30
STARTS = 400
# The regrets that earn one, two and three stars.
GOALS = {"mob": (10, 15, 20), "mob_knight": (8, 11, 14), "mob_scout": (5, 7, 9)}

router = APIRouter(prefix="/api/stump")


class StumpRequest(JobRequest):
    rival: str = Field(max_length=100)
    board: str = Field(max_length=5000)  # as in a board file


class WatchRequest(StumpRequest):
    start: int = Field(ge=0, lt=STARTS)


class Score(BaseModel):
    regret: float
    margin: float  # half the width of its 95% interval
    gold_missed: float
    stones_hit: float
    worst_start: int
    worst_regret: float


class StumpReport(BaseModel):
    progress: float
    score: Score | None  # once every start has been played


def _within_budget(text: str) -> Board:
    board = parse_board(text)
    gold, stones = board.cells.count(GOLD), board.cells.count(STONE)
    if gold > GOLD_BUDGET or stones > STONE_BUDGET:
        raise InputError(
            f"That board has {gold} gold and {stones} stones; the budget is {GOLD_BUDGET} and {STONE_BUDGET}."
        )
    if not gold:
        raise InputError("Paint some gold first: with none, the digger has nothing to miss.")
    if board.start is not None:
        raise InputError("The digger's starts are drawn at random here, so the board takes no start marker.")
    return board


def at_start(rival: Game, board: Board, start: int) -> Game:
    twin = rival.frozen_twin()
    twin.board = board
    twin.begin_tests("painted", start)
    return twin


def _score(results: list[EpisodeResult]) -> Score:
    regrets = [result.regret for result in results]
    return Score(
        regret=fmean(regrets),
        margin=1.96 * stdev(regrets) / sqrt(len(regrets)),
        gold_missed=fmean(result.gold_total - result.gold_dug for result in results),
        stones_hit=fmean(result.stones for result in results),
        worst_start=regrets.index(max(regrets)),
        worst_regret=max(regrets),
    )


@router.get("/rules")
def rules() -> dict[str, Any]:
    return {"gold": GOLD_BUDGET, "stone": STONE_BUDGET, "starts": STARTS, "goals": GOALS}


@router.post("/score")
async def score(wanted: StumpRequest, request: Request) -> Response:
    board = _within_budget(wanted.board)
    rival = await run_in_threadpool(rival_named, wanted.rival, GOALS)
    results: list[EpisodeResult] = []

    def steps() -> Iterator[None]:
        for chunk in at_start(rival, board, 0).chunks(STARTS):
            results.extend(chunk)
            yield

    def report(done: bool) -> StumpReport:
        return StumpReport(progress=len(results) / STARTS, score=_score(results) if done else None)

    jobs: Jobs = request.app.state.jobs
    cpu_seconds = STARTS * MAX_TICKS * rival.model.tick_cost / 1e6
    return jobs.start(("stump", rival.model.name, board), [Stage(cpu_seconds, steps())], report)


@router.post("/watch")
def watch(wanted: WatchRequest) -> dict[str, Any]:
    """One of the episodes that the score came from."""
    board = _within_budget(wanted.board)
    return Replay.record(at_start(rival_named(wanted.rival, GOALS), board, wanted.start)).episode()
