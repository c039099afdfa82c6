"""A base for public objects that hold compiled state: they take turns between threads, copy, and catch typos."""

import copy
from collections.abc import Callable
from difflib import get_close_matches
from functools import wraps
from threading import RLock
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from .errors import InputError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Owner = TypeVar("Owner", bound="Guarded")


class UnsettableError(InputError, AttributeError):
    """An assignment to an attribute that is misspelt or read-only."""


class Guarded:
    """Its public attributes are its properties. Every copy of one is deep."""

    _lock: RLock

    def __new__(cls, *_: Any, **__: Any) -> Self:
        guarded = super().__new__(cls)
        guarded._lock = RLock()
        return guarded

    def __setattr__(self, name: str, value: object) -> None:
        if name.startswith("_"):
            return object.__setattr__(self, name, value)
        if getattr(getattr(type(self), name, None), "fset", None) is None:
            known = [name for name in dir(self) if not name.startswith("_")]
            guesses = "".join(f" Did you mean {guess}?" for guess in get_close_matches(name, known, 1))
            problem = "it is read-only." if name in known else f"there is no such attribute.{guesses}"
            raise UnsettableError(f"Cannot set {type(self).__name__}.{name}: {problem}")
        with self._lock:
            return object.__setattr__(self, name, value)

    @property
    def held(self) -> RLock:
        """`with` it, no other thread can change this object."""
        return self._lock

    def __getstate__(self) -> dict[str, Any]:
        """Copied under the lock, so that no other thread's move is half in it."""
        with self._lock:
            return copy.deepcopy({name: value for name, value in vars(self).items() if name != "_lock"})

    def __deepcopy__(self, _: object) -> Self:
        return copy.copy(self)


def locked(method: Callable[Concatenate[Owner, Arguments], Result]) -> Callable[Concatenate[Owner, Arguments], Result]:
    @wraps(method)
    def take_turn(self: Owner, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with self._lock:
            return method(self, *arguments, **keywords)

    return take_turn
