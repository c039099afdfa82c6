"""The game page's look, read from its own files."""

import re
from functools import cache

from PIL import ImageColor

from ..assets import STATIC


@cache
def stylesheet() -> str:
    links = re.findall(r'href="static/([^"]+\.css)"', (STATIC / "index.html").read_text(encoding="utf-8"))
    return "".join((STATIC / link).read_text(encoding="utf-8") for link in links)


@cache
def colour(name: str, opacity: float = 1) -> tuple[int, int, int, int]:
    """One of its colours by daylight, which the stylesheet gives first."""
    red, green, blue, alpha = (*ImageColor.getrgb(re.findall(rf"--{name}: (#\w+)", stylesheet())[0]), 255)[:4]
    return red, green, blue, round(alpha * opacity)
