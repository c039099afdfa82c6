"""The one exception for bad input, and the checks that raise it."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

MAX_SEED = 2**53 - 1  # The largest whole number that JavaScript holds exactly.


class InputError(ValueError):
    """Bad input. The message is one line, written for the person who gave it."""


def quoted(value: object) -> str:
    """A user's value, short enough to repeat in a message."""
    text = " ".join(repr(value).splitlines())
    return text if len(text) <= 40 else f"{text[:39]}…"


def one_of(what: str, name: str, valid: Collection[str]) -> str:
    """The valid name that `name` spells, whatever its letter case."""
    spelled = str(name).strip().lower()
    if spelled not in valid:
        raise InputError(f"Unknown {what} {quoted(name)}; choose from {', '.join(valid)}.")
    return spelled


def names_in(names: Any) -> list[Any]:
    """A list of names, which may come as one string with commas or spaces between them, or as one on its own."""
    if isinstance(names, str):
        return names.replace(",", " ").split()
    is_list = isinstance(names, Iterable) and not hasattr(names, "_fields") and getattr(names, "ndim", 1) != 0
    return list(names) if is_list else [names]


def whole_number(what: str, value: Any, low: int, high: int) -> int:
    """From any of Python's or numpy's kinds of number, or its digits."""
    with suppress(TypeError, ValueError, OverflowError):
        given = value.item() if getattr(value, "size", None) == 1 else value
        if low <= (number := int(given)) <= high and (isinstance(given, str) or number == given):
            return number
    raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")


def switch(what: str, value: object) -> bool:
    """On or off, as a word, a Python or numpy boolean, or 1 or 0."""
    word = str(value).strip().lower()
    if word not in ("on", "true", "1", "off", "false", "0"):
        raise InputError(f"{what} must be on or off (True or False), not {quoted(value)}.")
    return word in ("on", "true", "1")
