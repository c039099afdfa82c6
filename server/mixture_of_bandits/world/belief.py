"""Everything the digger knows. Decisions see this record and never the true board."""

from typing import Annotated

import numpy as np

from ..compiled.jit import kernel, thin_kernel
from ..compiled.records import Bytes, Floats, Record
from .board import CELLS, EMPTY, GOLD, SIZE, STONE
from .windows import WindowSums, refresh, tabulate

GOLD_PRIOR = 0.08
STONE_PRIOR = 0.05
SENSOR_RADIUS = 3
UNSEEN_FADE = 0.25


class Known(Record):
    """The part of a belief from which the rest follows."""

    noise: float  # the rules: a reading at distance d is wrong with probability noise · d
    stone_cost: float
    empty: Annotated[Floats, CELLS]  # the posterior over the three kinds
    gold: Annotated[Floats, CELLS]
    stone: Annotated[Floats, CELLS]
    unseen: Annotated[Floats, CELLS]  # 1 at first, fading each time the sensor covers the cell
    times_dug: Annotated[Bytes, CELLS]
    found_gold: Annotated[Bytes, CELLS]  # flags the cells that gave gold
    landed: Annotated[Bytes, CELLS]  # flags the start and every landing
    position: int
    tick: int
    gold_ticks: int  # bit k is set if the tick k + 1 ticks ago dug any gold, for k up to 31


class Belief(Known):
    likelihood: Annotated[Floats, SENSOR_RADIUS + 1, 3, 3]  # [distance, reading, kind]: P(reading | kind)
    gold_sums: WindowSums
    unseen_sums: WindowSums


def set_rules(belief: Belief, noise: float, stone_cost: float) -> None:
    belief.noise, belief.stone_cost = noise, stone_cost
    for away in range(SENSOR_RADIUS + 1):
        belief.likelihood[away] = np.where(np.eye(3), 1 - noise * away, noise * away / 2)


@kernel
def forget(belief: Belief, cell: int) -> None:
    """Put a cell back to the prior."""
    belief.empty[cell] = 1.0 - GOLD_PRIOR - STONE_PRIOR
    belief.gold[cell] = GOLD_PRIOR
    belief.stone[cell] = STONE_PRIOR
    belief.unseen[cell] = 1.0
    belief.times_dug[cell] = belief.found_gold[cell] = belief.landed[cell] = 0
    belief.gold_sums.stale_rows[cell // SIZE] = belief.unseen_sums.stale_rows[cell // SIZE] = True


@kernel
def note_dig(belief: Belief, cell: int, kind: int) -> None:
    """A dug cell is known exactly: its stone stays and its gold is gone."""
    belief.empty[cell] = kind != STONE
    belief.gold[cell] = 0.0
    belief.stone[cell] = kind == STONE
    belief.times_dug[cell] += 1
    belief.found_gold[cell] |= kind == GOLD
    belief.gold_sums.stale_rows[cell // SIZE] = True


@kernel
def note_reading(belief: Belief, cell: np.uint64, away: int, reading: int) -> None:
    """Bayes' rule: P(kind | reading) ∝ P(reading | kind) · P(kind)."""
    likelihood = belief.likelihood[np.uint64(away), np.uint64(reading)]
    empty = belief.empty[cell] * likelihood[EMPTY]
    gold = belief.gold[cell] * likelihood[GOLD]
    stone = belief.stone[cell] * likelihood[STONE]
    if empty + gold + stone == 0:  # A faultless sensor contradicts the belief, so the reading alone counts.
        empty, gold, stone = likelihood[EMPTY], likelihood[GOLD], likelihood[STONE]
    scale = 1.0 / (empty + gold + stone)
    belief.empty[cell], belief.gold[cell], belief.stone[cell] = empty * scale, gold * scale, stone * scale


@thin_kernel
def refresh_sums(belief: Belief) -> None:
    refresh(belief.gold_sums, belief.gold)
    refresh(belief.unseen_sums, belief.unseen)


@kernel
def rebuild_sums(belief: Belief) -> None:
    tabulate(belief.gold_sums, belief.gold)
    tabulate(belief.unseen_sums, belief.unseen)


@kernel
def reset_belief(belief: Belief, start: int) -> None:
    for cell in range(CELLS):
        forget(belief, cell)
    note_dig(belief, start, EMPTY)
    belief.landed[start] = True
    belief.position = start
    belief.tick = belief.gold_ticks = 0
