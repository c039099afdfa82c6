"""Reading and writing users' files."""

import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO, TypeVar

from ..errors import InputError, quoted

MAX_BYTES = 512 * 1024  # room for the save of a race between two agents that fill theirs
FilePath = str | os.PathLike[str]
Parsed = TypeVar("Parsed")


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_BYTES // 1024} KiB.")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("The file is not UTF-8 text; save it again with the UTF-8 encoding.") from None


def _checked(path: FilePath) -> FilePath:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InputError(f"Expected a file's path, not {quoted(path)}.")
    return os.path.expanduser(path)


def read_file(path: FilePath, parse: Callable[[str], Parsed]) -> Parsed:
    """Parse a text file. Every complaint names the file."""
    checked = _checked(path)
    try:
        with open(checked, "rb") as file:
            return parse(decode(file.read(MAX_BYTES + 1)))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _draft_for(path: FilePath) -> tuple[Path, Path, TextIO]:
    target = Path(_checked(path)).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not a regular file.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        return target, draft, draft.open("x", encoding="utf-8", newline="\n")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def check_writable(path: FilePath) -> None:
    _, draft, file = _draft_for(path)
    file.close()
    draft.unlink()


@contextmanager
def replacing(path: FilePath, keep_after: type[BaseException] | tuple[()] = ()) -> Iterator[TextIO]:
    """Write a file atomically: what was at `path` stays until the block ends, without an error or by `keep_after`."""
    target, draft, file = _draft_for(path)

    def finish() -> None:
        file.flush()
        os.fsync(file.fileno())
        file.close()
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)

    try:
        yield file
        finish()
    except keep_after:
        finish()
        raise
    finally:
        with suppress(OSError):  # On a full disk, closing fails as the last write did.
            file.close()
        draft.unlink(missing_ok=True)
