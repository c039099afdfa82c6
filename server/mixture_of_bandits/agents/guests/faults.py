"""A mistake in a user's code, as one line: the file, the line and the cause."""

import site
import sysconfig
import traceback
from collections.abc import Iterable
from pathlib import Path

MAX_LENGTH = 300
NOT_THE_USERS = ("<frozen", str(Path(__file__).parents[2]), sysconfig.get_path("stdlib"), *site.getsitepackages())
_PLAIN_CAUSES = {
    EOFError: "it asked for input, and an agent has no keyboard",
    MemoryError: "it ran out of memory",
    SystemExit: "it called exit()",
}


def one_line(text: str) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text[: 4 * MAX_LENGTH]).split())
    return line if len(line) <= MAX_LENGTH else f"{line[: MAX_LENGTH - 1]}…"


def place_in(frames: Iterable[traceback.FrameSummary], otherwise: str) -> str:
    """The innermost frame that the user wrote."""
    own = [frame for frame in frames if not frame.filename.startswith(NOT_THE_USERS)]
    return f"{Path(own[-1].filename).name}, line {own[-1].lineno}" if own else otherwise


def describe_fault(error: BaseException, otherwise: str) -> str:
    """`otherwise` says where, if the traceback does not."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return one_line(f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}")
    plain = (cause for kind, cause in _PLAIN_CAUSES.items() if isinstance(error, kind))
    cause = next(plain, None) or traceback.format_exception_only(error)[0]
    return one_line(f"{place_in(traceback.extract_tb(error.__traceback__), otherwise)}: {cause}")
