"""`mob run`."""

import sys
from collections.abc import Iterator
from contextlib import closing, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

from ..errors import InputError, whole_number
from ..settings import DEFAULT_TIMEOUT, split_options
from .output import Format, FormatOption, print_rows, progress_bar
from .settings import TimeoutOption, with_setting_flags
from .stopping import StopSignals

if TYPE_CHECKING:
    from ..play.game import Game
    from ..play.results import EpisodeResult


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _open_game(model: str | None, seed: int | None, load: Path | None, timeout: float) -> "Game":
    from ..agents.loading import player_of
    from ..formats.save import game_for, load_game

    if load is None:
        return game_for("mob" if model is None else model, timeout, seed=seed or 0)
    return load_game(load, seed, None if model is None else player_of(model, timeout))


def _choose_world(game: "Game", world: str | None, board: Path | None) -> None:
    from ..formats.board_text import read_board

    if board is not None:
        game.board, game.world = read_board(board), "painted"
    if world is not None:
        game.world = world
        if board is not None and game.world != "painted":
            raise InputError("Give --world or --board, not both.")
        if game.world == "painted" and game.board is None:
            raise InputError("The painted world needs a painting: give --board FILE.")


def _refuse_overwriting(output: Path | None, *others: Path | None) -> None:
    if output and any(other and other.resolve() == output.resolve() for other in others):
        raise InputError(f"{output} is given twice, and would be overwritten; use another name.")


def _chunks(game: "Game", episodes: int, trace: TextIO | None, replay: Path | None) -> Iterator[list["EpisodeResult"]]:
    from ..formats.trace import trace_scene, traced_episodes

    unwatched = episodes - bool(replay)
    yield from traced_episodes(game, unwatched, trace) if trace else game.chunks(unwatched)
    if replay:
        from ..replay.recording import Replay

        last = Replay.record(game)
        if trace:
            for scene in last.scenes:
                trace_scene(scene, trace)
        yield [last.result]
        last.save(replay)


@with_setting_flags
def run(
    model: Annotated[
        str | None, Option(help="mob by default; or such as mob_knight:gamma=0.9, or your own .py file.")
    ] = None,
    world: Annotated[str | None, Option(help="auto (the default), cluster, spiral, scatter or empty.")] = None,
    board: Annotated[Path | None, Option(metavar="FILE", help="Play this board in every episode.")] = None,
    seed: Annotated[int | None, Option(help="Fixes the whole run; 0 by default.")] = None,
    episodes: Annotated[int, Option(help="How many episodes to play.")] = 20,
    gate: Annotated[Switch | None, Option(case_sensitive=False, help="The bypass gate.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Continue a save; flags override it.")] = None,
    frozen: Annotated[bool | None, Option(help="No learning and no exploring.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write a save at the end, however that comes.")] = None,
    trace: Annotated[Path | None, Option(metavar="FILE", help="Write every tick as JSON Lines.")] = None,
    replay: Annotated[Path | None, Option(metavar="FILE", help="Write the last episode as .html or .gif.")] = None,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
    output: FormatOption = Format.TABLE,
    *,
    settings: dict[str, str],
) -> None:
    """Play the page's game without the page: a row for each episode."""
    from ..formats.files import check_writable, replacing
    from ..formats.save import write_save
    from ..play.game import MAX_EPISODES
    from ..play.results import EpisodeResult

    whole_number("The number of episodes", episodes, 1, MAX_EPISODES)
    agent_file = Path(split_options(model)[0]) if model else None
    _refuse_overwriting(trace, save, load, board, agent_file)
    _refuse_overwriting(save, board, agent_file)
    _refuse_overwriting(replay, trace, save, load, board)
    if replay:
        from ..replay.recording import checked_suffix

        checked_suffix(replay)
    game = _open_game(model, seed, load, timeout)
    _choose_world(game, world, board)
    game.tune(**settings)
    game.gate = game.gate_mode if gate is None else gate.value
    game.frozen, first_episode = game.frozen if frozen is None else frozen, game.episodes
    if load and not game.frozen and (missing := game.scene().ticks_missing) > 1:
        print(f"Saves hold no replay, so Q refits wait for {missing:,} new ticks.", file=sys.stderr)

    if save:
        check_writable(save)  # Found out now, it costs no training.
    with StopSignals() as signals, closing(game), progress_bar("Playing", not sys.stdout.isatty()) as report:

        def rows(chunks: Iterator[list[EpisodeResult]]) -> Iterator[EpisodeResult]:
            while True:
                with signals.held():
                    chunk = next(chunks, None)
                if chunk is None:
                    return
                report((game.episodes - first_episode) / episodes)
                yield from chunk

        try:
            with replacing(trace, keep_after=SystemExit) if trace else nullcontext() as file:
                print_rows(EpisodeResult._fields, rows(_chunks(game, episodes, file, replay)), output)
        finally:  # Nothing may cost the learning so far. A trace that filled the disk is gone by now.
            if save and game.ticks:
                with signals.held():
                    if left_out := write_save(game, save):
                        print(left_out, file=sys.stderr)
