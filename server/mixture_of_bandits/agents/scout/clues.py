"""What the rest of the board says about each cell: the inputs of Scout's neighbour model."""

import math
from typing import Annotated

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Record
from ...world.board import CELLS, SIZE
from ...world.moves import ROOM, STEP
from ...world.windows import WindowSums, board_sum, sum_every_window, tabulate
from .layout import Layout, measure_clumping

CLUES: list[str] = []  # The names are keys in saves.


def _clue(name: str) -> int:
    CLUES.append(name)
    return len(CLUES) - 1


# The same for every cell.
BIAS = _clue("bias")
GOLD_RATE = _clue("gold_rate")
GOLD_SEEN = _clue("gold_seen")
# Rings around the cell. Those of gold are square roots: the first gold in a ring says more than the fifth.
GOLD_AT_1 = _clue("gold_at_1")
GOLD_AT_2 = _clue("gold_at_2")
GOLD_AT_3 = _clue("gold_at_3")
GOLD_FAR = _clue("gold_at_4_to_6")
BARE_AT_1 = _clue("bare_at_1")
BARE_AT_2 = _clue("bare_at_2")
GOLD_WITHIN_3 = _clue("gold_within_3")
GOLD_TOUCHING = _clue("gold_touching")  # the first ring again, as a plain sum
GOLD_AMID_BARE = _clue("gold_amid_bare")  # gold next door, but bare ground beyond
# Shapes.
GOLD_BESIDE = _clue("gold_beside")  # north, east, south and west
BARE_BESIDE = _clue("bare_beside")
LINE = _clue("line")  # rows of gold that point at the cell
# Places.
CENTRE = _clue("centre")
EDGE = _clue("edge")
OUTSKIRTS = _clue("outskirts")
CORNER = _clue("corner")
CLUE_COUNT = len(CLUES)

_ROWS, _COLUMNS = np.divmod(np.arange(CELLS), SIZE)
_RADIUS = np.hypot(_ROWS - (SIZE - 1) / 2, _COLUMNS - (SIZE - 1) / 2)
_CENTRE = 2 * np.exp(-(_RADIUS**2) / SIZE)
_EDGE = 0.5 ** np.minimum(_ROWS, SIZE - 1 - _ROWS) + 0.5 ** np.minimum(_COLUMNS, SIZE - 1 - _COLUMNS)
_OUTSKIRTS = np.interp(_RADIUS, (12, 14.5), (0, 2))
_CORNER = (_RADIUS / (SIZE / 2)) ** 4
_RIM = np.maximum(2 * _EDGE + _CORNER - 2, 0.0)  # positive on the outermost cells and deep in the corners


class Clues(Record):
    values: Annotated[Floats, CLUE_COUNT, CELLS]  # each scaled to be about 1 where it matters
    sums: WindowSums  # scratch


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
def _scale_rings(clues: Clues) -> None:
    values = clues.values
    for cell in range(CELLS):
        first, second, third = values[GOLD_AT_1, cell], values[GOLD_AT_2, cell], values[GOLD_AT_3, cell]
        values[BARE_AT_1, cell] *= 1 / 4
        values[BARE_AT_2, cell] *= 1 / 8
        values[GOLD_AT_1, cell] = math.sqrt(first) * 2
        values[GOLD_AT_2, cell] = math.sqrt(second)
        values[GOLD_AT_3, cell] = math.sqrt(third)
        values[GOLD_FAR, cell] = math.sqrt(values[GOLD_FAR, cell]) / 2
        values[GOLD_WITHIN_3, cell] = math.sqrt(first + second + third)
        values[GOLD_TOUCHING, cell] = first
        values[GOLD_AMID_BARE, cell] = min(first, 1.0) * values[BARE_AT_2, cell]


@kernel
def _trace_shapes(clues: Clues, layout: Layout) -> None:
    gold = layout.gold
    for cell in range(CELLS):
        gold_beside = bare_beside = line = 0.0
        for direction in range(8):
            room, step = ROOM[cell, direction], STEP[direction]
            if room >= 1 and direction % 2 == 0:
                gold_beside += gold[np.uint64(cell + step)]
                bare_beside += layout.bare[np.uint64(cell + step)]
            if room >= 3:
                ends = gold[np.uint64(cell + step)] + 0.3 * gold[np.uint64(cell + 3 * step)]
                line += ends * gold[np.uint64(cell + 2 * step)]
        clues.values[GOLD_BESIDE, cell] = gold_beside
        clues.values[BARE_BESIDE, cell] = bare_beside / 2
        clues.values[LINE, cell] = line * 2


@kernel
def _mark_places(clues: Clues, layout: Layout) -> None:
    """The outer places fade as gold turns up on the rim: then what other boards taught about it is no guide."""
    rim_gold = 0.0
    for cell in range(CELLS):
        rim_gold += _RIM[cell] * layout.gold[cell] ** 3
    values, trust = clues.values, 1 / (1 + rim_gold)
    for cell in range(CELLS):
        values[CENTRE, cell], values[EDGE, cell] = _CENTRE[cell], trust * _EDGE[cell]
        values[OUTSKIRTS, cell], values[CORNER, cell] = trust * _OUTSKIRTS[cell], trust * _CORNER[cell]


@kernel
def gather_clues(clues: Clues, layout: Layout) -> None:
    """It also measures the layout's clumping, which needs the same rings."""
    values = clues.values
    _sum_rings(clues, layout.bare, BARE_AT_1, 2)
    _sum_rings(clues, layout.gold, GOLD_AT_1, 4)
    seen = min(board_sum(clues.sums), 100.0) / 50
    for cell in range(CELLS):
        values[BIAS, cell], values[GOLD_RATE, cell], values[GOLD_SEEN, cell] = 1.0, layout.rate_shift, seen
    measure_clumping(layout, values[GOLD_AT_1], values[BARE_AT_1])
    _scale_rings(clues)
    _trace_shapes(clues, layout)
    _mark_places(clues, layout)
