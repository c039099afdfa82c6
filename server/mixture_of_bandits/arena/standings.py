"""A tournament's results as rows. Every player is compared with the first that did not fail."""

from collections import namedtuple
from functools import cache
from typing import Any, NamedTuple, cast

from ..compiled.records import Floats
from ..intervals import estimate
from ..settings import Value
from .entrants import Entrant
from .match import GOLD_DUG, GOLD_TOTAL, ILLEGAL, REGRET, TICKS
from .tournament import Tournament


class Standing(NamedTuple):
    player: str
    world: str
    regret: float | None = None  # None, like every figure, if the player failed
    regret_low: float | None = None  # 95%, over seeds
    regret_high: float | None = None
    gold_share: float | None = None  # pooled; None where there was no gold
    ticks: float | None = None
    seeds: int = 0
    sees_board: bool = False
    versus: str | None = None  # the first player; None in its own rows
    difference: float | None = None  # this player's regret minus that one's, paired by seed
    difference_low: float | None = None
    difference_high: float | None = None
    seeds_won: int | None = None
    illegal: float | None = None  # the share of its moves
    error: str | None = None


@cache
def _swept_standing(name: str) -> Any:
    """A Standing with one more column. The type is made as needed, so its rows must say how to pickle them."""
    fields = namedtuple("Standing", [*Standing._fields, name])  # type: ignore[misc]
    return type("Standing", (fields,), {"__reduce__": lambda row: (_swept, (Standing(*row[:-1]), name, row[-1]))})


def _swept(row: Standing, name: str, value: Value) -> Standing:
    return cast(Standing, _swept_standing(name)(*row, value))


def columns_of(tournament: Tournament) -> tuple[str, ...]:
    return (*Standing._fields, tournament.sweep.name) if tournament.sweep else Standing._fields


def _with_figures(row: Standing, own: Floats) -> Standing:
    gold, (regret, low, high) = own[:, GOLD_TOTAL].sum(), estimate(own[:, REGRET])
    return row._replace(
        regret=regret,
        regret_low=low,
        regret_high=high,
        gold_share=round(float(own[:, GOLD_DUG].sum() / gold), 5) if gold else None,
        ticks=round(float(own[:, TICKS].mean()), 2),
        illegal=round(float(own[:, ILLEGAL].sum() / own[:, TICKS].sum()), 5),
    )


def _compared(row: Standing, rival: Entrant, gaps: Floats) -> Standing:
    (mean, low, high), won = estimate(gaps), int((gaps < -1e-9).sum())
    return row._replace(versus=rival.name, difference=mean, difference_low=low, difference_high=high, seeds_won=won)


def standings(tournament: Tournament) -> list[Standing]:
    """By swept value, then world, then player."""
    finished, errors, sweep, rows = tournament.finished_means, tournament.errors, tournament.sweep, []
    for column, means in enumerate(finished.swapaxes(0, 1) if len(finished) else []):
        first = next((index for index in range(len(tournament.players)) if (column, index) not in errors), 0)
        for place, world in enumerate(tournament.worlds):
            for index, entrant in enumerate(tournament.players):
                own, error = means[:, index, place], errors.get((column, index))
                row = Standing(entrant.name, world, seeds=len(own), sees_board=entrant.sees_board, error=error)
                if not error:
                    row = _with_figures(row, own)
                if not error and index != first:
                    row = _compared(row, tournament.players[first], own[:, REGRET] - means[:, first, place, REGRET])
                rows.append(_swept(row, sweep.name, sweep.values[column]) if sweep else row)
    return rows
