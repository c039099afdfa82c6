"""The arena page's requests."""

import shlex
from itertools import takewhile
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from ...agents.gate import MODES
from ...agents.players import Player, player_named
from ...agents.registry import BUILT_IN, TEXTBOOK
from ...arena.defaults import DEFAULTS
from ...arena.standings import columns_of, standings
from ...arena.tournament import Tournament
from ...arena.verdicts import headline, verdicts
from ...formats.board_link import unpack_board
from ...formats.board_text import format_board
from ...formats.tables import csv_text
from ...settings import SETTINGS, option_text
from ..served import ServedAgents
from .aside import steps_aside
from .jobs import JobRequest, Jobs, Stage
from .knobs import knobs_of

EARLY_SEEDS = 2  # The fewest that give an interval.

_GATE_SUMMARIES: dict[str | None, str] = {
    "on": "The same training, tested with the gate on",
    "off": "The same training, tested with the gate off",
    "ban": "The same training, tested with length-8 leaps always banned",
}

router = APIRouter(prefix="/api")


class ArenaRequest(JobRequest):
    players: list[str] = Field(max_length=100)
    worlds: list[str] = Field(max_length=100)
    painting: str | None = None  # packed, as in a link
    seeds: int = DEFAULTS.seeds
    first_seed: int = DEFAULTS.first_seed
    train: int = DEFAULTS.train
    test: int = DEFAULTS.test
    settings: dict[str, str | float] = Field({}, max_length=100)
    sweep: str | None = Field(None, max_length=5000)  # as `--sweep` takes it


class PlayerRequest(JobRequest):
    text: str = Field(max_length=1000)


class ArenaReport(BaseModel):
    done: bool
    progress: float
    rows: list[dict[str, Any]]
    labels: dict[str, str]  # by player
    swept: str | None  # the setting's name
    values: list[str]  # its value in each row
    headline: str
    verdicts: list[str]
    csv: str
    command: str
    painting: str | None  # the board file that the command needs


def _command(tournament: Tournament, served: ServedAgents, seeds: int) -> str:
    kinds = [world for world in tournament.worlds if world not in tournament.boards]
    parts = [
        "mob arena --players " + shlex.quote(",".join(served.on_command_line(one.name) for one in tournament.players)),
        f"--worlds {','.join(kinds)}" if kinds else "",
        *(f"--board {name}.txt" for name in tournament.boards),
        f"--seeds {seeds} --first-seed {tournament.first_seed}",
        f"--train {tournament.train} --test {tournament.test}",
        *(f"--{name.replace('_', '-')} {option_text(value)}" for name, value in tournament.settings.items()),
    ]
    if sweep := tournament.sweep:
        values = ",".join(map(option_text, sweep.values))
        parts.append("--sweep " + shlex.quote(f"{sweep.name}={values}"))
    return " ".join(filter(None, parts))


@router.get("/players")
async def players(request: Request) -> list[dict[str, Any]]:
    offered = [Player(model) for model in (BUILT_IN | request.app.state.served.files).values()]
    offered += [
        plain.gated(mode) for plain in offered if plain.model.gate for mode in MODES if mode != plain.model.gate
    ]
    return [
        {
            "name": player.name,
            "label": player.label,
            "summary": _GATE_SUMMARIES.get(player.gate, player.model.summary),
            "model": player.model.name if player.model.gate else None,
            "textbook": TEXTBOOK.get(player.model.name) is player.model,
            "knobs": knobs_of(player),
        }
        for player in offered
    ]


def _tournament(wanted: ArenaRequest, served: ServedAgents) -> Tournament:
    board = None if wanted.painting is None else unpack_board(wanted.painting)
    boards = {"painting": board} if board else {}
    players = [player_named(text, BUILT_IN | served.files, "player") for text in wanted.players]  # Never a path.
    settings = dict(wanted.settings)
    for name in sorted(settings.keys() - SETTINGS.keys()):  # These have no flag, so they go in the players' text.
        if having := [one for one in players if name in map(str.lower, one.open_settings)]:
            change = {name: settings.pop(name)}
            players = [one.tuned(change) if one in having else one for one in players]
    sizes = wanted.seeds, wanted.first_seed, wanted.train, wanted.test
    return Tournament(players, wanted.worlds, boards, *sizes, settings, wanted.sweep)


@router.post("/player")
async def player(wanted: PlayerRequest, request: Request) -> dict[str, Any]:
    """The player that a text names, if the arena would take it."""
    (entrant,) = _tournament(ArenaRequest(players=[wanted.text], worlds=["cluster"]), request.app.state.served).players
    return {"name": entrant.name, "label": entrant.label, "knobs": knobs_of(entrant.player)}


@router.post("/arena")
async def arena(wanted: ArenaRequest, request: Request) -> Response:
    served: ServedAgents = request.app.state.served
    tournament = _tournament(wanted, served)
    labels = {player.name: player.label for player in tournament.players}
    board, swept = tournament.boards.get("painting"), tournament.sweep.name if tournament.sweep else None

    def report(done: bool) -> ArenaReport:
        rows = standings(tournament)
        return ArenaReport(
            done=done,
            progress=tournament.progress,
            rows=[row._asdict() for row in rows],
            labels=labels,
            swept=swept,
            values=[option_text(getattr(row, swept)) for row in rows] if swept else [],
            headline=headline(rows, labels, swept),
            verdicts=verdicts(tournament, rows),
            csv=csv_text(columns_of(tournament), rows),
            command=_command(tournament, served, rows[0].seeds if rows else tournament.seeds),
            painting=board and format_board(board),
        )

    steps, cost, early = tournament.steps(), tournament.cpu_seconds(), min(1, EARLY_SEEDS / tournament.seeds)
    if has_files := any(each.player.model.name.lower() in served.files for each in tournament.players):
        steps = steps_aside(steps)
    first_seeds = takewhile(lambda _: tournament.progress < early, steps)
    stages = [Stage(cost * early, first_seeds), Stage(cost * (1 - early), steps)]
    jobs: Jobs = request.app.state.jobs
    return jobs.start(("arena", wanted.model_dump_json(), has_files and served.version), stages, report)
