"""A user's file as it was when it was read, with what it needs from its folder, so that it can run anywhere."""

import ast
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from ...errors import InputError

MAX_SOURCE_BYTES = 16 * 1024**2
MAX_CARRIED_BYTES = 256 * 1024**2


def imported_names(code: bytes) -> set[str]:
    """The top-level modules that some code imports, anywhere in it."""
    names = set()
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return {name.partition(".")[0] for name in names}


class Source(NamedTuple):
    path: Path
    code: bytes
    neighbours: tuple[tuple[str, bytes], ...] = ()  # by their paths from its folder

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                code = file.read(MAX_SOURCE_BYTES + 1)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        if len(code) > MAX_SOURCE_BYTES:
            raise InputError(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // 1024**2} MiB.")
        if code.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # as Windows PowerShell's `>` writes
            code = code.decode("utf-16", "replace").encode()
        return cls(path.absolute(), code)

    def with_neighbours(self, opened: Iterable[Path] = ()) -> Self:
        """Those that it imports, and the files that it `opened` as it loaded."""
        folder, room = self.path.parent, MAX_CARRIED_BYTES
        found: dict[str, bytes] = {}
        waiting = [*opened, *self._modules_for(self.code)]
        while waiting:
            path = waiting.pop()
            with suppress(OSError, ValueError):
                name = path.relative_to(folder).as_posix()
                if name not in found and path != self.path and (size := path.stat().st_size) <= room:
                    found[name], room = path.read_bytes(), room - size
                    waiting += self._modules_for(found[name]) if path.suffix == ".py" else []
        return self._replace(neighbours=tuple(sorted(found.items())))

    def _modules_for(self, code: bytes) -> list[Path]:
        places = [self.path.parent / name for name in imported_names(code)]
        return [file for place in places for file in (place.with_suffix(".py"), *place.rglob("*.py"))]

    def is_at_home(self) -> bool:
        """Whether its folder is on this machine, with the same neighbours."""
        with suppress(OSError):
            folder = self.path.parent
            return self.path.is_file() and all((folder / name).read_bytes() == code for name, code in self.neighbours)
        return False

    def unpacked(self, folder: Path) -> Self:
        for name, content in (*self.neighbours, (self.path.name, self.code)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return self._replace(path=folder / self.path.name)


def agent_files(folder: Path) -> list[Path]:
    """Its Python files, but for hidden or private ones, and helpers that others import and that have no `act`."""
    files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".py" and path.name[0] not in "._")
    imported, helpers = set(), set()
    for path in files:
        with suppress(InputError):
            code = Source.read(path).code
            imported |= imported_names(code) - {path.stem}
            helpers |= set() if re.search(rb"def\s+act\b|class\s+Agent\b", code) else {path.stem}
    if not (agents := [path for path in files if path.stem not in helpers & imported]):
        raise InputError(f"There is no agent file in {folder}.")
    return agents
