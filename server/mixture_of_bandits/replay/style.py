"""A replay's look, read from the pages' own stylesheets."""

import re
from functools import cache

from PIL import ImageColor

from ..assets import STATIC


@cache
def stylesheet() -> str:
    names = ("base", "controls", "board", "moves", "replay")
    return "".join((STATIC / f"css/{name}.css").read_text(encoding="utf-8") for name in names)


@cache
def colour(name: str, opacity: float = 1) -> tuple[int, int, int, int]:
    """One of its colours by daylight, which the stylesheet gives first."""
    red, green, blue, alpha = (*ImageColor.getrgb(re.findall(rf"--{name}: (#\w+)", stylesheet())[0]), 255)[:4]
    return red, green, blue, round(alpha * opacity)
