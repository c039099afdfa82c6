"""The 48 moves: where each lands and which cells it digs.

A *move* indexes the tables here. An *action* indexes one model's list of moves. They agree for leaps.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from ..compiled.jit import inlined_kernel, kernel
from ..compiled.records import Bytes, Floats
from .board import CELLS, NO_CELL, SIZE

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
DIRECTIONS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
KNIGHT_COMPASS = ("NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW", "NNW")
KNIGHT_OFFSETS = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))

FIRST_LONG_LEAP, FIRST_KNIGHT, FIRST_QUEEN, MOVE_COUNT = 24, 32, 40, 48
LEAPS = range(FIRST_KNIGHT)
LONG_LEAPS = range(FIRST_LONG_LEAP, FIRST_KNIGHT)
KNIGHTS = range(FIRST_KNIGHT, FIRST_QUEEN)
QUEENS = range(FIRST_QUEEN, MOVE_COUNT)
TIE = 1e-9

Source = TypeVar("Source")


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


def queen_rule(gold_near: Callable[[Source, int], float]) -> Callable[[Source, int, int], int]:
    """A kernel that lands a queen jump, given one that finds the gold within radius 1 of a cell."""

    @inlined_kernel
    def queen_landing(source: Source, cell: int, move: int) -> int:
        """The cell in the move's direction with the most gold near it; ties go to the farthest."""
        direction, landing, most = np.uint64(move - FIRST_QUEEN), NO_CELL, -1.0
        for _ in range(ROOM[np.uint64(cell), direction]):
            cell += STEP[direction]
            gold = gold_near(source, cell)
            landing = cell if gold >= most - TIE else landing
            most = max(most, gold)
        return landing

    return queen_landing


@kernel
def _look_up(nearby: Floats, cell: int) -> float:
    return float(nearby[np.uint64(cell)])


_queen_by_table = queen_rule(_look_up)


@inlined_kernel
def landing_of(nearby: Floats | Bytes, cell: int, move: int) -> int:
    """Where any move from `cell` lands, for a search that holds the gold near each cell as an array."""
    if move < FIRST_QUEEN:
        return int(LANDING[np.uint64(cell), np.uint64(move)])
    return _queen_by_table(nearby, cell, move)  # type: ignore[arg-type]
