"""What a user's agent has learned, as JSON and back: its attributes that are plain data. No code travels in it."""

import base64
import json
import math
import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ...settings import Setting

MAX_STATE_BYTES = 150 * 1024  # so that a save stays within the limit on files
NOTHING_LEARNED: Mapping[str, Any] = {"attributes": {}, "left_out": []}
_SEQUENCES: dict[str, Any] = {"tuple": tuple, "set": set, "deque": deque}


class _UnsavableError(Exception):
    """It is too large, or is not plain data."""


class _Encoder:
    def __init__(self) -> None:
        self._room = MAX_STATE_BYTES

    def __call__(self, value: Any) -> Any:
        self._room -= value.nbytes if isinstance(value, np.ndarray) else 2
        if self._room < 0:
            raise _UnsavableError
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, np.ndarray) and value.dtype.kind in "buif":
            return {"array": [value.dtype.str, list(value.shape), base64.b64encode(value.tobytes()).decode()]}
        if isinstance(value, float):  # Tagged, since a browser would turn 1.0 into 1.
            return value if math.isfinite(value) and not value.is_integer() else {"float": repr(value)}
        if type(value) is int and abs(value) >= 2**53:
            return {"int": hex(value)}
        if value is None or type(value) in (bool, int, str):
            return value
        if type(value) is list:
            return [self(item) for item in value]
        if isinstance(value, dict):
            return {"dict": [[self(key), self(item)] for key, item in value.items()]}
        if type(value) in _SEQUENCES.values():
            return {type(value).__name__: [self(item) for item in value]}
        raise _UnsavableError


def _decode(data: Any) -> Any:
    if isinstance(data, list):
        return [_decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    ((kind, content),) = data.items()
    if kind == "array":
        element, shape, text = content
        if not re.fullmatch(r"[<>|][buif]\d+", element):
            raise ValueError(f"{element} is no kind of number")
        return np.frombuffer(base64.b64decode(text), element).reshape(shape).copy()
    if kind == "dict":
        return {_decode(key): _decode(item) for key, item in content}
    return (
        float(content) if kind == "float" else int(content, 16) if kind == "int" else _SEQUENCES[kind](_decode(content))
    )


def plain_attributes(subject: object) -> dict[str, str | None]:
    """Each public attribute as JSON text, or None if it cannot be saved."""
    encoded: dict[str, str | None] = {}
    for name, value in getattr(subject, "__dict__", {}).items():
        if not name.startswith("_") and not isinstance(value, np.random.Generator):
            encoded[name] = None
            with suppress(_UnsavableError, RecursionError):
                encoded[name] = json.dumps(_Encoder()(value))
    return encoded


def learned_state(subject: object, at_birth: Mapping[str, str | None]) -> dict[str, Any]:
    """The attributes that have changed since it was made, as many as fit, and the names of those left out."""
    now, room = plain_attributes(subject), MAX_STATE_BYTES
    kept, left_out = {}, [name for name, text in now.items() if text is None]
    changed = {name: text for name, text in now.items() if text is not None and text != at_birth.get(name)}
    for name in sorted(changed, key=lambda name: len(changed[name])):
        if (room := room - len(changed[name])) >= 0:
            kept[name] = json.loads(changed[name])
        else:
            left_out.append(name)
    return {"attributes": kept, "left_out": left_out}


def restore_state(subject: object, state: Mapping[str, Any], settings: Mapping[str, Setting]) -> None:
    """An array whose shape the agent's code has changed since starts afresh.

    A save may come from anyone, so it replaces no method, and a setting only within its range.
    """
    for name, data in state["attributes"].items():
        value, fresh = _decode(data), vars(subject).get(name)
        has_grown = isinstance(fresh, np.ndarray) and fresh.size > 0 and fresh.shape != np.shape(value)
        if name.startswith("_") or callable(getattr(subject, name, None)) or has_grown:
            continue
        if name in settings and isinstance(fresh, int | float):
            settings[name].read(value)
        if isinstance(fresh, dict) and isinstance(value, dict):  # In place, a defaultdict stays one.
            dict.clear(fresh)
            dict.update(fresh, value)
        else:
            vars(subject)[name] = deque(value, fresh.maxlen) if isinstance(fresh, deque) else value
