"""A tournament's results as rows and as sentences. Every player is compared with the first."""

from typing import NamedTuple

from ..intervals import Estimate, estimate
from .players import CLAIRVOYANT
from .tournament import GOLD_DUG, GOLD_TOTAL, REGRET, TICKS, Tournament


class Standing(NamedTuple):
    player: str
    world: str
    regret: float
    regret_low: float | None  # 95%, over seeds
    regret_high: float | None
    gold_share: float | None  # pooled; None where there was no gold
    ticks: float
    seeds: int
    sees_board: bool
    versus: str | None  # the first player; None in its own rows
    difference: float | None  # this player's regret minus that one's, paired by seed
    difference_low: float | None
    difference_high: float | None
    seeds_won: int | None


def standings(tournament: Tournament) -> list[Standing]:
    means, rows = tournament.finished_means, []
    if len(means) == 0:
        return []
    for world_index, world in enumerate(tournament.worlds):
        for index, player in enumerate(tournament.players):
            own = means[:, index, world_index]
            gaps = own[:, REGRET] - means[:, 0, world_index, REGRET]
            gold = own[:, GOLD_TOTAL].sum()
            share = round(float(own[:, GOLD_DUG].sum() / gold), 5) if gold else None
            gap = estimate(gaps) if index else (None, None, None)
            rows.append(
                Standing(
                    player.name,
                    world,
                    *estimate(own[:, REGRET]),
                    gold_share=share,
                    ticks=round(float(own[:, TICKS].mean()), 2),
                    seeds=len(means),
                    sees_board=player.name == CLAIRVOYANT,
                    versus=tournament.players[0].name if index else None,
                    difference=gap[0],
                    difference_low=gap[1],
                    difference_high=gap[2],
                    seeds_won=int((gaps < -1e-9).sum()) if index else None,
                )
            )
    return rows


def _finding(row: Standing, gap: Estimate) -> str:
    if gap.low is None or gap.high is None:
        return f"one seed cannot tell on {row.world}"
    if gap.low <= 0 <= gap.high:
        return f"no clear difference on {row.world}"
    word = "better" if gap.mean < 0 else "worse"
    return f"{word} by {abs(gap.mean):.2f} on {row.world} (won {row.seeds_won} of {row.seeds} seeds)"


def verdicts(tournament: Tournament, rows: list[Standing]) -> list[str]:
    """A sentence for each player after the first. A difference counts if its 95% interval leaves out zero."""
    first, *others = tournament.players
    sentences = []
    for player in others if rows else []:
        findings = [
            _finding(row, Estimate(row.difference, row.difference_low, row.difference_high))
            for row in rows
            if row.player == player.name and row.difference is not None
        ]
        label = f"{player.label} (sees the true board)" if player.name == CLAIRVOYANT else player.label
        sentences.append(f"{label}, compared with {first.label}: {'; '.join(findings)}.")
    return sentences
