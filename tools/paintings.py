"""Painted boards unlike the generated worlds. Each painter draws a new one from a seed."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mixture_of_bandits.world.board import EMPTY, GOLD, SIZE, STONE, Board

Mask = NDArray[np.bool_]
Painter = Callable[[Generator], tuple[Mask, Mask]]  # gold, stones

ROWS, COLUMNS = np.mgrid[:SIZE, :SIZE]
NOTHING = np.zeros((SIZE, SIZE), bool)
LETTERS = (
    "#   #  ###  #### ",
    "## ## #   # #   #",
    "# # # #   # #### ",
    "#   # #   # #   #",
    "#   #  ###  #### ",
)


def _sprinkle(random: Generator, share: float) -> Mask:
    return random.random((SIZE, SIZE)) < share


def _box(random: Generator, height: int, width: int) -> Mask:
    top, left = random.integers(SIZE - height + 1), random.integers(SIZE - width + 1)
    return np.asarray((top <= ROWS) & (top + height > ROWS) & (left <= COLUMNS) & (left + width > COLUMNS))


def _distances(random: Generator, margin: int, norm: float) -> NDArray[np.float64]:
    row, column = random.integers(margin, SIZE - margin, 2)
    return np.asarray(np.linalg.norm([ROWS - row, COLUMNS - column], norm, axis=0))


def lines(random: Generator) -> tuple[Mask, Mask]:
    return _box(random, 1, 20) | _box(random, 16, 1) | _box(random, 1, 9), _sprinkle(random, 0.02)


def ring(random: Generator) -> tuple[Mask, Mask]:
    return abs(_distances(random, 10, 2) - random.uniform(4, 10)) < 0.6, NOTHING


def vault(random: Generator) -> tuple[Mask, Mask]:
    distances = _distances(random, 4, np.inf)
    return distances <= 2, (distances == 3) | _box(random, SIZE, 1)


def rubble(random: Generator) -> tuple[Mask, Mask]:
    return _sprinkle(random, 0.03) | _box(random, 3, 4), _sprinkle(random, 0.3)


def single_cell(random: Generator) -> tuple[Mask, Mask]:
    return _box(random, 1, 1), NOTHING


def blocks(random: Generator) -> tuple[Mask, Mask]:
    return _box(random, 8, 6) | _box(random, 3, 4), _sprinkle(random, 0.02)


def letters(random: Generator) -> tuple[Mask, Mask]:
    glyphs, gold = np.array([[mark == "#" for mark in row] for row in LETTERS]), NOTHING.copy()
    gold[_box(random, *glyphs.shape)] = glyphs.ravel()
    return gold, NOTHING


def checkerboard(random: Generator) -> tuple[Mask, Mask]:
    squares, black = _box(random, 12, 12), (ROWS + COLUMNS) % 2 == 0
    return squares & black, squares & ~black & (random.random() < 0.5)


def diagonals(random: Generator) -> tuple[Mask, Mask]:
    shift = random.integers(-5, 6)
    return (shift == ROWS - COLUMNS) | (SIZE + shift == ROWS + COLUMNS), _sprinkle(random, 0.03)


def corners(random: Generator) -> tuple[Mask, Mask]:
    side = random.integers(1, 4)
    rim = (np.minimum(ROWS, SIZE - 1 - ROWS) < side) & (np.minimum(COLUMNS, SIZE - 1 - COLUMNS) < side)
    return rim, NOTHING


def frame(random: Generator) -> tuple[Mask, Mask]:
    return (ROWS % (SIZE - 1) == 0) | (COLUMNS % (SIZE - 1) == 0), _sprinkle(random, 0.03)


def walls(random: Generator) -> tuple[Mask, Mask]:
    gold = _box(random, 3, 3) | _box(random, 3, 3) | _box(random, 2, 5)
    return gold, (random.integers(6) == COLUMNS % 6) & ~_sprinkle(random, 0.1)


def patch_and_strays(random: Generator) -> tuple[Mask, Mask]:
    return _box(random, 5, 5) | _sprinkle(random, 0.006), _sprinkle(random, 0.03)


def half_gold(random: Generator) -> tuple[Mask, Mask]:
    return _sprinkle(random, 0.5), _sprinkle(random, 0.1)


def lattice(random: Generator) -> tuple[Mask, Mask]:
    return (random.integers(5) == ROWS % 5) & (random.integers(5) == COLUMNS % 5), _sprinkle(random, 0.03)


def moat(random: Generator) -> tuple[Mask, Mask]:
    distances = _distances(random, 6, 2)
    return distances < 2, (distances > 3) & (distances < 5.5)


def coast(random: Generator) -> tuple[Mask, Mask]:
    return (ROWS < 2) & _sprinkle(random, 0.7), _sprinkle(random, 0.05)


# The kinds that shaped Scout's design or tuning, and those that did not.
FAMILIAR = (lines, ring, vault, rubble, single_cell, blocks, corners, frame, patch_and_strays, half_gold)
HELD_OUT = (letters, checkerboard, diagonals, walls, lattice, moat, coast)


def paint(painter: Painter, seed: int) -> Board:
    gold, stones = painter(np.random.default_rng(seed))
    return Board(np.where(gold, GOLD, np.where(stones, STONE, EMPTY)).astype(np.uint8).tobytes())
