"""The side of a game that a user sets: its rules, its player's settings, the gate, and whether it is frozen."""

from abc import abstractmethod
from collections.abc import Mapping

from ..agents.gate import ABSENT, MODES
from ..agents.models import Model
from ..agents.players import Player
from ..errors import switch
from ..guarded import Guarded, locked
from ..settings import RULES, Value, Values, read_settings, text_of
from ..world.belief import set_rules
from ..world.senses import lens_for
from .choice import DECAY
from .driver import Driver
from .run import note_gate_dates

_ENGINE_SETTINGS = ("epsilon", "tau")  # They change which move is taken, not what is learned from it.


class Tunable(Guarded):
    """Every setting is an attribute."""

    _player: Player
    _rules: Values
    _driver: Driver

    @abstractmethod
    def restart_episode(self) -> None: ...

    def __getattr__(self, name: str) -> Value:
        if not name.startswith("_") and name in self.settings:
            return self.settings[name]
        raise AttributeError(f"Game has no attribute {name!r}.", name=name, obj=self)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_") and not hasattr(type(self), name) and name in self.settings:
            return self.tune(**{name: value})
        return super().__setattr__(name, value)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.settings]

    @property
    def player(self) -> Player:
        return self._player

    @property
    def model(self) -> Model:
        return self._player.model

    @property
    def rules(self) -> dict[str, Value]:
        return dict(self._rules)

    @property
    def tuned_rules(self) -> dict[str, Value]:
        """Those that differ from their defaults."""
        return {name: value for name, value in self._rules.items() if value != RULES[name].default}

    @property
    def settings(self) -> dict[str, Value]:
        """The rules, and every setting of the player."""
        return {**self._rules, **self._player.settings}

    @property
    def gate(self) -> bool:
        return self.gate_mode in ("on", "ban")

    @gate.setter
    def gate(self, choice: bool | str | None) -> None:
        mode = None if choice is None else "ban" if str(choice) == "ban" else text_of(switch("gate", choice))
        self._player = self._player.gated(mode)
        self._driver.run.gate.mode = ABSENT if self.gate_mode is None else MODES.index(self.gate_mode)
        note_gate_dates(self._driver.run)

    @property
    def gate_mode(self) -> str | None:
        """on, off or ban; None if the player has no gate."""
        return self._player.gate or self.model.gate

    @property
    def frozen(self) -> bool:
        return self._driver.run.frozen

    @frozen.setter
    def frozen(self, frozen: bool) -> None:
        self._driver.run.frozen = switch("frozen", frozen)
        if self.frozen:
            self._driver.agent.interrupt()

    def _tuned(self, settings: Mapping[str, object]) -> tuple[Player, Values]:
        values = read_settings(self.model.name, {**RULES, **self.model.admitting(settings).settings}, settings)
        rules = {name: values.pop(name, value) for name, value in self._rules.items()}
        player = self._player.tuned(values)
        return player._replace(options=player.tuned_settings), rules  # A default is not worth naming.

    def _apply_settings(self) -> None:
        run, settings = self._driver.run, self.settings
        epsilon = settings["epsilon"] if self.model.engine_explores else 0.0
        run.epsilon, run.gate.threshold = DECAY if epsilon == "decay" else float(epsilon), float(settings.get("tau", 0))
        set_rules(self._driver.belief, float(settings["noise"]), float(settings["stone_cost"]))
        self._driver.lens = lens_for(self.model.kit, str(settings.get("without", "")))

    @locked
    def tune(self, /, **settings: object) -> None:
        """Change settings. A learner that can refit does so at once; new rules restart the episode."""
        before, (player, rules) = self.settings, self._tuned(settings)
        if player.settings != self._player.settings:
            self._driver.agent.tune(player.settings)
        self._player, self._rules = player, rules
        self._apply_settings()
        changed = {name for name, value in self.settings.items() if value != before.get(name)}
        if changed - {*RULES, *_ENGINE_SETTINGS}:
            if not self.frozen:
                self._driver.agent.refit(self._driver.observe())
            self._driver.revalue()
        if changed & RULES.keys():
            self.restart_episode()
