"""World generators. A kind of world is just the function that lays its gold."""

import math
import zlib
from collections.abc import Iterable

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes
from ..compiled.streams import WORLD, Stream, below, between, open_stream, uniform
from ..errors import one_of
from .board import CELLS, EMPTY, GOLD, SIZE, STONE, Board

WORLDS = ("auto", "cluster", "spiral", "scatter", "empty", "painted")
AUTO, CLUSTER, SPIRAL, SCATTER, BLANK, PAINTED = range(len(WORLDS))
SPIRAL_POINTS = 2000


def world_named(name: str, among: Iterable[str] = WORLDS) -> str:
    world = one_of("world", name, (*among, "random"))
    return "scatter" if world == "random" else world


@kernel
def _mark_discs(cells: Bytes, stream: Stream) -> None:
    for _ in range(3 + below(stream, 3)):
        centre = (3 + below(stream, 24)) * SIZE + 3 + below(stream, 24)
        radius = between(stream, 1.5, 3.0)
        for down in range(-3, 4):
            for right in range(-3, 4):
                if down * down + right * right <= radius * radius:
                    cells[centre + down * SIZE + right] = GOLD


@kernel
def _mark_spiral(cells: Bytes, stream: Stream) -> None:
    centre_row, centre_column = between(stream, 13.5, 15.5), between(stream, 13.5, 15.5)
    phase = between(stream, 0.0, math.tau)
    turn = between(stream, 2.0, 3.0) * math.tau / (SPIRAL_POINTS - 1) * (1 - 2 * below(stream, 2))
    # Turning a unit vector saves a sine and a cosine at every point.
    heading, rotation = complex(math.cos(phase), math.sin(phase)), complex(math.cos(turn), math.sin(turn))
    for point in range(SPIRAL_POINTS):
        radius = 0.65 + point * ((13.0 - 0.65) / (SPIRAL_POINTS - 1))
        row, column = centre_row + radius * heading.imag, centre_column + radius * heading.real
        cells[int(row + 0.5) * SIZE + int(column + 0.5)] = GOLD
        heading *= rotation


@kernel
def generate(cells: Bytes, world: int, stream: Stream) -> int:
    """Fill `cells` with a world, and return its kind: `auto` picks one."""
    if world == AUTO:
        draw = uniform(stream)
        world = CLUSTER if draw < 0.6 else SPIRAL if draw < 0.8 else SCATTER
    cells[:] = GOLD if world == SCATTER else EMPTY
    if world == CLUSTER:
        _mark_discs(cells, stream)
        gold_rate = 0.8
    elif world == SPIRAL:
        _mark_spiral(cells, stream)
        gold_rate = 0.7
    elif world == SCATTER:
        gold_rate = between(stream, 0.04, 0.08)
    else:
        return world
    stone_rate = between(stream, 0.02, 0.07)
    for cell in range(CELLS):
        if cells[cell] != GOLD or uniform(stream) >= gold_rate:
            cells[cell] = STONE if uniform(stream) < stone_rate else EMPTY
    return world


@kernel
def pick_start(cells: Bytes, stream: Stream) -> int:
    """A random empty cell, or the middle if there is none.

    Drawing until a cell is empty keeps the start where it is while the user paints elsewhere.
    """
    for cell in range(CELLS):
        if cells[cell] == EMPTY:
            start = below(stream, CELLS)
            while cells[start] != EMPTY:
                start = below(stream, CELLS)
            return start
    return SIZE // 2 * (SIZE + 1)


def fresh_board(world: str, seed: int, previous: Board | None = None) -> Board:
    """A board that follows from the seed and the board before it, and that no episode has."""
    cells, stream = np.zeros(CELLS, np.uint8), Stream.zeroed()
    open_stream(stream, seed, -1, zlib.crc32(previous.cells) if previous else 0, WORLD)
    generate(cells, WORLDS.index(world), stream)
    return Board(cells.tobytes())
