"""The pooled belief: each cell's own readings, on top of a prior that the neighbour model gives it."""

import math
from typing import Annotated

from ...compiled.jit import heavy_kernel
from ...compiled.records import Floats, Record
from ...world.belief import STONE_PRIOR, Belief
from ...world.board import CELLS
from .clues import CLUE_COUNT, CLUES, Clues, gather_clues
from .layout import LAYOUTS, Layout, layout_shares, odds, reweigh, weigh_readings

# One set of weights for gold that lies in strands, and one for gold in patches. Scattered gold needs none.
WEIGHT_NAMES = tuple(f"{layout}_{clue}" for layout in LAYOUTS[1:] for clue in CLUES)
WEIGHT_COUNT = len(WEIGHT_NAMES)

# However sure the model is, a few readings of the cell itself overrule it.
STRAY_ODDS = 0.008  # the least factor by which it multiplies a cell's odds
MOST_SHIFT = 3.5  # the logarithm of the greatest


class Pool(Record):
    weights: Annotated[Floats, WEIGHT_COUNT]  # all that Scout learns
    gold_layout: Layout
    clues: Clues
    gold: Annotated[Floats, CELLS]
    stone: Annotated[Floats, CELLS]
    gold_left: float  # expected


@heavy_kernel
def pool_belief(pool: Pool, belief: Belief) -> None:
    """log odds of gold = the sensor's log odds + the board's rate + w · clues. It keeps no history."""
    layout, clues, gold = pool.gold_layout, pool.clues, pool.gold
    weigh_readings(layout, belief)
    gather_clues(clues, layout)
    _, strand, patch = layout_shares(layout)
    gold[:] = layout.rate_shift
    for clue in range(CLUE_COUNT):
        weight = strand * pool.weights[clue] + patch * pool.weights[CLUE_COUNT + clue]
        for cell in range(CELLS):
            gold[cell] += weight * clues.values[clue, cell]
    for cell in range(CELLS):
        gold[cell] = STRAY_ODDS + math.exp(min(gold[cell], MOST_SHIFT))

    expected, stone_shift = 0.0, odds(layout.stone_rate) / odds(STONE_PRIOR)
    for cell in range(CELLS):
        gold[cell] = reweigh(belief.gold[cell], gold[cell])
        expected += gold[cell]
        stone = belief.stone[cell] * stone_shift
        pool.stone[cell] = (1 - gold[cell]) * stone / (stone + belief.empty[cell] + 1e-300)

    # The episode goes on, so some gold is left: divide by the chance of that.
    scale = 1 / (1 - math.exp(-expected - 1e-6))
    for cell in range(CELLS):
        gold[cell] = min(gold[cell] * scale, 1.0)
    pool.gold_left = expected * scale
