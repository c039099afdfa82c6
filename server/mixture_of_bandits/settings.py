"""The one table of settings. Flags, URL parameters, keywords, saves and the page's controls all come from it."""

import math
import re
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Literal, NamedTuple

from .errors import InputError, one_of, quoted, switch

DEFAULT_TIMEOUT = 10.0  # seconds, for any one call to a user's file
DEFAULT_MAX_GAMES = 256
DEFAULT_AGENT_PROCESSES = 16  # for a server's tabs

Value = bool | int | float | str
Values = Mapping[str, Value]


class Setting(NamedTuple):
    name: str
    kind: Literal["number", "whole", "switch", "names", "text"]
    default: Value
    label: str
    meaning: str = ""
    symbol: str = ""
    low: float | None = None
    high: float | None = None
    logarithmic: bool = False  # for a slider
    words: tuple[str, ...] = ()  # those that may stand for a number, or the names to choose among

    @property
    def range(self) -> str:
        """What it may be, in words."""
        if self.kind not in ("number", "whole"):
            return {"switch": "on or off", "names": "names joined by +", "text": "text"}[self.kind]
        span = "" if self.low is None else f" from {self.low:,.10g} to {self.high:,.10g}"
        return ", or ".join([f"a {'whole ' * (self.kind == 'whole')}number{span}", *self.words])

    def read(self, given: object) -> Value:
        """The value that a user means, whether it comes as text or as a Python or numpy value."""
        if self.kind == "switch":
            return switch(self.name, given)
        if self.kind == "names":
            return self._names(given)
        if isinstance(given, str) and self.kind == "text":
            return given
        if isinstance(given, str) and given.strip().lower() in self.words:
            return given.strip().lower()
        number = _number(given)
        in_range = (self.low is None or number >= self.low) and (self.high is None or number <= self.high)
        if not (math.isfinite(number) and in_range) or self.kind == "text" or (self.kind == "whole" and number % 1):
            raise InputError(f"{self.name} must be {self.range}, not {quoted(given)}.")
        return int(number) if self.kind == "whole" else number + 0.0

    def _names(self, given: object) -> str:
        if not isinstance(given, Iterable | None):
            raise InputError(f"{self.name} must be {self.range}, not {quoted(given)}.")
        text = given if isinstance(given, str) else " ".join(map(str, () if given is None else given))
        typed = re.findall(r"[^+,\s]+", text.lower())  # In a URL, + arrives as a space.
        chosen = {one_of("feature", name, self.words) for name in typed if name != "none"}
        return "+".join(name for name in self.words if name in chosen)


class UncheckedSetting(Setting):
    """One of a file that does not load. Its value waits for the code that can judge it."""

    def read(self, given: object) -> Value:
        return given if isinstance(given, str | int | float) else str(given)


def _number(given: object) -> float:
    """NaN for anything that is not one."""
    try:
        given = given.item() if hasattr(given, "item") else given
        return float(given) if isinstance(given, Real | str) and not isinstance(given, bool) else math.nan
    except (ValueError, OverflowError):
        return math.nan


def _table(*settings: Setting) -> dict[str, Setting]:
    return {setting.name: setting for setting in settings}


RULES = _table(
    Setting("noise", "number", 0.07, "Sensor noise", "How often a reading is wrong, for each cell away", "", 0, 0.2),
    Setting("stone_cost", "number", 0.5, "Stone cost", "What each crossing of a stone costs", "", 0, 5),
)
LEARNING = _table(
    Setting("gamma", "number", 0.6, "Foresight", "How much later gold counts: 0 is now only", "γ", 0, 1),
    Setting(
        "epsilon", "number", "decay", "Exploring", "The share of moves made at random", "ε", 0, 1, words=("decay",)
    ),
    Setting("ridge", "number", 1.0, "Caution", "How hard a fit pulls the weights to zero", "λ", 0.001, 100_000, True),
    Setting("tau", "number", 0.5, "Gate threshold", "The gate fires above this P(bypass)", "τ", 0, 1),
    Setting("without", "names", "", "Features", "The features that it must do without"),
)
SETTINGS = RULES | LEARNING


def read_settings(owner: str, table: Mapping[str, Setting], given: Mapping[str, object]) -> dict[str, Value]:
    """The `given` values, checked against the `table` of their owner. An unknown name is refused."""
    names, values = {name.lower(): name for name in table}, {}
    for typed, value in given.items():
        if (name := names.get(typed.strip().lower().replace("-", "_"))) is None:
            has = f"it has {', '.join(table)}" if table else "it has none"
            raise InputError(f"{owner} has no setting {quoted(typed)}; {has}.")
        values[name] = table[name].read(value)
    return values


def text_of(value: Value) -> str:
    """A value as one would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def option_text(value: Value) -> str:
    """The same, for a flag or an option, where nothing at all would not read."""
    return text_of(value) or "none"


def split_options(text: str) -> tuple[str, list[str], dict[str, str]]:
    """`name:word:setting=value` as its name, its bare words and its settings. The name may be a Windows path."""
    name, *options = re.split(r"(?<!^[A-Za-z]):|:(?![\\/])", text.strip())
    pairs = [[part.strip() for part in option.split("=", 1)] for option in options]
    settings = {pair[0].lower(): pair[1] for pair in pairs if len(pair) == 2}
    words = [pair[0].lower() for pair in pairs if len(pair) == 1]
    if len(settings) + len(words) < len(options):
        raise InputError(f"{quoted(text)} gives a setting twice.")
    return name.strip(), words, settings
