"""A replay as one HTML file, which carries the page's own modules and styles and asks for nothing else."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from html import escape

from ..assets import STATIC, render
from .style import stylesheet

_ENTRY = "js/replay/main.js"
_IMPORT = re.compile(r'(?:(?<=from ")|(?<=import "))\.[^"]+(?=";)')


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


@cache
def _import_map() -> str:
    """Each module that the entry needs, as a data: address. Nothing is relative to those, so imports name the map."""
    modules: dict[str, str] = {}

    def carry(name: str) -> str:
        if name not in modules:
            modules[name], folder = "", posixpath.dirname(name)
            source = _IMPORT.sub(lambda found: carry(posixpath.normpath(f"{folder}/{found[0]}")), _read(name))
            modules[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        return name

    carry(_ENTRY)
    return json.dumps({"imports": modules})


def page_of(title: str, episode: Mapping[str, object]) -> str:
    return render(
        "replay.html",
        title=title,
        style=stylesheet(),
        modules=_import_map(),
        entry=_ENTRY,
        episode=b64encode(gzip.compress(json.dumps(episode).encode(), mtime=0)).decode(),
    )


def framed(title: str, page: str) -> str:
    """For a notebook. The frame keeps each replay's names and styles from the notebook's, and from each other's."""
    style = "display:block;width:100%;max-width:860px;height:540px;border:0"
    return f'<iframe title="{escape(title)}" sandbox="allow-scripts" style="{style}" srcdoc="{escape(page)}"></iframe>'
