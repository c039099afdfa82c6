"""Plain data as JSON and back: numbers, text, arrays, and containers of those. No code travels in it."""

import base64
import json
import math
import re
from collections import deque
from typing import Any
from zlib import crc32

import numpy as np

MAX_STATE_BYTES = 150 * 1024  # so that a save stays within the limit on files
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


def encoded(value: Any) -> str | None:
    """As JSON text, or None if it cannot be saved."""
    try:
        return json.dumps(_Encoder()(value))
    except (_UnsavableError, RecursionError):
        return None


def decoded(data: Any) -> Any:
    if isinstance(data, list):
        return [decoded(item) for item in data]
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
        return {decoded(key): decoded(item) for key, item in content}
    return (
        float(content) if kind == "float" else int(content, 16) if kind == "int" else _SEQUENCES[kind](decoded(content))
    )


def outline(data: Any) -> int:
    """A digest of an encoded value's kind, with its shape, keys or length. Every single value has the same."""
    kind, content = next(iter(data.items())) if isinstance(data, dict) else (type(data).__name__, data)
    if kind in ("array", "dict"):
        return crc32(json.dumps([kind, content[1] if kind == "array" else [key for key, _ in content]]).encode())
    return crc32(f"{kind} {len(content)}".encode()) if isinstance(content, list) else 0
