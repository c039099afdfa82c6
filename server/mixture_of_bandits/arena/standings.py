"""A tournament's results as rows and as sentences. Every player is compared with the first that did not fail."""

from collections import namedtuple
from functools import cache
from typing import Any, NamedTuple, cast

from ..compiled.records import Floats
from ..intervals import Estimate, estimate
from ..settings import Value, text_of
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


def _finding(row: Standing, gap: Estimate) -> str:
    if gap.low is None or gap.high is None:
        return f"one seed cannot tell on {row.world}"
    if gap.low <= 0 <= gap.high:
        return f"no clear difference on {row.world}"
    word = "better" if gap.mean < 0 else "worse"
    return f"{word} by {abs(gap.mean):.2f} on {row.world} (won {row.seeds_won} of {row.seeds} seeds)"


def swept_value(row: Standing, name: str) -> str:
    return text_of(getattr(row, name)) or "none"


def regret_by_value(rows: list[Standing], name: str) -> dict[str, float]:
    """For one player's rows, the mean over worlds."""
    totals: dict[str, float] = {}
    worlds = len({row.world for row in rows})
    for row in rows:
        if row.regret is not None:
            totals[swept_value(row, name)] = totals.get(swept_value(row, name), 0) + row.regret / worlds
    return totals


def _sweep_verdict(entrant: Entrant, name: str, rows: list[Standing]) -> str:
    totals = regret_by_value(rows, name)
    best, worst = min(totals, key=totals.__getitem__), max(totals, key=totals.__getitem__)
    if best == worst:
        return f"{entrant.label}: regret {totals[best]:.2f} at every value of {name}."
    span = f"from {totals[best]:.2f} at {name} {best} to {totals[worst]:.2f} at {name} {worst}"
    return f"{entrant.label}: mean regret runs {span}."


def verdicts(tournament: Tournament, rows: list[Standing]) -> list[str]:
    """A sentence for each player that has one. A difference counts if its 95% interval leaves out zero."""
    labels, sentences = {entrant.name: entrant.label for entrant in tournament.players}, []
    for entrant in tournament.players if rows else []:
        own = [row for row in rows if row.player == entrant.name]
        if error := next(filter(None, (row.error for row in own)), None):
            sentences.append(f"{entrant.label} failed: {error}")
        elif tournament.sweep:
            sentences.append(_sweep_verdict(entrant, tournament.sweep.name, own))
        elif rival := own[0].versus:
            gaps = [Estimate(row.difference or 0.0, row.difference_low, row.difference_high) for row in own]
            label = f"{entrant.label} (sees the true board)" if entrant.sees_board else entrant.label
            sentences.append(f"{label}, compared with {labels[rival]}: {'; '.join(map(_finding, own, gaps))}.")
    return sentences
