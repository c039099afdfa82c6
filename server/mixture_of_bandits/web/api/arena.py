"""The arena page's requests."""

from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from ...arena.players import PLAYERS
from ...arena.standings import Standing, standings, verdicts
from ...arena.tournament import Tournament
from ...formats.board_link import unpack_board
from ...formats.board_text import format_board
from ...formats.tables import csv_text
from .jobs import Job, JobRequest, Jobs

router = APIRouter(prefix="/api")


class ArenaRequest(JobRequest):
    players: list[str] = Field(max_length=100)
    worlds: list[str] = Field(max_length=100)
    painting: str | None = None  # packed, as in a link
    seeds: int = 12
    first_seed: int = 0
    train: int = 20
    test: int = 50


class ArenaReport(BaseModel):
    done: bool
    progress: float
    rows: list[dict[str, Any]]
    verdicts: list[str]
    csv: str
    command: str
    painting: str | None  # the board file that the command needs


def _command(tournament: Tournament) -> str:
    kinds = [world for world in tournament.worlds if world not in tournament.boards]
    parts = [
        f"mob arena --players {','.join(player.name for player in tournament.players)}",
        f"--worlds {','.join(kinds)}" if kinds else "",
        *(f"--board {name}.txt" for name in tournament.boards),
        f"--seeds {tournament.seeds} --first-seed {tournament.first_seed}",
        f"--train {tournament.train} --test {tournament.test}",
    ]
    return " ".join(filter(None, parts))


@router.get("/players")
async def players() -> list[dict[str, str | None]]:
    return [
        {"name": player.name, "label": player.label, "summary": player.summary, "model": player.model}
        for player in PLAYERS.values()
    ]


@router.post("/arena")
async def arena(wanted: ArenaRequest, request: Request) -> Job:
    board = None if wanted.painting is None else unpack_board(wanted.painting)
    boards = {"painting": board} if board else {}
    tournament = Tournament(
        wanted.players, wanted.worlds, boards, wanted.seeds, wanted.first_seed, wanted.train, wanted.test
    )

    def report(done: bool) -> ArenaReport:
        rows = standings(tournament)
        return ArenaReport(
            done=done,
            progress=tournament.progress,
            rows=[row._asdict() for row in rows],
            verdicts=verdicts(tournament, rows),
            csv=csv_text(Standing._fields, rows),
            command=_command(tournament),
            painting=board and format_board(board),
        )

    jobs: Jobs = request.app.state.jobs
    return jobs.start(tournament.cpu_seconds(), tournament.steps(), report)
