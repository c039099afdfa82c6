"""`mob arena` and `mob validate`."""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from ..arena.defaults import DEFAULTS
from ..errors import InputError, quoted
from ..settings import DEFAULT_TIMEOUT, text_of
from .output import Format, FormatOption, print_rows, progress_bar
from .settings import TimeoutOption, with_setting_flags
from .stopping import StopSignals

if TYPE_CHECKING:
    from ..arena.standings import Standing

CONNECT_SECONDS = 10
FirstSeed = Annotated[int, Option(help="Seeds count up from this one.")]
_TABLE_COLUMNS = ("player", "regret", "95% interval", "gold dug", "ticks", "vs first", "95% interval", "won")


def _interval(low: float | None, high: float | None) -> str | None:
    return None if low is None else f"{low:.2f} to {high:.2f}"


def _for_reading(row: "Standing") -> tuple[object, ...]:
    return (
        f"{row.player} (sees the board)" if row.sees_board else row.player,
        row.regret,
        _interval(row.regret_low, row.regret_high),
        None if row.gold_share is None else f"{row.gold_share:.1%}",
        row.ticks,
        None if row.difference is None else f"{row.difference:+.2f}",
        _interval(row.difference_low, row.difference_high),
        None if row.seeds_won is None else f"{row.seeds_won}/{row.seeds}",
    )


def _print_ranked(rows: list["Standing"], swept: str | None) -> None:
    """Ranked within each world. Those who failed come last, and the clairvoyant has no rank."""
    lines = []
    for (*value, _), group in groupby(rows, lambda row: (*([getattr(row, swept)] if swept else []), row.world)):
        ranked = sorted(group, key=lambda row: math.inf if row.regret is None else row.regret)
        rivals = [row.regret for row in ranked if row.regret is not None and not row.sees_board]
        for row in ranked:
            rank = None if row.regret is None or row.sees_board else 1 + rivals.index(row.regret)
            lines.append((*(text_of(part) or None for part in value), row.world, rank, *_for_reading(row)))
    print_rows([*filter(None, [swept]), "world", "rank", *_TABLE_COLUMNS], lines, Format.TABLE)


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
    if address is None:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler needs Dask: in a clone of this project, run pip install ".[dask]".') from None
    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    with client:
        yield client.get_executor(pure=False)


@with_setting_flags
def arena(
    files: Annotated[
        list[str] | None, Argument(metavar="[FILES]", help="Agent files, folders of them, or saves.")
    ] = None,
    players: Annotated[
        str | None,
        Option(help="Such as mob,mob:off,mob:gamma=0.9,greedy; each is compared with the first."),
    ] = None,
    worlds: Annotated[str | None, Option(help="cluster,scatter,spiral by default; none with --board.")] = None,
    board: Annotated[list[Path] | None, Option(metavar="FILE", help="A board to test on; repeatable.")] = None,
    seeds: Annotated[int, Option(help="How many independent runs.")] = DEFAULTS.seeds,
    first_seed: FirstSeed = DEFAULTS.first_seed,
    train: Annotated[int, Option(help="Training episodes on auto, for each seed.")] = DEFAULTS.train,
    test: Annotated[int, Option(help="Frozen test episodes, for each seed and world.")] = DEFAULTS.test,
    sweep: Annotated[
        str | None, Option(metavar="NAME=A,B,…", help="Repeat for each value of a setting, or of train.")
    ] = None,
    jobs: Annotated[int | None, Option(help="Threads; all cores by default. Results do not change.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Play the matches on this Dask cluster.")] = None,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
    output: FormatOption = Format.TABLE,
    *,
    settings: dict[str, str],
) -> None:
    """Compare players on the same unseen worlds, with 95% intervals."""
    from ..agents.loading import listed_players
    from ..arena.standings import columns_of, standings
    from ..arena.tournament import Tournament
    from ..arena.verdicts import verdicts
    from ..formats.board_text import read_board

    boards = {path.stem: read_board(path) for path in board or []}
    if len(boards) < len(set(board or [])):
        raise InputError("Two board files have the same name, so their rows could not be told apart; rename one.")
    if scheduler and jobs is not None:
        raise InputError("Give --jobs or --scheduler, not both: the cluster has its own workers.")
    named = listed_players(players) if players is not None else [] if files else DEFAULTS.players
    with StopSignals(), progress_bar("Playing") as report, _cluster(scheduler) as executor:
        entrants = [*named, *(files or [])]
        tournament = Tournament(entrants, worlds, boards, seeds, first_seed, train, test, settings, sweep, timeout)
        tournament.play_on(executor, report) if executor else tournament.play(jobs, report)
    rows = standings(tournament)
    if output == Format.TABLE:
        _print_ranked(rows, tournament.sweep.name if tournament.sweep else None)
        print("", "Lower regret is better.", *verdicts(tournament, rows), sep="\n")
    else:
        print_rows(columns_of(tournament), rows, output)


def validate(first_seed: FirstSeed = DEFAULTS.first_seed, output: FormatOption = Format.TABLE) -> None:
    """Measure the project's claims about its models. Exits with 1 if one fails."""
    from ..arena import claims
    from ..arena.evidence import Claim

    with progress_bar("Measuring") as report:
        results = claims.validate(first_seed, report)
    if output == Format.TABLE:
        for claim, holds, figure in results:
            print(f"{'ok  ' if holds else 'FAIL'}  {claim}\n      {figure}")
    else:
        print_rows(Claim._fields, results, output)
    raise typer.Exit(0 if all(result.holds for result in results) else 1)
