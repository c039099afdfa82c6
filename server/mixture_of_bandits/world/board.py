"""The board and the score. A cell is the flat index row * SIZE + column."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..errors import InputError, whole_number

SIZE = 30
CELLS = SIZE * SIZE
EMPTY, GOLD, STONE = 0, 1, 2
NO_CELL = -1
_SYMBOLS = bytes.maketrans(bytes([EMPTY, GOLD, STONE]), b".GS")

MAX_TICKS = 100
TICK_COST = 0.05


def score_of(gold: int, stones: int, ticks: int, stone_cost: float) -> float:
    """Rounded only enough to shed the dust of floating point."""
    return round((gold - stone_cost * stones - TICK_COST * ticks) * 1e6) / 1e6


def _kinds(cells: object) -> bytes:
    """From bytes, a list, 30 rows or an array."""
    try:
        kinds = np.frombuffer(cells, np.uint8) if isinstance(cells, bytes | bytearray) else np.asarray(cells)
    except ValueError:
        kinds = np.zeros(0)
    is_grid = kinds.shape in ((CELLS,), (SIZE, SIZE)) and kinds.dtype.kind in "buif"
    if not (is_grid and ((kinds == EMPTY) | (kinds == GOLD) | (kinds == STONE)).all()):
        raise InputError(f"A board has {CELLS} cells, each 0 (empty), 1 (gold) or 2 (stone); parse_board reads text.")
    return kinds.astype(np.uint8).tobytes()


def _cell(cell: object) -> int:
    """From its index, or its (row, column)."""
    if isinstance(cell, tuple | list | np.ndarray) and np.shape(cell) == (2,):
        return whole_number("A row", cell[0], 0, SIZE - 1) * SIZE + whole_number("A column", cell[1], 0, SIZE - 1)
    return whole_number("A cell", cell, 0, CELLS - 1)


@dataclass(frozen=True, repr=False)
class Board:
    """A painting: the kind of every cell, and perhaps a start marker, which stands on an empty cell."""

    cells: bytes = bytes(CELLS)
    start: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", _kinds(self.cells))
        object.__setattr__(self, "start", None if self.start is None else _cell(self.start))
        if self.start is not None and self.cells[self.start] != EMPTY:
            raise InputError("The start marker must be on an empty cell of the board.")

    def __repr__(self) -> str:
        start = "" if self.start is None else f", start at {divmod(self.start, SIZE)}"
        return f"<Board: {self.cells.count(GOLD)} gold, {self.cells.count(STONE)} stones{start}>"

    def __str__(self) -> str:
        """As in a board file."""
        symbols = bytearray(self.cells.translate(_SYMBOLS))
        if self.start is not None:
            symbols[self.start] = ord("@")
        return "\n".join(symbols[row * SIZE : (row + 1) * SIZE].decode() for row in range(SIZE))

    def _repr_png_(self) -> bytes:
        """Its picture in a notebook. The drawing is built on this module, so it is imported only now."""
        from ..replay.picture import picture_of_board, png_of

        return png_of(picture_of_board(self))

    def painted(self, cells: Iterable[int], kind: int) -> Self:
        """This board with `cells` set to `kind`. Painting over the start marker removes it."""
        kinds, start = bytearray(self.cells), self.start
        kind = whole_number("A cell's kind", kind, EMPTY, STONE)
        if not isinstance(cells, Iterable):
            raise InputError("Give the cells as a list.")
        for cell in map(_cell, cells):
            kinds[cell] = kind
            if cell == start:
                start = None
        return type(self)(bytes(kinds), start)

    def starting_at(self, cell: int) -> Self:
        return type(self)(self.painted([cell], EMPTY).cells, cell)


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise InputError("Expected a Board; read_board and parse_board make one from a file or text.")
    return board
