"""The true board, and the only code that may look at it: the sensor, the digging and the gate's label."""

from typing import Annotated

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Record
from ..compiled.streams import Stream, uniform
from .belief import (
    SENSOR_RADIUS,
    UNSEEN_FADE,
    Belief,
    forget,
    note_dig,
    note_reading,
    refresh_sums,
)
from .board import CELLS, EMPTY, GOLD, MAX_TICKS, NO_CELL, SIZE, STONE, TICK_COST
from .moves import PATH_LENGTH, path_cell
from .windows import row_and_column, window

# [kind, errors]: a reading is right with no errors, and one of the two other kinds with one or two.
_READING = np.array([[(kind + errors) % 3 for errors in range(3)] for kind in (EMPTY, GOLD, STONE)])


class Ground(Record):
    opening: Annotated[Bytes, CELLS]  # the board as the episode began
    cells: Annotated[Bytes, CELLS]  # the board now
    given: Annotated[Bytes, CELLS]  # how often each cell has given gold: more than once only if repainted
    start: int
    gold_total: int
    gold_dug: int
    stones: int  # crossings
    over: bool
    noise: Stream


@kernel
def reset_ground(ground: Ground, start: int) -> None:
    """Begin on the opening board, with the start cell cleared before its gold is counted."""
    ground.start = start
    ground.gold_total = ground.gold_dug = ground.stones = 0
    for cell in range(CELLS):
        ground.cells[cell] = EMPTY if cell == start else ground.opening[cell]
        ground.gold_total += ground.cells[cell] == GOLD
        ground.given[cell] = 0
    ground.over = False


@kernel
def observe(ground: Ground, belief: Belief) -> None:
    """Take one noisy reading of every cell within the sensor's radius."""
    top, bottom, left, right = window(belief.position, SENSOR_RADIUS)
    (here_row, here_column), noise = row_and_column(belief.position), belief.noise
    for row in range(top, bottom):
        belief.gold_sums.stale_rows[row] = belief.unseen_sums.stale_rows[row] = True
        for column in range(left, right):
            cell = np.uint64(row * SIZE + column)
            belief.unseen[cell] *= UNSEEN_FADE
            away = max(abs(row - here_row), abs(column - here_column))
            if away > 0:
                draw, error_rate = uniform(ground.noise), noise * away
                errors = int(draw < error_rate) + int(draw < error_rate / 2)
                note_reading(belief, cell, away, _READING[ground.cells[cell], np.uint64(errors)])


@kernel
def apply(ground: Ground, belief: Belief, move: int, landing: int) -> float:
    """Dig a move's path and return the reward. With NO_CELL for a landing the tick passes in place."""
    gold = stones = 0
    if landing != NO_CELL:
        for step in range(PATH_LENGTH[move]):
            cell = int(np.int64(path_cell(move, landing, step)))
            kind = ground.cells[cell]
            gold += kind == GOLD
            ground.given[cell] += kind == GOLD
            stones += kind == STONE
            ground.cells[cell] = STONE if kind == STONE else EMPTY
            note_dig(belief, cell, kind)
        belief.position = landing
        belief.landed[landing] = True
    belief.tick += 1
    belief.gold_ticks = (belief.gold_ticks << 1 | (gold > 0)) & 0xFFFFFFFF
    ground.gold_dug += gold
    ground.stones += stones
    ground.over = belief.tick >= MAX_TICKS or (gold > 0 and ground.gold_dug == ground.gold_total)
    return gold - belief.stone_cost * stones - TICK_COST


@kernel
def is_bypass(ground: Ground, origin: int, move: int, landing: int) -> bool:
    """The gate's label: the path holds no gold, though there is gold within radius 3 of the take-off."""
    for step in range(PATH_LENGTH[move]):
        if ground.cells[path_cell(move, landing, step)] == GOLD:
            return False
    top, bottom, left, right = window(origin, SENSOR_RADIUS)
    for row in range(top, bottom):
        for column in range(left, right):
            if ground.cells[row * SIZE + column] == GOLD:
                return True
    return False


@kernel
def repaint(ground: Ground, belief: Belief, cells: Bytes) -> None:
    """Make `cells` the board of a running episode. Those that change go back to the prior."""
    for cell in range(CELLS):
        if ground.cells[cell] != cells[cell]:
            ground.gold_total += int(cells[cell] == GOLD) - int(ground.cells[cell] == GOLD)
            ground.cells[cell] = cells[cell]
            forget(belief, cell)
    refresh_sums(belief)
