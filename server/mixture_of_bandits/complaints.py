"""The complaints of pydantic and typer, as plain sentences."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError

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
