"""A tournament's rows in words: a sentence for each player, and the answer in one line."""

from collections.abc import Mapping, Sequence

from ..intervals import Estimate
from ..settings import option_text
from .entrants import Entrant
from .standings import Standing
from .tournament import Tournament


def _finding(row: Standing, gap: Estimate) -> str:
    if gap.low is None or gap.high is None:
        return f"one seed cannot tell on {row.world}"
    if gap.low <= 0 <= gap.high:
        return f"no clear difference on {row.world}"
    word = "better" if gap.mean < 0 else "worse"
    return f"{word} by {abs(gap.mean):.2f} on {row.world} (won {row.seeds_won} of {row.seeds} seeds)"


def _regret_by_value(rows: Sequence[Standing], swept: str) -> dict[str, float]:
    """For one player's rows, the mean over worlds."""
    totals: dict[str, float] = {}
    worlds = len({row.world for row in rows})
    for row in rows:
        if row.regret is not None:
            value = option_text(getattr(row, swept))
            totals[value] = totals.get(value, 0) + row.regret / worlds
    return totals


def _span(regrets: Mapping[str, float], swept: str, digits: int) -> str:
    ends = (choose(regrets, key=regrets.__getitem__) for choose in (min, max))
    return "from " + " to ".join(f"{regrets[value]:.{digits}f} at {swept} {value}" for value in ends)


def _sweep_verdict(entrant: Entrant, swept: str, rows: list[Standing]) -> str:
    regrets = _regret_by_value(rows, swept)
    if (least := min(regrets.values())) == max(regrets.values()):
        return f"{entrant.label}: regret {least:.2f} at every value of {swept}."
    return f"{entrant.label}: mean regret runs {_span(regrets, swept, 2)}."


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


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def headline(rows: Sequence[Standing], labels: Mapping[str, str], swept: str | None = None) -> str:
    answer = _sweep_answer(rows, labels, swept) if swept else _match_answer(rows, labels)
    failed = _listed(list(dict.fromkeys(labels[row.player] for row in rows if row.error)))
    return f"{answer} {failed} failed; the cause is below the table.".strip() if failed else answer


def _sweep_answer(rows: Sequence[Standing], labels: Mapping[str, str], swept: str) -> str:
    """For the player to whom it matters most."""
    lines = {name: _regret_by_value([row for row in rows if row.player == name], swept) for name in labels}
    spreads = {name: max(line.values()) - min(line.values()) for name, line in lines.items() if line}
    if not spreads:
        return ""
    name = max(spreads, key=spreads.__getitem__)
    if not spreads[name]:
        return f"The regret is the same at every value of {swept} that was tried."
    span = _span(lines[name], swept, 1)
    return f"{'It matters most to ' if len(spreads) > 1 else ''}{labels[name]}: regret runs {span}."


def _match_answer(rows: Sequence[Standing], labels: Mapping[str, str]) -> str:
    """How the strongest challenger did against the first player. The clairvoyant counts only if it is the only one."""
    compared = [row for row in rows if row.difference is not None]
    compared = [row for row in compared if not row.sees_board] or compared
    if not compared:
        own = [row for row in rows if row.versus is None and row.regret is not None]
        figures = _listed([f"{row.regret:.1f} on {row.world}" for row in own])
        return f"{labels[own[0].player]} has a regret of {figures}." if own else ""
    best = min(compared, key=lambda one: sum(row.difference or 0 for row in compared if row.player == one.player))
    challenger, first = labels[best.player], labels[best.versus or best.player]
    if best.seeds == 1:
        return f"One seed cannot tell {challenger} from {first}."
    own = [row for row in compared if row.player == best.player]
    won = _listed([row.world for row in own if (row.difference_high or 0) < 0])
    lost = _listed([row.world for row in own if (row.difference_low or 0) > 0])
    if won:
        return f"{challenger} beats {first} on {won}{f', but loses on {lost}' if lost else ''}."
    if lost:
        return f"{challenger} loses to {first} on {lost}."
    return f"There is no clear difference between {challenger} and {first}."
