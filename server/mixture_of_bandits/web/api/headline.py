"""An arena's answer in one line."""

from collections.abc import Mapping, Sequence

from ...arena.standings import Standing, regret_by_value


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def headline(rows: Sequence[Standing], labels: Mapping[str, str], swept: str | None = None) -> str:
    answer = _sweep_answer(rows, labels, swept) if swept else _match_answer(rows, labels)
    failed = _listed(list(dict.fromkeys(labels[row.player] for row in rows if row.error)))
    return f"{answer} {failed} failed; the cause is below the table.".strip() if failed else answer


def _sweep_answer(rows: Sequence[Standing], labels: Mapping[str, str], swept: str) -> str:
    """For the player to whom it matters most."""
    lines = {name: regret_by_value([row for row in rows if row.player == name], swept) for name in labels}
    spreads = {name: max(line.values()) - min(line.values()) for name, line in lines.items() if line}
    if not spreads:
        return ""
    name = max(spreads, key=spreads.__getitem__)
    if not spreads[name]:
        return f"The regret is the same at every value of {swept} that was tried."
    best, worst = (choose(lines[name], key=lines[name].__getitem__) for choose in (min, max))
    span = f"from {lines[name][best]:.1f} at {swept} {best} to {lines[name][worst]:.1f} at {swept} {worst}"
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
