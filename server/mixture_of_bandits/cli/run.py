"""`mob run`."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ..errors import InputError, whole_number
from .output import Format, FormatOption, print_rows, progress_bar

if TYPE_CHECKING:
    from ..digger.game import Game


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def _open_game(model: str | None, seed: int | None, load: Path | None) -> "Game":
    from ..digger.game import Game
    from ..digger.models import model_named

    if load is None:
        return Game("mob" if model is None else model, seed=seed or 0)
    from ..formats.save import load_game

    game = load_game(load, seed)
    if model is not None and model_named(model) != game.model:
        raise InputError(f"{load} holds the model {game.model.name}, which cannot continue as {model}.")
    return game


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
    game.restart_episode()


def _refuse_overwriting(output: Path | None, *others: Path | None) -> None:
    if output and any(other and other.resolve() == output.resolve() for other in others):
        raise InputError(f"{output} is given twice, and would be overwritten; use another name.")


def run(
    model: Annotated[str | None, Option(help="mob by default; or another, such as mob_knight or mob_scout.")] = None,
    world: Annotated[str | None, Option(help="auto (the default), cluster, spiral, scatter or empty.")] = None,
    board: Annotated[Path | None, Option(metavar="FILE", help="Play this board in every episode.")] = None,
    seed: Annotated[int | None, Option(help="Fixes the whole run; 0 by default.")] = None,
    episodes: Annotated[int, Option(help="How many episodes to play.")] = 20,
    gate: Annotated[Switch | None, Option(case_sensitive=False, help="The bypass gate.")] = None,
    load: Annotated[Path | None, Option(metavar="FILE", help="Continue a save; flags override it.")] = None,
    frozen: Annotated[bool, Option("--frozen", help="No learning and no exploring.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Write a save at the end, or on Ctrl-C.")] = None,
    trace: Annotated[Path | None, Option(metavar="FILE", help="Write every tick as JSON Lines.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Play the page's game without the page: a row for each episode."""
    from ..digger.game import MAX_EPISODES
    from ..digger.results import EpisodeResult
    from ..formats.files import replacing
    from ..formats.trace import traced_episodes

    whole_number("The number of episodes", episodes, 1, MAX_EPISODES)
    _refuse_overwriting(trace, save, load, board)
    _refuse_overwriting(save, board)
    game = _open_game(model, seed, load)
    _choose_world(game, world, board)
    game.gate = game.gate if gate is None else gate == Switch.ON
    game.frozen, first_episode = frozen, game.episodes
    interruption: BaseException | None = None
    if load and not frozen and game.transitions_missing > 1:
        print(
            f"Saves hold no replay, so Q refits wait for {game.transitions_missing:,} new ticks.",
            file=sys.stderr,
        )

    with ExitStack() as stack:
        # Both files open first, so that a path that cannot be written costs no training.
        save_file, trace_file = (path and stack.enter_context(replacing(path)) for path in (save, trace))
        report = stack.enter_context(progress_bar("Playing", wanted=not sys.stdout.isatty()))

        def rows() -> Iterator[EpisodeResult]:
            for chunk in traced_episodes(game, episodes, trace_file) if trace_file else game.chunks(episodes):
                report((game.episodes - first_episode) / episodes)
                yield from chunk

        try:
            print_rows(EpisodeResult._fields, rows(), output)
        except (KeyboardInterrupt, BrokenPipeError) as error:  # Neither may cost the learning so far.
            interruption = error
        if save_file:
            from ..formats.save import format_save

            save_file.write(format_save(game))
    if interruption:
        raise interruption
