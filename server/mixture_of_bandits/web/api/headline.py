"""An arena's answer in one line."""

from collections.abc import Mapping, Sequence

from ...arena.standings import Standing


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def headline(rows: Sequence[Standing], labels: Mapping[str, str]) -> str:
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
