"""What a user's agent is made of: its attributes, and those of the helper objects that it holds, at any depth."""

import copy
import dis
import inspect
import sys
from abc import ABC
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import SimpleNamespace
from typing import Any, Generic, NamedTuple

import numpy as np

from .faults import NOT_THE_USERS

_CONTAINERS = (dict, list, set, deque, np.ndarray)
MOST_HELPERS = 200  # in one container. More are a table or a replay, and no fixed part of the agent.
MOST_IN_ALL = 1000  # so that a search tree, however large, is not walked to its end
_EMPTY_BASES = (object, ABC, Generic, SimpleNamespace)


class Part(NamedTuple):
    path: str  # such as `layers[0].weights`
    name: str
    value: Any
    helpers: dict[str, object]  # those that the value is or holds, each by the first path that leads to it


@lru_cache(256)
def _is_helper_class(kind: type) -> bool:
    """Only the user's own. A library's object may keep its state where no attribute shows it."""

    def is_users(base: type) -> bool:
        file = getattr(sys.modules.get(base.__module__), "__file__", None) or ""
        is_library = base.__module__.partition(".")[0] in sys.stdlib_module_names or file.startswith(NOT_THE_USERS)
        return base.__module__ == "__main__" or not is_library

    return kind is not object and all(base in _EMPTY_BASES or is_users(base) for base in kind.__mro__)


def _helpers_in(value: Any, depth: int = 3) -> dict[str, object]:
    """By the index that leads to each, if `value` is a helper, or a container of nothing else."""
    if _is_helper_class(value.__class__):
        return {"": value}
    if not (depth and isinstance(value, dict | list | tuple) and len(value) <= MOST_HELPERS):
        return {}
    found: dict[str, object] = {}
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if not (isinstance(key, str | int | tuple) and (inner := _helpers_in(item, depth - 1))):
            return {}
        found |= {f"[{key!r}]{index}": helper for index, helper in inner.items()}
    return found if len(found) <= MOST_HELPERS else {}


def _declared(kind: type) -> dict[str, Any]:
    """The containers and helpers in a class's body, which `self.table[key] = value` changes too."""
    body = {name: value for base in reversed(kind.__mro__[:-1]) for name, value in vars(base).items()}
    return {
        name: value
        for name, value in body.items()
        if not name.startswith("__") and (isinstance(value, _CONTAINERS) or _helpers_in(value))
    }


def attributes_of(subject: object) -> dict[str, Any]:
    """Its own, in slots or not, and those that its class declares."""
    state = object.__getstate__(subject)
    own, slots = state if isinstance(state, tuple) else (state, {})
    return {**_declared(type(subject)), **slots, **(own or {})}


def parts_of(subject: object, private: bool = True) -> Iterator[Part]:
    """Outermost and public first. `private` is about the agent's own names; a helper's all count."""
    waiting, paths = deque([("", subject)]), {id(subject): ""}
    while waiting:
        lead, owner = waiting.popleft()
        for name, value in sorted(attributes_of(owner).items(), key=lambda pair: pair[0].startswith("_")):
            if isinstance(value, np.random.Generator) or (name.startswith("_") and not (private or lead)):
                continue
            helpers = _helpers_in(value) if len(paths) <= MOST_IN_ALL else {}
            for index, helper in helpers.items():
                if id(helper) not in paths:
                    paths[id(helper)] = lead + name + index
                    waiting.append((f"{paths[id(helper)]}.", helper))
            yield Part(lead + name, name, value, {paths[id(helper)]: helper for helper in helpers.values()})


def owners_in(subject: object, private: bool = True) -> dict[str, object]:
    """It and its helpers, by their paths."""
    return {path: helper for part in parts_of(subject, private) for path, helper in part.helpers.items()} | {
        "": subject
    }


@lru_cache(256)
def _reached_through_class(kind: type) -> set[str]:
    """The names that its methods spell as `Agent.name`, `cls.name` or `type(self).name`."""
    classes, names = {"cls", "__class__", *(base.__name__ for base in kind.__mro__)}, set()
    methods = (getattr(member, "__func__", member) for base in kind.__mro__ for member in vars(base).values())
    codes = [method.__code__ for method in methods if inspect.isfunction(method)]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
        for before, step in pairwise(dis.get_instructions(code)):
            if step.opname.endswith("_ATTR") and (before.opname == "CALL" or str(before.argval) in classes):
                names.add(step.argval)
    return names


def _own_declared(subject: object, copies: dict[int, Any]) -> None:
    """Give it a copy of what its class declares, or else one game would teach the next.

    What its code reaches through the class stays shared, since a copy would miss those changes.
    """
    kind: type = type(subject)
    for name, value in _declared(kind).items():
        with suppress(Exception):  # It has only slots, or the value holds something like a lock.
            if getattr(subject, name) is value and name not in _reached_through_class(kind):
                object.__setattr__(subject, name, copy.deepcopy(value, copies))


def born(kind: Any, keywords: dict[str, Any]) -> Any:
    """`kind(**keywords)`, which owns what its class declares before `__init__` can change that."""
    subject = kind.__new__(kind, **keywords)
    _own_declared(subject, {})
    subject.__init__(**keywords)
    return subject


def made_separate(subject: Any) -> Any:
    """It and its helpers then share nothing with the next agent of their classes."""
    copies: dict[int, Any] = {}
    _own_declared(subject, copies)  # First, so that the helpers met next are its own.
    for owner in owners_in(subject).values():
        _own_declared(owner, copies)
    return subject
