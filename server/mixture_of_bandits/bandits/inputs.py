"""Reading counts, lists and win rates as people really give them: as text, or as Python or numpy values."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from ..errors import InputError, quoted, whole_number
from ..settings import Setting

MAX_MACHINES = 10
_NUMBER = Setting("number", "number", 0, "")
_DECIMAL_COMMA = r"\d+,\d+%?"


def whole(what: str, given: object, low: int, high: int) -> int:
    with suppress(InputError):
        given = _NUMBER._replace(kind="whole").read(given)
    return whole_number(what, given, low, high)


def listed(what: str, given: object, most: int) -> list[Any]:
    """The items of a list, an array, or anything else that can be counted through."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) and getattr(given, "ndim", 1) == 1:
        if len(items := list(islice(given, most + 1))) > most:
            raise InputError(f"Give at most {most:,} {what}.")
        return items
    raise InputError(f"Give the {what} as a list, not {quoted(given)}.")


def read_rates(given: object) -> list[float]:
    rates = [_rate(rate) for rate in (_words(given) if isinstance(given, str) else listed("win rates", given, 1000))]
    if not 2 <= len(rates) <= MAX_MACHINES:
        raise InputError(f"Give 2 to {MAX_MACHINES} win rates, not {len(rates)}.")
    return rates


def _words(text: str) -> list[str]:
    """Commas part rates, but where semicolons or spaces do that, the comma in 0,5 is a decimal point."""
    groups = [group.strip(",") for group in re.findall(r"[^;\s]+", text.replace(" %", "%")) if group.strip(",")]
    if any(re.fullmatch(f"{_DECIMAL_COMMA}(,{_DECIMAL_COMMA})+", group) for group in groups):
        raise InputError(f"The commas in {quoted(text)} may be decimal points; put semicolons between the rates.")
    if len(groups) > 1:
        groups = [group.replace(",", ".") if re.fullmatch(_DECIMAL_COMMA, group) else group for group in groups]
    return re.findall("[^,]+", ",".join(groups))


def _rate(given: object) -> float:
    text = given.strip() if isinstance(given, str) else ""
    try:
        rate = float(_NUMBER.read(f"{text[:-1]}e-2" if text.endswith("%") else given))
    except InputError:
        raise InputError(f"{quoted(given)} is not a win rate; write rates like 0.1, 0.25 or 40%.") from None
    if not 0 <= rate <= 1:
        raise InputError(f"A win rate must be from 0 to 1 (0.3 means 30%), not {quoted(rate)}.")
    return rate
