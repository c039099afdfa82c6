"""Where the pages' files are, and filling in their templates."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .world.board import MAX_TICKS, SIZE

_PACKAGE = Path(__file__).parent
# A wheel carries the pages inside the package; a checkout keeps them at its top level.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent.parent / "static"

_TEMPLATES = Environment(loader=FileSystemLoader(STATIC), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.globals |= {"size": SIZE, "max_ticks": MAX_TICKS}


def render(template: str, **values: object) -> str:
    return _TEMPLATES.get_template(template).render(**values)
