"""The board as a picture, as the page draws it: for GIFs, notebooks and Gymnasium's `render`."""

import io
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from ..compiled.records import Floats
from ..world.belief import STONE_PRIOR
from ..world.board import CELLS, GOLD, SIZE, STONE, Board
from ..world.moves import MOVES
from ..world.observation import Flags, Observation
from .pen import Pen, Point, centre_of
from .style import colour

TICKS_A_SECOND = 5
CELL_PIXELS = 16  # Video encoders want a multiple of 16.
_OVERSAMPLING = 2  # Pillow smooths no edges, so it draws large and then shrinks.
_CELL = CELL_PIXELS * _OVERSAMPLING
_WHOLE, _SHRUNK = (SIZE * _CELL, SIZE * _CELL), (SIZE * CELL_PIXELS, SIZE * CELL_PIXELS)
_TRAIL_MOVES, _WORTH_A_GLOW, _UNDER_FOG = 10, 0.1, 0.3

Source = TypeVar("Source")


class Leap(NamedTuple):
    origin: int
    move: int
    landing: int  # the origin, after an illegal move


class Shot(NamedTuple):
    """All that a picture shows."""

    cells: bytes  # the true board
    marker: int | None
    known: Observation
    gold_belief: Floats
    leaps: Sequence[Leap]  # oldest first
    gold_total: int
    over: bool
    gate_fired: bool = False
    plan: Sequence[int] = ()


@cache
def _stamp(sprite: Callable[[Pen, Point], None], opacity: float = 1) -> Image.Image:
    large = Image.new("RGBA", (4 * _CELL, 4 * _CELL))
    sprite(Pen(large, 4 * _CELL), centre_of(0))
    stamp = large.reduce(4)
    stamp.putalpha(stamp.getchannel("A").point(lambda alpha: alpha * opacity))
    return stamp


@cache
def _mist() -> Image.Image:
    y, x = np.indices((2 * SIZE, 2 * SIZE)) / 2
    billows = 0.5 + 0.3 * np.sin(x * 0.31 + 2 * np.sin(y * 0.23)) * np.cos(y * 0.37 - x * 0.11)
    billows += 0.2 * np.sin(x * 0.53 + y * 0.71 + 2 * np.cos(x * 0.4))
    shades = np.add(colour("fog"), billows[..., None] * np.subtract(colour("mist"), colour("fog")))
    return Image.fromarray(shades[..., :3].astype(np.uint8)).resize(_SHRUNK, Image.Resampling.BILINEAR)


def _mask(shares: np.typing.ArrayLike, soft: bool = False) -> Image.Image:
    """From a share of opacity for each cell."""
    mask = Image.fromarray((np.reshape(shares, (SIZE, SIZE)) * 255).astype(np.uint8))
    grains = mask.resize((2 * SIZE, 2 * SIZE), Image.Resampling.NEAREST)
    return grains.resize(_SHRUNK, Image.Resampling.BILINEAR if soft else Image.Resampling.NEAREST)


def _furnish(image: Image.Image, cells: bytes, faint: Sequence[bool], taken: Sequence[bool]) -> Pen:
    """Lay the gold, the stones and the grid."""
    for cell, kind in enumerate(cells):
        if sprite := Pen.gold if kind == GOLD else Pen.stone if kind == STONE else Pen.taken if taken[cell] else None:
            stamp = _stamp(sprite, _UNDER_FOG if faint[cell] else 1)
            image.paste(stamp, (cell % SIZE * _CELL, cell // SIZE * _CELL), stamp)
    pen = Pen(image, _CELL)
    for edge in (index + 0.5 / CELL_PIXELS for index in range(1, SIZE)):
        pen.line([(edge, 0), (edge, SIZE)], colour("grid"), 1 / CELL_PIXELS)
        pen.line([(0, edge), (SIZE, edge)], colour("grid"), 1 / CELL_PIXELS)
    return pen


def _arc(origin: Point, landing: Point) -> list[Point]:
    """A queen's jump bows towards the middle of the board, so that it stays on it."""
    (x0, y0), (x1, y1), share = origin, landing, np.linspace(0, 1, 25)
    side = np.sign((y1 - y0) * (SIZE - x0 - x1) - (x1 - x0) * (SIZE - y0 - y1)) or 1
    bow = side * 0.6 * share * (1 - share)
    return list(zip(x0 + (x1 - x0) * share + (y1 - y0) * bow, y0 + (y1 - y0) * share - (x1 - x0) * bow, strict=True))


def _draw_trail(pen: Pen, leaps: Sequence[Leap]) -> None:
    for back, (origin, move, landing) in enumerate(reversed(leaps[-_TRAIL_MOVES:])):
        opacity, (kind, _, path) = (0.5 if back else 1) * (1 - back / _TRAIL_MOVES), MOVES[move]
        if origin == landing:
            continue
        if kind == "queen":
            pen.dashes(_arc(centre_of(origin), centre_of(landing)), colour("queen", opacity))
            if not back:
                pen.halo(centre_of(landing), "queen", 1.6)
        else:
            route = origin, *(landing + down * SIZE + right for down, right in path[-2:])
            pen.line([centre_of(cell) for cell in route], colour("strong", opacity))


def _ground(shot: Shot, unsensed: Flags) -> Image.Image:
    """It has no edges to smooth, so it is blended small, which is much quicker."""
    image = Image.new("RGB", _SHRUNK, colour("ground"))
    image.paste(_mist(), mask=_mask(unsensed, soft=True))
    image.paste(colour("heat"), mask=_mask(0.8 * np.maximum(shot.gold_belief - _WORTH_A_GLOW, 0) ** 0.7))
    image.paste(colour("dug"), mask=_mask(shot.known.dug))
    return image.resize(_WHOLE, Image.Resampling.NEAREST)


def picture_of(shot: Shot) -> Image.Image:
    known, unsensed = shot.known, (shot.known.stone == STONE_PRIOR).ravel()
    image = _ground(shot, unsensed)
    pen = _furnish(image, shot.cells, (unsensed & (known.tick > 0)).tolist(), known.found_gold.ravel().tolist())
    _draw_trail(pen, shot.leaps)
    here = centre_of(known.cell)
    pen.dashes([here, *map(centre_of, shot.plan)], colour("you", 0.7), 0.16)
    for stop in shot.plan:
        pen.disc(centre_of(stop), 0.17, colour("you"), colour("ground"), 0.06)
    if shot.marker is not None:
        pen.marker(centre_of(shot.marker))
    if shot.gate_fired:
        pen.halo(here, "gate", 1.16)
    pen.digger(here)
    if shot.over:
        pen.ribbon(f"{shot.gold_total - shot.cells.count(GOLD)} of {shot.gold_total} gold dug by tick {known.tick}")
    return image.reduce(_OVERSAMPLING)


def picture_of_board(board: Board) -> Image.Image:
    image = Image.new("RGB", _WHOLE, colour("ground"))
    pen = _furnish(image, board.cells, [False] * CELLS, [False] * CELLS)
    if board.start is not None:
        pen.marker(centre_of(board.start))
    return image.reduce(_OVERSAMPLING)


def png_of(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def gif_of(shots: Sequence[Source], draw: Callable[[Source], Image.Image]) -> bytes:
    """It loops, and rests at each end. All frames share one palette, or still cells would flicker."""
    chosen = map(draw, (*shots[:: len(shots) // 6 + 1], shots[-1]))
    samples, palette = Image.fromarray(np.vstack([np.asarray(picture) for picture in chosen])), Image.new("P", (1, 1))
    common = samples.quantize(160, Image.Quantize.MEDIANCUT)  # The fog's shades, and then the rare colours of marks.
    rare = samples.quantize(95, Image.Quantize.MAXCOVERAGE)
    palette.putpalette([*(common.getpalette() or ()), *(rare.getpalette() or ())])
    first, *rest = (draw(shot).quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    durations = [1000, *[1000 // TICKS_A_SECOND] * (len(rest) - 1), 2500]
    first.save(file := io.BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
