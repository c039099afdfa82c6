"""The board and the score. A cell is the flat index row * SIZE + column."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ..errors import InputError

SIZE = 30
CELLS = SIZE * SIZE
EMPTY, GOLD, STONE = 0, 1, 2
NO_CELL = -1

MAX_TICKS = 100
STONE_COST = 0.5
TICK_COST = 0.05


@dataclass(frozen=True)
class Board:
    """A painting: the kind of every cell, and perhaps a start marker, which stands on an empty cell."""

    cells: bytes = bytes(CELLS)
    start: int | None = None

    def __post_init__(self) -> None:
        if len(self.cells) != CELLS or max(self.cells) > STONE:
            raise InputError(f"A board has {CELLS} cells, each 0 (empty), 1 (gold) or 2 (stone).")
        if self.start is not None and (self.start not in range(CELLS) or self.cells[self.start] != EMPTY):
            raise InputError("The start marker must be on an empty cell of the board.")

    def painted(self, cells: Iterable[int], kind: int) -> Self:
        """This board with `cells` set to `kind`. Painting over the start marker removes it."""
        kinds, start = bytearray(self.cells), self.start
        for cell in cells:
            kinds[cell] = kind
            if cell == start:
                start = None
        return type(self)(bytes(kinds), start)

    def starting_at(self, cell: int) -> Self:
        return type(self)(self.painted([cell], EMPTY).cells, cell)
