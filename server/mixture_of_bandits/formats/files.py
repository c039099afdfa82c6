"""Reading and writing users' files."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

from ..errors import InputError

MAX_BYTES = 256 * 1024
FilePath = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 1024} KiB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text; save it again with the UTF-8 encoding.") from None


def read_file(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    """Parse a text file. Every complaint names the file."""
    try:
        with open(path, "rb") as file:
            return parse(decode(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@contextmanager
def replacing(path: FilePath) -> Iterator[TextIO]:
    """Write a file atomically: what was at `path` stays until the block ends without an error."""
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not a regular file.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        file = draft.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    try:
        with file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
