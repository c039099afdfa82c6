"""What the rest of the board says about each cell: the inputs of Scout's neighbour model."""

import math
from typing import Annotated

import numpy as np

from ...jit import kernel
from ...records import Floats, Record
from ..belief import GOLD_PRIOR, STONE_PRIOR, Belief
from ..board import CELLS, SIZE
from ..windows import WindowSums, board_sum, sum_every_window, tabulate

CLUES = (
    "bias",
    "gold_at_1",
    "gold_at_2",
    "gold_at_3",
    "gold_at_4_to_6",
    "bare_at_1",
    "bare_at_2",
    "edge",
    "corner",
    "gold_rate",
    "gold_seen",
)
CLUE_COUNT = len(CLUES)
BIAS, GOLD_AT_1, GOLD_AT_2, GOLD_AT_3, GOLD_FAR, BARE_AT_1, BARE_AT_2, EDGE, CORNER, RATE, SEEN = range(CLUE_COUNT)

RATE_ITERATIONS = 8
PRIOR_CELLS = 60  # A running rate starts as if this many cells had shown the sensor's prior.
# Gold is taken to be clumped until it shows otherwise: as if, of four cells beside gold, two were gold.
PRIOR_PAIRS, PRIOR_GOLD_PAIRS = 4.0, 2.0
FULLY_CLUMPED = 0.4  # the share of gold's neighbours that are gold, beyond what chance gives

_ROWS, _COLUMNS = np.divmod(np.arange(CELLS), SIZE)
_EDGE = 0.5 ** np.minimum(_ROWS, SIZE - 1 - _ROWS) + 0.5 ** np.minimum(_COLUMNS, SIZE - 1 - _COLUMNS)
_CORNER = (np.hypot(_ROWS - (SIZE - 1) / 2, _COLUMNS - (SIZE - 1) / 2) / (SIZE / 2)) ** 4
_RIM = np.maximum(2 * _EDGE + _CORNER - 2, 0.0)  # positive on the outermost cells and deep in the corners


class Clues(Record):
    values: Annotated[Floats, CLUE_COUNT, CELLS]
    gold_rate: float  # of this board, as far as it has been seen
    rate_shift: float  # its log odds, less those of the sensor's prior
    stone_rate: float
    clumping: float  # 0 where gold lies at random, 1 where it lies in patches

    held_gold: Annotated[Floats, CELLS]  # the sensor's belief that a cell began with gold
    gold: Annotated[Floats, CELLS]  # how surely a cell began with gold; 0 if unseen
    bare: Annotated[Floats, CELLS]  # how surely it did not; 0 if unseen
    sums: WindowSums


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
def _weigh_readings(clues: Clues, belief: Belief) -> None:
    for cell in range(CELLS):
        held = belief.gold[cell] + belief.found_gold[cell]
        excess = max(held - GOLD_PRIOR, 0.0) * (1 / (1 - GOLD_PRIOR))
        clues.held_gold[cell] = held
        clues.gold[cell] = excess * (1 + excess) / 2  # A lone reading of gold is more often wrong than right.
        clues.bare[cell] = max(GOLD_PRIOR - held, 0.0) * (1 / GOLD_PRIOR)


@kernel
def _hollow(outer: Floats, inner: Floats) -> None:
    for cell in range(CELLS):
        outer[cell] = max(outer[cell] - inner[cell], 0.0)


@kernel
def _sum_rings(clues: Clues, cells: Floats, first_clue: int, rings: int) -> None:
    """Sum `cells` at distance 1, 2, 3 and 4–6 from each cell, into the clues from `first_clue` on."""
    tabulate(clues.sums, cells)
    for ring in range(rings):
        sum_every_window(clues.sums, ring + 1 if ring < 3 else 6, clues.values[first_clue + ring])
    for clue in range(first_clue + rings - 1, first_clue, -1):
        _hollow(clues.values[clue], clues.values[clue - 1])
    _hollow(clues.values[first_clue], cells)


@kernel
def _clumping(clues: Clues) -> float:
    """How much likelier gold is beside gold than anywhere. Reads the rings before they are rescaled."""
    pairs, gold_pairs = PRIOR_PAIRS, PRIOR_GOLD_PAIRS
    for cell in range(CELLS):
        sure = clues.gold[cell] * clues.gold[cell]
        gold_pairs += sure * clues.values[GOLD_AT_1, cell]
        pairs += sure * (clues.values[GOLD_AT_1, cell] + clues.values[BARE_AT_1, cell])
    excess = (gold_pairs / pairs - clues.gold_rate) / (1 - clues.gold_rate)
    return min(max(excess / FULLY_CLUMPED, 0.0), 1.0)


@kernel
def _trust_in_place(clues: Clues) -> float:
    """Falls from 1 as gold turns up on the rim: then what other boards taught about the rim is no guide."""
    rim_gold = 0.0
    for cell in range(CELLS):
        rim_gold += _RIM[cell] * clues.gold[cell] ** 3
    return 1 / (1 + rim_gold)


@kernel
def gather_clues(clues: Clues, belief: Belief) -> None:
    values = clues.values
    _weigh_readings(clues, belief)
    clues.gold_rate = _running_rate(clues.held_gold, GOLD_PRIOR, belief.unseen)
    clues.stone_rate = _running_rate(belief.stone, STONE_PRIOR, belief.unseen)
    _sum_rings(clues, clues.bare, BARE_AT_1, 2)
    _sum_rings(clues, clues.gold, GOLD_AT_1, 4)
    clues.clumping = _clumping(clues)

    rate = clues.rate_shift = math.log(odds(clues.gold_rate) / odds(GOLD_PRIOR))
    seen, trust = min(board_sum(clues.sums), 100.0) / 50, _trust_in_place(clues)
    for cell in range(CELLS):
        values[BIAS, cell], values[RATE, cell], values[SEEN, cell] = 1.0, rate, seen
        values[EDGE, cell], values[CORNER, cell] = trust * _EDGE[cell], trust * _CORNER[cell]
        values[BARE_AT_1, cell] *= 1 / 4
        values[BARE_AT_2, cell] *= 1 / 8
        # The first gold in a ring says more than the fifth.
        values[GOLD_AT_1, cell] = math.sqrt(values[GOLD_AT_1, cell]) * 2
        values[GOLD_AT_2, cell] = math.sqrt(values[GOLD_AT_2, cell])
        values[GOLD_AT_3, cell] = math.sqrt(values[GOLD_AT_3, cell])
        values[GOLD_FAR, cell] = math.sqrt(values[GOLD_FAR, cell]) / 2
