"""Where the pages' files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the pages inside the package; a checkout keeps them at its top level.
STATIC = _PACKAGE / "static" if (_PACKAGE / "static").is_dir() else _PACKAGE.parent.parent / "static"
