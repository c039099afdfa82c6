"""A player is a model with options, written the same everywhere: `mob`, `mob:off`, `mob_knight:gamma=0.9`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, Self

from ..errors import InputError, one_of, quoted
from ..settings import RULES, Setting, Value, Values, option_text, read_settings, split_options
from .gate import MODES
from .models import Model
from .registry import BUILT_IN

Roster = Mapping[str, Model]  # The models that a name may mean, by that name in lower case.
_GATE_LABELS = {"on": "gate on", "off": "gate off", "ban": "no leap 8"}


class Player(NamedTuple):
    model: Model
    gate: str | None = None  # one of the gate's MODES, if the player names one
    options: Values = {}  # noqa: RUF012  The settings that it names.

    @property
    def name(self) -> str:
        options = (f"{name}={option_text(value)}" for name, value in self.options.items())
        return ":".join(filter(None, [self.model.name, self.gate, *options]))

    @property
    def label(self) -> str:
        remarks = [_GATE_LABELS[self.gate]] if self.gate and self.gate != self.model.gate else []
        for name, value in self.options.items():
            remarks.append(f"{self.model.settings[name].symbol or name} {option_text(value)}")
        return f"{self.model.label} ({', '.join(remarks)})" if remarks else self.model.label

    @property
    def settings(self) -> dict[str, Value]:
        """A value for each of the model's settings."""
        return {name: self.options.get(name, setting.default) for name, setting in self.model.settings.items()}

    @property
    def tuned_settings(self) -> dict[str, Value]:
        """Those that differ from the model's defaults."""
        return {name: value for name, value in self.options.items() if value != self.model.settings[name].default}

    @property
    def open_settings(self) -> dict[str, Setting]:
        """Those that it does not name."""
        return {name: setting for name, setting in self.model.settings.items() if name not in self.options}

    def tuned(self, settings: Mapping[str, object]) -> Self:
        """This player with more options. One that it does not have is refused."""
        if rule := next((name for name in settings if name in RULES), None):
            raise InputError(f"{rule} is a rule, the same for every player, so give it apart from the player.")
        model = self.model.admitting(settings)
        return self._replace(
            model=model, options={**self.options, **read_settings(model.name, model.settings, settings)}
        )

    def carried_to(self, model: Model) -> "Player":
        """Another model, with those of this player's choices that it can take."""
        player = Player(model, self.gate if model.gate else None)
        for name, value in self.tuned_settings.items():
            with suppress(InputError):
                player = player.tuned({name: value})
        return player

    def gated(self, mode: str | None) -> Self:
        if mode is not None and self.model.gate is None:
            raise InputError(f"{quoted(f'{self.model.name}:{mode}')} is no player: {self.model.name} has no gate.")
        return self._replace(gate=mode)


def with_options(model: Model, words: list[str], settings: Mapping[str, str]) -> Player:
    if len(words) > 1:
        raise InputError(f"A player takes one of :on, :off and :ban, and settings as :name=value; not {quoted(words)}.")
    return Player(model).gated(one_of("gate option", words[0], MODES) if words else None).tuned(settings)


def player_named(text: str, roster: Roster = BUILT_IN, what: str = "model") -> Player:
    """It only looks names up, so it is safe for text from a URL, a save or a message."""
    if not isinstance(text, str):
        raise InputError(f"Expected the name of a {what}, not {quoted(text)}.")
    name, words, settings = split_options(text)
    return with_options(roster[one_of(what, name, roster)], words, settings)
