"""`mob arena` and `mob validate`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from ..arena.defaults import DEFAULTS
from ..errors import InputError
from ..settings import text_of
from .output import Format, FormatOption, print_rows, progress_bar
from .settings import with_setting_flags

if TYPE_CHECKING:
    from ..arena.standings import Standing

FirstSeed = Annotated[int, Option(help="Seeds count up from this one.")]
_TABLE_COLUMNS = (
    "world",
    "player",
    "regret",
    "95% interval",
    "gold dug",
    "ticks",
    "vs first",
    "95% interval",
    "won",
)


def _interval(low: float | None, high: float | None) -> str | None:
    return None if low is None else f"{low:.2f} to {high:.2f}"


def _for_reading(row: "Standing") -> tuple[object, ...]:
    return (
        row.world,
        f"{row.player} (sees the board)" if row.sees_board else row.player,
        row.regret,
        _interval(row.regret_low, row.regret_high),
        None if row.gold_share is None else f"{row.gold_share:.1%}",
        row.ticks,
        None if row.difference is None else f"{row.difference:+.2f}",
        _interval(row.difference_low, row.difference_high),
        None if row.seeds_won is None else f"{row.seeds_won}/{row.seeds}",
    )


@with_setting_flags
def arena(
    players: Annotated[
        str,
        Option(help="Such as mob,mob:off,mob:gamma=0.9,greedy; each is compared with the first."),
    ] = ",".join(DEFAULTS.players),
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
    output: FormatOption = Format.TABLE,
    *,
    settings: dict[str, str],
) -> None:
    """Compare players on the same unseen worlds, with 95% intervals."""
    from ..arena.standings import columns_of, standings, verdicts
    from ..arena.tournament import Tournament
    from ..formats.board_text import read_board

    boards = {path.stem: read_board(path) for path in board or []}
    if len(boards) < len(set(board or [])):
        raise InputError("Two board files have the same name, so their rows could not be told apart; rename one.")
    tournament = Tournament(players, worlds, boards, seeds, first_seed, train, test, settings, sweep)
    with progress_bar("Playing") as report:
        tournament.play(jobs, report)
    rows = standings(tournament)
    if output == Format.TABLE:
        swept = [tournament.sweep.name] if tournament.sweep else []
        lines = [(*(text_of(getattr(row, name)) or None for name in swept), *_for_reading(row)) for row in rows]
        print_rows([*swept, *_TABLE_COLUMNS], lines, output)
        print("", "Lower regret is better.", *verdicts(tournament, rows), sep="\n")
    else:
        print_rows(columns_of(tournament), rows, output)


def validate(first_seed: FirstSeed = 0, output: FormatOption = Format.TABLE) -> None:
    """Measure the project's claims about its models. Exits with 1 if one fails."""
    from ..arena import claims

    with progress_bar("Measuring") as report:
        results = claims.validate(first_seed, report)
    if output == Format.TABLE:
        for claim, holds, figure in results:
            print(f"{'ok  ' if holds else 'FAIL'}  {claim}\n      {figure}")
    else:
        print_rows(claims.Claim._fields, results, output)
    raise typer.Exit(0 if all(result.holds for result in results) else 1)
