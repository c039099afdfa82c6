"""The keyword defaults of a user's class or function, as settings."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...errors import InputError
from ...settings import LEARNING, RULES, Setting, Values

# These mean something else in a game, an address or a save, so such a keyword keeps its default.
_TAKEN = {*RULES, "without", "model", "world", "board", "seed", "gate", "frozen", "speed", "train", "versus", "rng"}
_FAMILIAR = {
    "alpha": Setting("alpha", "number", 0, "Step size", "How far each update moves the weights", "α"),
    **{name: LEARNING[name]._replace(words=()) for name in ("gamma", "epsilon", "ridge")},
}


def _parameters(maker: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    try:
        return dict(inspect.signature(maker).parameters)
    except ValueError:  # as for a subclass of a built-in type
        return {}


def _setting_for(maker: Callable[..., Any], parameter: inspect.Parameter) -> Setting:
    name, default = parameter.name, parameter.default
    setting = Setting(name, "number", default, name.replace("_", " ").capitalize())
    if isinstance(default, bool | str):
        setting = setting._replace(kind="switch" if isinstance(default, bool) else "text")
    elif name in _FAMILIAR:
        with suppress(InputError):  # A default out of the usual range must mean something else.
            setting = _FAMILIAR[name]._replace(default=_FAMILIAR[name].read(default))
    elif parameter.annotation in (int, "int"):
        setting = setting._replace(kind="whole")
    if span := getattr(maker, "ranges", {}).get(name):
        low, high = map(float, span)
        setting = setting._replace(low=low, high=high, logarithmic=low > 0 and high / low >= 1000)
    if described := re.search(rf"^\s*{name}: *(.+)", inspect.getdoc(maker) or "", re.MULTILINE):
        setting = setting._replace(meaning=described[1].strip().rstrip("."))
    return setting._replace(default=setting.read(default))


def settings_of(maker: Callable[..., Any]) -> dict[str, Setting]:
    """`ranges = {"name": (low, high)}` bounds one, and a docstring line `name: meaning` explains it."""
    plain = (given for given in _parameters(maker).values() if isinstance(given.default, bool | int | float | str))
    offered = (given for given in plain if given.name not in _TAKEN and abs(_size(given.default)) < float("inf"))
    return {given.name: _setting_for(maker, given) for given in offered if not given.name.startswith("_")}


def _size(default: bool | int | float | str) -> float:
    return 0 if isinstance(default, str) else default


def keywords_for(maker: Callable[..., Any], settings: Values, **offered: object) -> dict[str, Any]:
    """What to call it with. Where its default is a whole number, a whole value stays one."""
    keywords: dict[str, Any] = {}
    for name, parameter in _parameters(maker).items():
        if name in offered:
            keywords[name] = offered[name]
        elif name in settings and name not in _TAKEN:
            value = settings[name]
            is_whole = type(parameter.default) is int and isinstance(value, float) and value.is_integer()
            keywords[name] = int(value) if is_whole else value
    return keywords
