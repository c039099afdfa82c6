"""What an agent is handed at each tick. It needs only numpy, so an agent's own process starts quickly."""

from struct import unpack_from
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..compiled.records import Floats, Ints
from .board import MAX_TICKS, NO_CELL, SIZE

Flags = NDArray[np.bool_]
Cell = tuple[int, int]


class Lens(NamedTuple):
    """How to read an observation's bytes."""

    places: dict[str, tuple[tuple[int, ...], np.dtype[Any], int]]  # each field's shape, type and offset
    paths: tuple[tuple[Cell, ...], ...]  # by action, relative to the landing
    feature_names: tuple[str, ...]
    feature_cells: Ints  # [feature, action]: flat indices into the table of features
    features_shown: Floats | None  # 0 for each feature that is switched off


class Observation:
    """A read-only copy of what the digger knows. It holds nothing about the true board.

    Grids are 30 × 30, and every other array has one entry for each action.
    """

    __slots__ = ("_content", "_features", "_lens", "_training")

    def __init__(self, content: bytes, lens: Lens, training: bool) -> None:
        self._content, self._lens, self._training = content, lens, training
        self._features: Floats | None = None

    def __bytes__(self) -> bytes:
        return self._content

    def __reduce__(self) -> tuple[Any, ...]:
        return Observation, (self._content, self._lens, self._training)

    def _field(self, name: str) -> NDArray[Any]:
        shape, element, offset = self._lens.places[name]
        return np.ndarray(shape, element, self._content, offset)

    def _by_action(self, name: str) -> NDArray[Any]:
        _, element, offset = self._lens.places[name]
        return np.ndarray(len(self._lens.paths), element, self._content, offset)

    def _whole(self, name: str) -> int:
        whole: int = unpack_from("q", self._content, self._lens.places[name][2])[0]
        return whole

    @property
    def lens(self) -> Lens:
        return self._lens

    @property
    def actions(self) -> int:
        """How many there are."""
        return len(self._lens.paths)

    @property
    def gold(self) -> Floats:
        """The chance that each cell holds gold."""
        return self._field("gold").reshape(SIZE, SIZE)

    @property
    def stone(self) -> Floats:
        """The chance that each cell holds a stone."""
        return self._field("stone").reshape(SIZE, SIZE)

    @property
    def unseen(self) -> Floats:
        """1 for a cell that was never sensed, and a quarter as much after each reading."""
        return self._field("unseen").reshape(SIZE, SIZE)

    @property
    def dug(self) -> Flags:
        return _read_only(self._field("times_dug").reshape(SIZE, SIZE) > 0)

    @property
    def found_gold(self) -> Flags:
        """The dug cells that gave gold."""
        return self._field("found_gold").reshape(SIZE, SIZE).view(bool)

    @property
    def position(self) -> Cell:
        """(row, column)."""
        return divmod(self.cell, SIZE)

    @property
    def cell(self) -> int:
        """The same as row * 30 + column."""
        return self._whole("position")

    @property
    def tick(self) -> int:
        return self._whole("tick")

    @property
    def training(self) -> bool:
        """False when the game is frozen or under test: then do your best, and explore nothing."""
        return self._training

    @property
    def noise(self) -> float:
        return float(self._field("noise"))

    @property
    def stone_cost(self) -> float:
        return float(self._field("stone_cost"))

    @property
    def legal(self) -> Flags:
        """The moves that stay on the board."""
        return _read_only(self._by_action("landings") != NO_CELL)

    @property
    def allowed(self) -> Flags:
        """The legal moves that land somewhere new; all of them if that would leave no short move."""
        return self._by_action("allowed").view(bool)

    @property
    def landings(self) -> Ints:
        """Actions × 2: the (row, column) where each move ends, or (−1, −1) if it is illegal."""
        cells = self._by_action("landings")[:, None]
        return _read_only(np.where(cells == NO_CELL, NO_CELL, np.hstack(np.divmod(cells, SIZE))))

    @property
    def landing_cells(self) -> Ints:
        """The same as row * 30 + column, or −1."""
        return self._by_action("landings")

    def path(self, action: int) -> tuple[Cell, ...]:
        """The (row, column) of each cell that a move digs, in order; none if it is illegal."""
        row, column = divmod(int(self.landing_cells[action]), SIZE)
        return tuple((row + down, column + right) for down, right in self._lens.paths[action]) if row >= 0 else ()

    @property
    def paths(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(map(self.path, range(len(self._lens.paths))))

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self._lens.feature_names

    @property
    def features(self) -> Floats:
        """φ(s, a), actions × features; zero for an illegal move."""
        if self._features is None:
            lens = self._lens
            features = self._field("values").take(lens.feature_cells)
            features *= self.landing_cells != NO_CELL
            self._features = _read_only(features.T if lens.features_shown is None else features.T * lens.features_shown)
        return self._features

    def __repr__(self) -> str:
        actions = len(self._lens.paths)
        return (
            f"<Observation at tick {self.tick} of {MAX_TICKS}, position {self.position}, training={self.training}\n"
            f"  gold, stone, unseen, dug: {SIZE} × {SIZE}; it expects {self.gold.sum():.1f} gold\n"
            f"  legal, allowed, landings, paths: {actions} actions, {self.allowed.sum()} allowed\n"
            f"  features: {actions} × {len(self.feature_names)}; feature_names: {', '.join(self.feature_names)}>"
        )


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.setflags(write=False)
    return array
