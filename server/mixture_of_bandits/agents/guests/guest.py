"""A user's function, class or object behind the agent interface. Any mistake in it becomes an AgentError."""

import copy
import inspect
from collections.abc import Callable, Mapping
from functools import partial, wraps
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple, Self, TypeVar, cast

import numpy as np

from ...compiled.records import Floats
from ...errors import InputError
from ...settings import Setting, Values
from ...world.observation import Observation
from ..interface import Agent, AgentError, Decision, Reasons, Step, Update
from .answers import NonsenseError, decision_in, plain_update
from .faults import describe_fault, one_line
from .keywords import keywords_for, settings_of
from .parts import attributes_of, born, made_separate, owners_in, parts_of
from .state import learned_state, restore_state, snapshot

HOPELESS = 1e100  # Learning stops at values this large, before they overflow.
_LARGEST = 1e300
Method = TypeVar("Method", bound=Callable[..., Any])


class Profile(NamedTuple):
    """What can be told about a user's agent without playing it."""

    model: str  # whose moves and features it gets
    summary: str
    settings: dict[str, Setting]
    learns: bool
    refits: bool


def code_of(thing: Any) -> CodeType | None:
    """Of its `act`."""
    return getattr(getattr(thing, "act", thing), "__code__", None)


def summary_of(thing: Any) -> str:
    """The first line of its docstring."""
    return "" if isinstance(thing, partial) else one_line((thing.__doc__ or "").strip().partition("\n")[0])


def profile_of(thing: Any, default_model: object = "mob") -> Profile:
    has_keywords = inspect.isclass(thing) or not hasattr(thing, "act")
    model, summary = getattr(thing, "model", None), summary_of(thing)
    settings = settings_of(thing) if has_keywords else {}
    learns, refits = hasattr(thing, "learn"), hasattr(thing, "refit")
    return Profile(str(model if isinstance(model, str) else default_model), summary, settings, learns, refits)


def _guarded(method: Method) -> Method:
    @wraps(method)
    def call(guest: "Guest", *arguments: Any) -> Any:
        try:
            return method(guest, *arguments)
        except NonsenseError as error:
            fault, cause = one_line(f"{guest.place}: act returned {error}."), None
        except (Exception, SystemExit) as error:
            fault, cause = describe_fault(error, guest.place), error
        raise AgentError(fault.replace("<dynamic-code>", guest.file)) from cause

    return cast(Method, call)


class Guest(Agent):
    def __init__(
        self, thing: Any, feature_names: tuple[str, ...], settings: Values, entropy: int, file: str = ""
    ) -> None:
        """`file` is where `thing` was defined, which a copy that is sent to another process no longer says."""
        self.file = file
        self._thing, self._feature_names, self._entropy = thing, feature_names, entropy
        self._rng, self._given_up = np.random.default_rng(entropy), False
        self._updates: list[Update] = []
        self._settings, self._subject = settings, self._make(settings)
        self._at_birth, self._is_trained = snapshot(self._subject), False

    @property
    def place(self) -> str:
        """Where its `act` is."""
        code = code_of(self._thing)
        return f"{Path(code.co_filename).name}, line {code.co_firstlineno}" if code else type(self._thing).__name__

    @_guarded
    def _make(self, settings: Values) -> Any:
        thing = self._thing
        self._rng.bit_generator.state = np.random.PCG64(self._entropy).state
        if hasattr(thing, "act") and not inspect.isclass(thing):
            return made_separate(copy.deepcopy(thing))
        keywords = keywords_for(thing, settings, rng=self._rng, feature_names=self._feature_names)
        return made_separate(born(thing, keywords)) if inspect.isclass(thing) else partial(thing, **keywords)

    @property
    def subject(self) -> Any:
        return self._subject

    def begin_episode(self, entropy: int) -> None:
        """So that an episode's chances do not depend on what was played before it."""
        self._rng.bit_generator.state = np.random.PCG64(entropy).state

    @_guarded
    def act(self, observation: Observation) -> Decision:
        answer = getattr(self._subject, "act", self._subject)(observation)
        action, values, explored = decision_in(answer, observation.actions)
        if values is not None and not np.abs(values).max() < HOPELESS:
            values = self._tamed(values, observation)
        return Decision(action, values, explored)

    def _tamed(self, values: Floats, observation: Observation) -> Floats:
        """Divergence is a lesson and no fault. Otherwise NaN is one, unless it is on a move that is ruled out."""
        self._given_up |= not np.isnan(values).all() and any(abs(w) > HOPELESS / 1e6 for w in self.weights.values())
        if np.isnan(values[observation.allowed]).any() and not self._given_up:
            raise NonsenseError(f"NaN as the value of action {np.argmax(np.isnan(values) & observation.allowed)}")
        return np.where(np.isnan(values), -np.inf, values)

    @_guarded
    def learn(self, step: Step) -> None:
        if hasattr(self._subject, "learn") and not self._given_up:
            self._keep(self._subject.learn(step))
            self._is_trained |= step.next_observation is None

    @_guarded
    def refit(self, observation: Observation) -> bool:
        if hasattr(self._subject, "refit") and not self._given_up:
            self._keep(self._subject.refit())
        return hasattr(self._subject, "refit")

    def _keep(self, update: object) -> None:
        if isinstance(update, Update):
            self._updates = [*self._updates[-1:], update]

    @property
    @_guarded
    def updates(self) -> list[Update]:
        return [plain_update(update, len(self.weights)) for update in self._updates]

    @property
    @_guarded
    def ticks_missing(self) -> int:
        return int(getattr(self._subject, "ticks_missing", 0))

    def tune(self, settings: Values) -> None:
        """An agent made with the new settings shows which attributes they decide. It keeps all its others."""
        if keywords_for(self._thing, settings) == keywords_for(self._thing, self._settings):
            return
        chances = self._rng.bit_generator.state
        try:
            control, fresh = snapshot(self._make(self._settings)), self._make(settings)
        finally:
            self._rng.bit_generator.state = chances
        at_birth = snapshot(fresh)
        steady = {path for path in at_birth if control.get(path) == self._at_birth.get(path)}  # not left to chance
        if decided := {path for path in steady if at_birth[path] != control.get(path)}:
            owners = owners_in(self._subject)
            for part in parts_of(fresh):
                if part.path in decided and (place := part.path.rpartition(".")[0]) in owners:
                    object.__setattr__(owners[place], part.name, part.value)
        else:  # They went somewhere out of sight, so it is the learning that must move.
            self._subject, self._at_birth, state = fresh, at_birth, self.export_state()
            self.import_state(state)
        self._settings, self._at_birth = settings, at_birth

    @property
    @_guarded
    def weights(self) -> dict[str, float]:
        weights = getattr(self._subject, "weights", None)
        if isinstance(weights, np.ndarray | list) and np.shape(weights) == (len(self._feature_names),):
            weights = dict(zip(self._feature_names, weights, strict=True))
        if not isinstance(weights, Mapping) or len(weights) > 200 or any(np.ndim(one) for one in weights.values()):
            return {}
        numbers = np.nan_to_num(np.array(list(weights.values()), float), nan=_LARGEST).clip(-_LARGEST, _LARGEST)
        return dict(zip((one_line(str(name))[:60] for name in weights), numbers.tolist(), strict=True))

    def set_weights(self, weights: Mapping[str, float]) -> None:
        held = attributes_of(self._subject).get("weights")
        if weights and held is None:
            raise InputError("This agent works its weights out, so set them on game.agent in its own way.")
        if weights:
            self._subject.weights = dict(weights) if isinstance(held, Mapping) else np.array(list(weights.values()))

    @_guarded
    def export_state(self) -> dict[str, Any]:
        return learned_state(self._subject, self._at_birth, self._is_trained)

    def import_state(self, state: Mapping[str, Any]) -> None:
        try:
            restore_state(self._subject, state, self._at_birth, profile_of(self._thing).settings)
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as error:
            raise InputError(one_line(f"The agent's saved state is broken ({error!r}).")) from None

    def reasons(self, observation: Observation, values: Floats) -> Reasons | None:
        named = self.weights
        if not named or not named.keys() <= set(self._feature_names):
            return None
        weights = np.array([named.get(name, 0.0) for name in self._feature_names])
        explains = np.allclose((observation.features @ weights)[observation.allowed], values[observation.allowed], 1e-4)
        return Reasons(self._feature_names, weights, observation.features.T) if explains else None

    def twin(self) -> Self:
        try:
            return copy.deepcopy(self)
        except Exception:  # It holds something like a lock or a connection. Frozen, the same object will do.
            return copy.copy(self)
