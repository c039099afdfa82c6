"""The one exception for bad input, and the checks that raise it."""

import re
from collections.abc import Collection, Iterable
from numbers import Integral

from pydantic import ValidationError

MAX_SEED = 2**53 - 1  # The largest whole number that JavaScript holds exactly.


class InputError(ValueError):
    """Bad input. The message is one line, written for the person who gave it."""


def quoted(value: object) -> str:
    """A user's value, short enough to repeat in a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:39]}…"


def one_of(what: str, name: str, valid: Collection[str]) -> str:
    """The valid name that `name` spells, whatever its letter case."""
    spelled = str(name).strip().lower()
    if spelled not in valid:
        raise InputError(f"Unknown {what} {quoted(name)}; choose from {', '.join(valid)}.")
    return spelled


def names_in(names: str | Iterable[str]) -> list[str]:
    """A list of names, which may come as one string with commas or spaces between them."""
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def whole_number(what: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return int(value)


def switch(what: str, value: object) -> bool:
    """On or off, as a word, a Python or numpy boolean, or 1 or 0."""
    word = str(value).strip().lower()
    if word not in ("on", "true", "1", "off", "false", "0"):
        raise InputError(f"{what} must be on or off (True or False), not {quoted(value)}.")
    return word in ("on", "true", "1")


def first_problem(error: ValidationError) -> str:
    """Pydantic's first complaint as one line: where, and what."""
    return describe_problem(error.errors()[0]["loc"], error.errors()[0]["msg"])


def _plainly(complaint: re.Match[str]) -> str:
    return "expected a whole number." if complaint[1] == "integer" else "expected a number."


def describe_problem(location: Collection[int | str], message: str) -> str:
    where = ".".join(str(part)[:40] for part in location)
    what = re.sub(r"^Input should be a valid (integer|number).*", _plainly, message.removeprefix("Value error, ")[:400])
    return " ".join((f"{where}: {what}" if where else what).split())
