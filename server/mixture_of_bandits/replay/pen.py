"""The page's sprites and marks, for Pillow. The unit is one cell."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..world.belief import SENSOR_RADIUS
from ..world.board import SIZE
from .style import colour

Point = tuple[float, float]  # across and down
Colour = str | tuple[int, int, int, int]

_GEM = ((-0.2, -0.29), (0.2, -0.29), (0.39, -0.05), (0, 0.35), (-0.39, -0.05))
_STONE = ((-0.36, 0.16), (-0.26, -0.17), (0.02, -0.3), (0.28, -0.15), (0.37, 0.17), (0.2, 0.29), (-0.2, 0.29))
_PICK_HEAD = ((-0.23, -0.4), (0.04, -0.38), (0.28, -0.28), (0.38, -0.04), (0.4, 0.23), (0.15, -0.15))


def centre_of(cell: int) -> Point:
    return cell % SIZE + 0.5, cell // SIZE + 0.5


def _around(centre: Point, offsets: Iterable[Point], scale: float = 1) -> list[Point]:
    return [(centre[0] + across * scale, centre[1] + down * scale) for across, down in offsets]


class Pen:
    def __init__(self, image: Image.Image, cell_pixels: int) -> None:
        self._draw, self._scale = ImageDraw.Draw(image, "RGBA"), cell_pixels

    def _pixels(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._scale - 0.5, y * self._scale - 0.5) for x, y in points]

    def _width(self, cells: float) -> int:
        return max(1, round(cells * self._scale))

    def line(self, points: Sequence[Point], ink: Colour, width: float = 0.14) -> None:
        self._draw.line(self._pixels(points), ink, self._width(width))

    def dashes(self, points: Sequence[Point], ink: Colour, length: float = 0.3) -> None:
        along = np.cumsum([0, *(math.dist(*leg) for leg in pairwise(points))])
        marks = np.arange(0, along[-1], length)
        stops = list(zip(*(np.interp(marks, along, axis) for axis in np.transpose(points)), strict=True))
        for first in range(0, len(stops) - 1, 2):
            self.line(stops[first : first + 2], ink)

    def shape(self, points: Sequence[Point], fill: Colour | None, edge: Colour | None = None) -> None:
        if fill:
            self._draw.polygon(self._pixels(points), fill)
        if edge:
            self._draw.line(self._pixels([*points, *points[:2]]), edge, self._width(0.06), joint="curve")

    def disc(self, centre: Point, radius: float, fill: Colour, edge: Colour, width: float = 0.1) -> None:
        self._draw.circle(self._pixels([centre])[0], (radius + width / 2) * self._scale, fill, edge, self._width(width))

    def gold(self, centre: Point) -> None:
        self.shape(_around(centre, _GEM), "#f9bd24")
        self.shape(_around(centre, (*_GEM[:2], (0.12, -0.05), (-0.12, -0.05))), "#ffeaa6")
        self.shape(_around(centre, ((0.12, -0.05), *_GEM[2:4])), "#dd8f05")
        self.shape(_around(centre, _GEM), None, "#7d5000")

    def stone(self, centre: Point) -> None:
        self.shape(_around(centre, _STONE), "#87919e", "#4a535f")
        self.shape(_around(centre, ((-0.23, -0.15), (0.02, -0.26), (0.24, -0.13), (-0.02, -0.01))), "#b6bec8")

    def taken(self, centre: Point) -> None:
        self.shape(_around(centre, _GEM, 0.62), None, colour("gold-ink", 0.55))

    def marker(self, centre: Point) -> None:
        flag = (-0.22, 0.36), (-0.22, -0.36), (0.32, -0.16), (-0.22, 0.04)
        self.shape(_around(centre, flag), colour("strong"), colour("strong"))

    def halo(self, centre: Point, name: str, radius: float) -> None:
        self.disc(centre, radius, colour(name, 0.2), colour(name), 0.24)

    def digger(self, centre: Point) -> None:
        corners = (-1, -1), (1, -1), (1, 1), (-1, 1)
        self.shape(_around(centre, corners, SENSOR_RADIUS + 0.5), None, colour("strong", 0.55))
        self.disc(centre, 0.66, colour("strong"), colour("ground"))
        self.line(_around(centre, ((0.21, -0.21), (-0.33, 0.33))), colour("on-strong"), 0.12)
        self.shape(_around(centre, _PICK_HEAD), colour("on-strong"))

    def ribbon(self, words: str) -> None:
        """A few words across the top of the board."""
        font = ImageFont.load_default(self._scale)
        reach = font.getlength(words) / self._scale / 2 + 1
        box = self._pixels([(SIZE / 2 - reach, 0.75), (SIZE / 2 + reach, 2.75)])
        self._draw.rounded_rectangle(box, self._scale, colour("strong"))
        self._draw.text(self._pixels([(SIZE / 2, 1.75)])[0], words, colour("on-strong"), font, "mm")
