"""What a user's agent has learned: the plain data in it and its helpers that has changed since it was made.

A save never makes an object. It only fills those that the agent's own code has just made.
"""

import json
import re
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from ...settings import Setting
from .faults import one_line
from .parts import owners_in, parts_of
from .plain import MAX_STATE_BYTES, decoded, encoded, outline

NOTHING_LEARNED: Mapping[str, Any] = {"attributes": {}, "left_out": []}
MOST_NAMED = 20
Snapshot = dict[str, str | None]  # by path: JSON text, or None for what cannot be saved
_HELPERS = '{"helpers": '


def snapshot(subject: object, private: bool = True) -> Snapshot:
    """A helper stands as its class's name; its attributes have paths of their own."""
    return {
        part.path: json.dumps({"helpers": [[path, type(helper).__name__] for path, helper in part.helpers.items()]})
        if part.helpers
        else encoded(part.value)
        for part in parts_of(subject, private)
    }


def learned_state(subject: object, at_birth: Snapshot, is_trained: bool) -> dict[str, Any]:
    """The attributes that have changed, as many as fit, and the names of those left out."""
    changed, left_out, room, kept = dict[str, str](), list[str](), MAX_STATE_BYTES, dict[str, Any]()
    unfillable: tuple[str, ...] = ()  # helpers that a new agent would not have
    for path, text in snapshot(subject, private=False).items():
        if path.startswith(unfillable) or (text and text == at_birth.get(path)):
            continue
        if text is None or any((each or "").startswith(_HELPERS) for each in (text, at_birth.get(path))):
            left_out.append(path)
            unfillable += f"{path}.", f"{path}["
        else:
            changed[path] = text
    for path in sorted(changed, key=lambda path: len(changed[path])):
        if (room := room - len(changed[path]) - 2 * len(path) * ("." in path)) >= 0:
            kept[path] = json.loads(changed[path])
        else:
            left_out.append(path)
    if is_trained and not any(map(outline, kept.values())):  # With no table or array in sight, these must be it.
        left_out += _changed_in_private(subject, at_birth)
    began_as = {path: outline(json.loads(text)) for path in kept if (text := at_birth.get(path))}
    names = dict.fromkeys(re.sub(r"\[.*\]", "", path) for path in left_out)
    return {"attributes": kept, "left_out": [*names][:MOST_NAMED], "began_as": began_as}


def _changed_in_private(subject: object, at_birth: Snapshot) -> list[str]:
    return [
        path
        for path, text in snapshot(subject).items()
        if path.startswith("_") and (text is None or text != at_birth.get(path))
    ]


class _Refill:
    """Puts values in the containers that the agent's code makes, so that at any depth a defaultdict stays one."""

    def __init__(self) -> None:
        self._made: dict[object, tuple[Any, Any]] = {}

    def __call__(self, fresh: Any, value: Any) -> Any:
        """An array or a list that was held in two places, as by a layer and its optimizer, stays one."""
        if not isinstance(fresh, list | np.ndarray):
            return self._filled(fresh, value)
        if (key := (id(fresh), encoded(value))) not in self._made:
            self._made[key] = fresh, self._filled(fresh, value)
        return self._made[key][1]

    def _filled(self, fresh: Any, value: Any) -> Any:
        if isinstance(fresh, dict) and isinstance(value, dict):
            make = getattr(fresh, "default_factory", None) or (lambda: None)
            items = {key: self(fresh[key] if key in fresh else make(), item) for key, item in value.items()}
            fresh.clear()
            for key, item in items.items():
                fresh[key] = item
            return fresh
        if isinstance(fresh, list | tuple) and type(value) is type(fresh):
            return type(value)([*map(self, fresh, value), *value[len(fresh) :]])
        return deque(value, fresh.maxlen) if isinstance(fresh, deque) else value


def restore_state(
    subject: object, state: Mapping[str, Any], at_birth: Snapshot, settings: Mapping[str, Setting]
) -> None:
    """An attribute that the agent's code now begins with another kind, shape or keys starts afresh.

    A save may come from anyone, so it replaces no method or helper, and a setting only within its range.
    """
    parts = {part.path: part for part in parts_of(subject, private=False)}
    owners, refill = owners_in(subject, private=False), _Refill()
    for path, data in state["attributes"].items():
        (place, _, name), part = path.rpartition("."), parts.get(path)
        value, fresh, began_as = decoded(data), part and part.value, state.get("began_as", {}).get(path)
        is_reshaped = (text := at_birth.get(path)) and outline(json.loads(text)) not in (began_as, outline(data))
        if place not in owners or name.startswith("__" if place else "_") or is_reshaped:
            continue
        if callable(getattr(owners[place], name, None)) or (part and part.helpers):
            continue
        if path in settings and isinstance(fresh, int | float):
            settings[path].read(value)
        with suppress(AttributeError):  # The code has since dropped its slot, or made it a property.
            object.__setattr__(owners[place], name, refill(fresh, value))


def learned_containers(state: Mapping[str, Any]) -> set[str]:
    """The names of the arrays and tables that have changed since the agent made them."""
    return {name for name, digest in state.get("began_as", {}).items() if digest}


def omissions(state: Mapping[str, Any]) -> str:
    """What to tell the user of a state that is not whole."""
    if not (names := list(map(str, state.get("left_out") or []))):
        return ""
    limit = f"only plain data is kept, up to {MAX_STATE_BYTES // 1024} KiB, in the agent or helpers that __init__ makes"
    private = ", and no name that begins with _" * any(name.startswith("_") for name in names)
    return one_line(f"Saves and reloads leave out {', '.join(names)}: {limit}{private}.")
