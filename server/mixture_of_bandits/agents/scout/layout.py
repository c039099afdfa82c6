"""How gold lies on this board as a whole, as far as it has been seen."""

import math
from typing import Annotated

from ...compiled.jit import kernel
from ...compiled.records import Floats, Record
from ...world.belief import GOLD_PRIOR, STONE_PRIOR, Belief
from ...world.board import CELLS

LAYOUTS = ("scatter", "strand", "patch")

RATE_ITERATIONS = 8
PRIOR_CELLS = 60  # A running rate starts as if this many cells had shown the sensor's prior.
# Gold is taken to be clumped until it shows otherwise: as if, of four cells beside gold, two were gold.
PRIOR_PAIRS, PRIOR_GOLD_PAIRS = 4.0, 2.0
FULLY_CLUMPED = 0.4  # the share of gold's neighbours that are gold, beyond what chance gives
# Scattered gold shows this much clumping by chance, and a line of gold shows this much.
CHANCE, STRANDS = 0.15, 0.4


class Layout(Record):
    gold: Annotated[Floats, CELLS]  # how surely a cell began with gold; 0 if unseen
    bare: Annotated[Floats, CELLS]  # how surely it did not; 0 if unseen
    held_gold: Annotated[Floats, CELLS]  # the sensor's belief that it did
    gold_rate: float
    rate_shift: float  # its log odds, less those of the sensor's prior
    stone_rate: float
    clumping: float  # 0 where gold lies at random, 1 where it lies in patches


@kernel
def reweigh(chance: float, odds_ratio: float) -> float:
    """`chance` with its odds multiplied: what Bayes' rule would have given from another prior."""
    return chance * odds_ratio / (chance * odds_ratio + (1.0 - chance))


@kernel
def odds(chance: float) -> float:
    return chance / (1.0 - chance)


@kernel
def _running_rate(chances: Floats, prior: float, unseen: Floats) -> float:
    """The share of seen cells that are of one kind, by expectation-maximisation from the sensor's prior."""
    rate = prior
    for _ in range(RATE_ITERATIONS):
        expected, seen, shift = PRIOR_CELLS * prior, float(PRIOR_CELLS), odds(rate) / odds(prior)
        for cell in range(CELLS):
            is_seen = 1.0 if unseen[cell] < 1.0 else 0.0
            expected += is_seen * reweigh(chances[cell], shift)
            seen += is_seen
        rate = expected / seen
    return rate


@kernel
def weigh_readings(layout: Layout, belief: Belief) -> None:
    for cell in range(CELLS):
        held = belief.gold[cell] + belief.found_gold[cell]
        excess = max(held - GOLD_PRIOR, 0.0) * (1 / (1 - GOLD_PRIOR))
        layout.held_gold[cell] = held
        layout.gold[cell] = excess * (1 + excess) / 2  # A lone reading of gold is more often wrong than right.
        layout.bare[cell] = max(GOLD_PRIOR - held, 0.0) * (1 / GOLD_PRIOR)
    layout.gold_rate = _running_rate(layout.held_gold, GOLD_PRIOR, belief.unseen)
    layout.rate_shift = math.log(odds(layout.gold_rate) / odds(GOLD_PRIOR))
    layout.stone_rate = _running_rate(belief.stone, STONE_PRIOR, belief.unseen)


@kernel
def measure_clumping(layout: Layout, gold_around: Floats, bare_around: Floats) -> None:
    """How much likelier gold is beside gold than anywhere, from the sums over each cell's eight neighbours."""
    pairs, gold_pairs = PRIOR_PAIRS, PRIOR_GOLD_PAIRS
    for cell in range(CELLS):
        sure = layout.gold[cell] * layout.gold[cell]
        gold_pairs += sure * gold_around[cell]
        pairs += sure * (gold_around[cell] + bare_around[cell])
    excess = (gold_pairs / pairs - layout.gold_rate) / (1 - layout.gold_rate)
    layout.clumping = min(max(excess / FULLY_CLUMPED, 0.0), 1.0)


@kernel
def layout_shares(layout: Layout) -> tuple[float, float, float]:
    """How far each of LAYOUTS applies. They add up to 1."""
    patch = max(0.0, (layout.clumping - STRANDS) / (1 - STRANDS))
    clumped = min(max((layout.clumping - CHANCE) / (STRANDS - CHANCE), 0.0), 1.0)
    return 1 - clumped, clumped - patch, patch
