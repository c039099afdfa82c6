"""Changing the board under an episode that has begun, and changing it back."""

from typing import NamedTuple

import numpy as np

from ..compiled.records import Bytes
from ..world.board import CELLS, EMPTY, GOLD, Board
from ..world.episode import World
from ..world.ground import repaint
from ..world.senses import offer
from .driver import Driver


class Footing(NamedTuple):
    """An episode's board at one moment, for an undo to return to."""

    attempt: object  # stands for the episode, as often as it is begun
    kind: int
    opening: bytes
    cells: bytes
    given: bytes


class Repainting:
    """The edits to one attempt at an episode."""

    def __init__(self) -> None:
        self.edited = False
        # Edits between two ticks all start from this, so a cell that is changed back is as if never touched.
        self._untouched: tuple[int, World, bool] | None = None

    def footing(self, driver: Driver) -> Footing:
        ground = driver.ground
        return Footing(
            self, driver.world.kind, *(layer.tobytes() for layer in (ground.opening, ground.cells, ground.given))
        )

    def footing_on(self, board: Board, kind: int) -> Footing:
        """As if this episode had begun on `board`."""
        return Footing(self, kind, board.cells, board.cells, bytes(CELLS))

    def go_to(self, driver: Driver, footing: Footing) -> None:
        """Gold that has been dug since that moment stays dug."""
        cells, given = (np.frombuffer(layer, np.uint8) for layer in (footing.cells, footing.given))
        spent = (cells == GOLD) & (driver.ground.given > given)
        self.lay(driver, footing.kind, footing.opening, np.where(spent, EMPTY, cells).astype(np.uint8))

    def lay(self, driver: Driver, kind: int, opening: bytes, cells: Bytes) -> None:
        world, ground = driver.world, driver.ground
        if self._untouched is None or self._untouched[0] != driver.belief.tick:
            self._untouched = driver.belief.tick, world.clone(), self.edited
        _, untouched, was_edited = self._untouched
        world.senses, world.ground = untouched.senses, untouched.ground
        self.edited = was_edited or not np.array_equal(cells, ground.cells)
        world.kind, ground.opening[:] = kind, np.frombuffer(opening, np.uint8)
        repaint(ground, driver.belief, cells)
        offer(world.senses)
        driver.board_changed()
