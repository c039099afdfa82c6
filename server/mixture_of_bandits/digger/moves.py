"""The 48 moves: where each lands and which cells it digs.

A *move* indexes the tables here. An *action* indexes one model's list of moves. They agree for leaps.
"""

from typing import NamedTuple

import numpy as np

from ..compiled.jit import kernel
from .belief import Belief
from .board import CELLS, NO_CELL, SIZE
from .windows import window_sum

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
DIRECTIONS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
KNIGHT_COMPASS = ("NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "NNW")
KNIGHT_OFFSETS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))

FIRST_LONG_LEAP, FIRST_KNIGHT, FIRST_QUEEN, MOVE_COUNT = 24, 32, 40, 48
LEAPS = range(FIRST_KNIGHT)
KNIGHTS = range(FIRST_KNIGHT, FIRST_QUEEN)
QUEENS = range(FIRST_QUEEN, MOVE_COUNT)
TIE = 1e-9


class Move(NamedTuple):
    kind: str  # "1", "2", "4", "8", "knight" or "queen"
    heading: str
    # The (row, column) of each cell dug, relative to the landing cell, which comes last.
    path: tuple[tuple[int, int], ...]


def _leap(length: int, direction: int) -> Move:
    down, right = DIRECTIONS[direction]
    path = tuple((down * step, right * step) for step in range(1 - length, 1))
    return Move(str(length), COMPASS[direction], path)


def _knight(index: int) -> Move:
    down, right = KNIGHT_OFFSETS[index]
    leg_down, leg_right = int(down / 2), int(right / 2)
    path = tuple((leg_down * step - down, leg_right * step - right) for step in (1, 2))
    return Move("knight", KNIGHT_COMPASS[index], (*path, (0, 0)))


MOVES = (
    *(_leap(length, direction) for length in (1, 2, 4, 8) for direction in range(8)),
    *(_knight(index) for index in range(8)),
    *(Move("queen", heading, ((0, 0),)) for heading in COMPASS),
)


def _landings(offsets: list[tuple[int, int]]) -> np.typing.NDArray[np.int16]:
    rows, columns = np.divmod(np.arange(CELLS)[:, None], SIZE) + np.array(offsets).T[:, None, :]
    on_board = (rows >= 0) & (rows < SIZE) & (columns >= 0) & (columns < SIZE)
    return np.asarray(np.where(on_board, rows * SIZE + columns, NO_CELL), np.int16, order="C")


# The same moves as tables for the kernels.
PATH_LENGTH = np.array([len(move.path) for move in MOVES])
PATH_OFFSET = np.array(
    [[down * SIZE + right for down, right in move.path] + [0] * (8 - len(move.path)) for move in MOVES]
)
# [cell, move]: where a leap or knight move lands, or NO_CELL off the board.
LANDING = _landings(
    [(down * length, right * length) for length in (1, 2, 4, 8) for down, right in DIRECTIONS] + list(KNIGHT_OFFSETS)
)
STEP = np.array([down * SIZE + right for down, right in DIRECTIONS])
# [cell, direction]: how many cells lie between a cell and the edge.
ROOM = sum(
    (_landings([(down * far, right * far) for down, right in DIRECTIONS]) != NO_CELL for far in range(1, SIZE)),
    start=np.zeros((CELLS, 8), np.uint8),
)


@kernel
def is_long_leap(action: int) -> bool:
    return FIRST_LONG_LEAP <= action < FIRST_KNIGHT


@kernel
def path_cell(move: int, landing: int, step: int) -> np.uint64:
    """Unsigned, because numba checks every signed index for Python's wrap-around."""
    return np.uint64(landing + PATH_OFFSET[np.uint64(move), np.uint64(step)])


@kernel
def queen_landing(belief: Belief, direction: int) -> int:
    """The cell in that direction with the most gold belief within radius 1; ties go to the farthest."""
    landing, most, cell = NO_CELL, -1.0, belief.position
    for _ in range(ROOM[belief.position, direction]):
        cell += STEP[direction]
        gold = window_sum(belief.gold_sums, cell, 1)
        if gold >= most - TIE:
            landing = cell
        most = max(most, gold)
    return landing
