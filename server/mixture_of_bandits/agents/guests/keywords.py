"""The keyword defaults of a user's class or function, as settings."""

import inspect
import math
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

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
    except (TypeError, ValueError):  # as for an object, or a subclass of a built-in type
        return {}


def _default(parameter: inspect.Parameter) -> Any:
    return parameter.default.item() if isinstance(parameter.default, np.generic) else parameter.default


def _setting_for(maker: Callable[..., Any], parameter: inspect.Parameter, familiar: Mapping[str, Setting]) -> Setting:
    name, default = parameter.name, _default(parameter)
    setting = Setting(name, "number", default, name.replace("_", " ").capitalize())
    if isinstance(default, bool | str):
        setting = setting._replace(kind="switch" if isinstance(default, bool) else "text")
    elif name in familiar:
        with suppress(InputError):  # A default out of the usual range must mean something else.
            setting = familiar[name]._replace(default=familiar[name].read(default))
    elif parameter.annotation in (int, "int"):
        setting = setting._replace(kind="whole")
    if span := getattr(maker, "ranges", {}).get(name):
        low, high = map(float, span)
        setting = setting._replace(low=low, high=high, logarithmic=low > 0 and high / low >= 1000)
    if described := re.search(rf"^\s*{name}: *(.+)", inspect.getdoc(maker) or "", re.MULTILINE):
        setting = setting._replace(meaning=described[1].strip().rstrip("."))
    return setting._replace(default=setting.read(default))


def settings_of(
    maker: Callable[..., Any], taken: Collection[str] = _TAKEN, familiar: Mapping[str, Setting] = _FAMILIAR
) -> dict[str, Setting]:
    """`ranges = {"name": (low, high)}` bounds one, and a docstring line `name: meaning` explains it."""
    settings = {}
    for name, parameter in _parameters(maker).items():
        default = _default(parameter)
        is_plain = isinstance(default, str) or (isinstance(default, int | float) and math.isfinite(default))
        if is_plain and name not in taken and not name.startswith("_"):
            settings[name] = _setting_for(maker, parameter, familiar)
    return settings


def keywords_for(maker: Callable[..., Any], settings: Values, **offered: object) -> dict[str, Any]:
    """What to call it with. Where its default is a whole number, a whole value stays one."""
    keywords: dict[str, Any] = {}
    for name, parameter in _parameters(maker).items():
        if name in offered:
            keywords[name] = offered[name]
        elif name in settings and name != "without":
            value = settings[name]
            is_whole = type(parameter.default) is int and isinstance(value, float) and value.is_integer()
            keywords[name] = int(value) if is_whole else value
    return keywords
