"""The one exception for bad input, and the checks that raise it."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pydantic import ValidationError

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


# Pydantic's phrases, and ours. They are applied in order, and {0} is the thing that was wrong.
_PLAIN_PHRASES = (
    (r"(Value error|Assertion failed), | after validation", ""),
    (r"Input tag (.*) found using '(\w+)' does not match any of the expected tags:", r"Unknown \2 \1; choose from"),
    (r"Unable to extract tag using discriminator '(\w+)'", r"its \1 is missing"),
    (r"Unable to parse input string as an integer.*", "{0} is too large"),
    (r"Field required", "{0} is missing"),
    (r"Extra inputs are not permitted", "{0} is not expected here"),
    (r"JSON decode error|Invalid JSON", "{0} is not valid JSON"),
    (r"\b(Input|String|List|Tuple|Dictionary|Set|Value) should", "{0} must"),
    (r"a valid integer.*", "a whole number"),
    (r"a valid number.*", "a number"),
    (r"a valid string.*", "text"),
    (r"a valid boolean.*", "true or false"),
    (r"a valid (list|array|tuple).*", "a list"),
    (r"a valid dictionary.*", "an object"),
    (r"greater than or equal to", "at least"),
    (r"less than or equal to", "at most"),
)


def plainly(complaint: str, subject: str = "it") -> str:
    """One of pydantic's complaints as a sentence about `subject`. Our own sentences pass through."""
    for phrase, ours in _PLAIN_PHRASES:
        complaint = re.sub(phrase, ours, complaint)
    sentence = " ".join(complaint.replace("{0}", subject).split())
    return sentence if sentence.endswith((".", "?", ")")) else f"{sentence}."


def field_name(location: Iterable[int | str]) -> str:
    return " ".join(".".join(str(part)[:40] for part in location).split())


def first_problem(error: "ValidationError") -> str:
    """Pydantic's first complaint as one line: where, and what."""
    problem = error.errors()[0]
    where, what = field_name(problem["loc"]), problem["msg"][:400]
    return f"{where}: {plainly(what)}" if where else plainly(what, "It")
