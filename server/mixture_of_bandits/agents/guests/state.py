"""What a user's agent has learned, as JSON and back: its attributes that are plain data. No code travels in it."""

import base64
import json
import math
import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

import numpy as np

from ...settings import Setting
from .faults import one_line

MAX_STATE_BYTES = 150 * 1024  # so that a save stays within the limit on files
NOTHING_LEARNED: Mapping[str, Any] = {"attributes": {}, "left_out": []}
CONTAINERS = (dict, list, set, deque, np.ndarray)
_SEQUENCES: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset, "deque": deque}


class _UnsavableError(Exception):
    """It is too large, or is not plain data."""


class _Encoder:
    def __init__(self) -> None:
        self._room = MAX_STATE_BYTES

    def __call__(self, value: Any) -> Any:
        self._room -= value.nbytes if isinstance(value, np.ndarray) else len(value) if isinstance(value, bytes) else 2
        if self._room < 0:
            raise _UnsavableError
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, np.ndarray) and value.dtype.kind in "buif":
            return {"array": [value.dtype.str, list(value.shape), base64.b64encode(value.tobytes()).decode()]}
        if isinstance(value, float):  # Tagged, since a browser would turn 1.0 into 1.
            return value if math.isfinite(value) and not value.is_integer() else {"float": repr(value)}
        if isinstance(value, bytes):  # `array.tobytes()` is a common key of a table.
            return {"bytes": base64.b64encode(value).decode()}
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
    if kind == "bytes":
        return base64.b64decode(content)
    if kind == "dict":
        return {_decode(key): _decode(item) for key, item in content}
    return (
        float(content) if kind == "float" else int(content, 16) if kind == "int" else _SEQUENCES[kind](_decode(content))
    )


def attributes_of(subject: object) -> dict[str, Any]:
    """Its own, in slots or not, and the containers on its class, which `self.table[key] = value` changes too."""
    shared = {name: value for kind in reversed(type(subject).__mro__) for name, value in vars(kind).items()}
    state = object.__getstate__(subject)
    own, slots = state if isinstance(state, tuple) else (state, {})
    containers = {name: value for name, value in shared.items() if isinstance(value, CONTAINERS)}
    return {**containers, **slots, **(own or {})}


def plain_attributes(subject: object) -> dict[str, str | None]:
    """Each public attribute as JSON text, or None if it cannot be saved."""
    encoded: dict[str, str | None] = {}
    for name, value in attributes_of(subject).items():
        if not name.startswith("_") and not isinstance(value, np.random.Generator):
            encoded[name] = None
            with suppress(_UnsavableError, RecursionError):
                encoded[name] = json.dumps(_Encoder()(value))
    return encoded


def _outline(data: Any) -> int:
    """A digest of an encoded value's kind, with its shape, keys or length. Every single value has the same."""
    kind, content = next(iter(data.items())) if isinstance(data, dict) else (type(data).__name__, data)
    if kind in ("array", "dict"):
        return crc32(json.dumps([kind, content[1] if kind == "array" else [key for key, _ in content]]).encode())
    return crc32(f"{kind} {len(content)}".encode()) if isinstance(content, list) else 0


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
    began_as = {name: _outline(json.loads(text)) for name in kept if (text := at_birth.get(name))}
    return {"attributes": kept, "left_out": left_out, "began_as": began_as}


def _refilled(fresh: Any, value: Any) -> Any:
    """`value` in the containers that the agent's code makes, so that at any depth a defaultdict stays one."""
    if isinstance(fresh, dict) and isinstance(value, dict):
        make = getattr(fresh, "default_factory", None) or (lambda: None)
        items = {key: _refilled(fresh[key] if key in fresh else make(), item) for key, item in value.items()}
        fresh.clear()
        for key, item in items.items():
            fresh[key] = item
        return fresh
    if isinstance(fresh, list) and isinstance(value, list):
        return [*map(_refilled, fresh, value), *value[len(fresh) :]]
    return deque(value, fresh.maxlen) if isinstance(fresh, deque) else value


def restore_state(
    subject: object, state: Mapping[str, Any], at_birth: Mapping[str, str | None], settings: Mapping[str, Setting]
) -> None:
    """An attribute that the agent's code now begins with another kind, shape or keys starts afresh.

    A save may come from anyone, so it replaces no method, and a setting only within its range.
    """
    attributes = attributes_of(subject)
    for name, data in state["attributes"].items():
        value, fresh, began_as = _decode(data), attributes.get(name), state.get("began_as", {}).get(name)
        is_reshaped = (text := at_birth.get(name)) and _outline(json.loads(text)) not in (began_as, _outline(data))
        if name.startswith("_") or callable(getattr(subject, name, None)) or is_reshaped:
            continue
        if name in settings and isinstance(fresh, int | float):
            settings[name].read(value)
        with suppress(AttributeError):  # The code has since dropped its slot, or made it a property.
            object.__setattr__(subject, name, _refilled(fresh, value))


def learned_containers(state: Mapping[str, Any]) -> set[str]:
    """The names of the arrays and tables that have changed since the agent made them."""
    return {name for name, outline in state.get("began_as", {}).items() if outline}


def omissions(state: Mapping[str, Any]) -> str:
    """What to tell the user of a state that is not whole."""
    if not (names := state.get("left_out")):
        return ""
    limit = f"only plain data is kept, up to {MAX_STATE_BYTES // 1024} KiB"
    return one_line(f"Saves and reloads leave out {', '.join(map(str, names))}: {limit}.")
