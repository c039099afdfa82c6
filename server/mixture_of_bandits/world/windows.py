"""Square windows of the board, clipped at its edges, and their sums in constant time."""

from typing import Annotated

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Record
from .board import SIZE

_STRIDE = 32  # SIZE + 1, rounded up to whole vector registers.


class WindowSums(Record):
    """A summed-area table over one value per cell."""

    along_row: Annotated[Floats, SIZE * _STRIDE]  # [r, c], flat: the sum of row r, left of column c
    above_left: Annotated[Floats, (SIZE + 1) * _STRIDE]  # [r, c], flat: the sum above r and left of c
    stale_rows: Annotated[Bytes, SIZE]  # rows whose values changed since the last refresh


@kernel
def row_and_column(cell: int) -> tuple[int, int]:
    row = int(np.int64(np.uint64(cell) // np.uint64(SIZE)))  # Unsigned division is much the cheaper.
    return row, cell - row * SIZE


@kernel
def window(cell: int, radius: int) -> tuple[int, int, int, int]:
    """Top, bottom, left and right of the window around `cell`; bottom and right are one past its end."""
    row, column = row_and_column(cell)
    top, left = max(row - radius, 0), max(column - radius, 0)
    return top, min(row + radius + 1, SIZE), left, min(column + radius + 1, SIZE)


@kernel
def distance(cell: int, other: int) -> int:
    row, column = row_and_column(cell)
    other_row, other_column = row_and_column(other)
    return max(abs(row - other_row), abs(column - other_column))


@kernel
def _sum_stale_rows(sums: WindowSums, values: Floats) -> int:
    """Returns the first of them."""
    first_stale = SIZE
    for row in range(SIZE):
        if sums.stale_rows[row]:
            sums.stale_rows[row], first_stale = False, min(first_stale, row)
            running = 0.0
            for column in range(SIZE):
                running += values[row * SIZE + column]
                sums.along_row[row * _STRIDE + column + 1] = running
    return first_stale


@kernel
def _sum_down(sums: WindowSums, table: WindowSums, first_row: int) -> None:
    for index in range(first_row * _STRIDE, SIZE * _STRIDE):  # One flat loop vectorises; two nested ones do not.
        above, below = np.uint64(index), np.uint64(index + _STRIDE)
        table.above_left[below] = table.above_left[above] + sums.along_row[above]


@kernel
def refresh(sums: WindowSums, values: Floats) -> None:
    _sum_down(sums, sums, _sum_stale_rows(sums, values))


@kernel
def refresh_into(table: WindowSums, sums: WindowSums, values: Floats) -> None:
    """Only `table` is then fit to read. Many boards can take turns at one, which spares the cache."""
    _sum_stale_rows(sums, values)
    _sum_down(sums, table, 0)


@kernel
def tabulate(sums: WindowSums, values: Floats) -> None:
    """Refresh every row."""
    sums.stale_rows[:] = True
    refresh(sums, values)


@kernel
def rectangle_sum(sums: WindowSums, top: int, bottom: int, left: int, right: int) -> float:
    table, upper, lower = sums.above_left, top * _STRIDE, bottom * _STRIDE
    with_rows_above = table[np.uint64(lower + right)] - table[np.uint64(lower + left)]
    return float(with_rows_above - (table[np.uint64(upper + right)] - table[np.uint64(upper + left)]))


@kernel
def window_sum(sums: WindowSums, cell: int, radius: int) -> float:
    top, bottom, left, right = window(cell, radius)
    return rectangle_sum(sums, top, bottom, left, right)


@kernel
def sum_every_window(sums: WindowSums, radius: int, totals: Floats) -> None:
    for row in range(SIZE):
        top, bottom = max(row - radius, 0), min(row + radius + 1, SIZE)
        for column in range(SIZE):
            left, right = max(column - radius, 0), min(column + radius + 1, SIZE)
            totals[row * SIZE + column] = rectangle_sum(sums, top, bottom, left, right)


@kernel
def board_sum(sums: WindowSums) -> float:
    return float(sums.above_left[SIZE * _STRIDE + SIZE])
