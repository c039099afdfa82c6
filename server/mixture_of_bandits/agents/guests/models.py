"""Users' agents as rows like those of the registry. This side runs in the engine."""

import inspect
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...errors import InputError, one_of, quoted
from ...world.observation import Observation
from ...world.senses import Kit
from ..interface import Agent, AgentError, Decision
from ..models import MODELS, Model, Setup, feature_switches
from . import calls
from .guest import Guest, Profile, code_of, profile_of
from .process import LOADING_SECONDS, GuestProcess
from .remote import Launch, RemoteAgent
from .state import NOTHING_LEARNED

IN_PLACE_TICK_COST, OWN_PROCESS_TICK_COST = 30, 120  # microseconds


@dataclass(frozen=True)
class _InPlace:
    thing: Any
    file: str

    def __call__(self, setup: Setup) -> Agent:
        return Guest(self.thing, setup.kit.feature_names, setup.settings, setup.entropy, self.file)


@dataclass(frozen=True)
class OwnProcess:
    launch: Launch
    learns: bool

    def __call__(self, setup: Setup) -> Agent:
        birth = calls.create, setup.kit.feature_names, dict(setup.settings), setup.entropy
        return RemoteAgent(self.launch, self.learns, birth)


class _Broken(Agent):
    """Stands in for a file that would not load. It gives the reason for a move, and keeps any learning safe."""

    def __init__(self, fault: str, setup: Setup) -> None:
        self._fault, self._state = fault, dict[str, Any](NOTHING_LEARNED)

    def act(self, observation: Observation) -> Decision:
        raise AgentError(self._fault)

    def export_state(self) -> dict[str, Any]:
        return self._state

    def import_state(self, state: Mapping[str, Any]) -> None:
        self._state = dict(state)


def _kit(name: str, profile: Profile) -> Kit:
    try:
        return MODELS[one_of("model", profile.model, MODELS)].kit
    except InputError as error:
        raise AgentError(f"{name}: {error}") from None


def _model(name: str, profile: Profile, make: Any) -> Model:
    kit = _kit(name, profile)
    settings = profile.settings | (feature_switches(kit) if profile.learns else {})
    summary = profile.summary or "Your own agent"
    return Model(name, name, summary, kit, make, settings, profile.learns, refits=profile.refits, own_name=name)


def model_of_object(thing: Any) -> Model:
    """A function, a class or an object, which then runs in place."""
    if not (hasattr(thing, "act") or (callable(thing) and not inspect.isclass(thing))):
        raise InputError(f"A player is a name, a file, a function, or a class with an act method; not {quoted(thing)}.")
    name = getattr(thing, "__name__", type(thing).__name__).strip("<>")
    file = Path(code.co_filename).name if (code := code_of(thing)) else name
    return _model(name, profile_of(thing), _InPlace(thing, file))._replace(
        tick_cost=IN_PLACE_TICK_COST, runs="in place"
    )


def model_of_file(launch: Launch) -> Model:
    """Runs the file once, in a process of its own, to learn what it is. One that fails gives a broken model."""
    source, name = launch.source.with_neighbours(), launch.source.path.stem
    try:
        with closing(GuestProcess(source, launch.timeout)) as process:
            profile = process.ask((calls.describe,), seconds=LOADING_SECONDS)
            trial = calls.create, 0, _kit(name, profile).feature_names, dict[str, Any](), 0
            opened = process.ask(trial, (calls.opened,), seconds=LOADING_SECONDS)
        make = OwnProcess(launch._replace(source=source.with_neighbours(opened)), profile.learns)
        return _model(name, profile, make)._replace(tick_cost=OWN_PROCESS_TICK_COST, runs="in its own process")
    except AgentError as error:
        return broken_model(name, str(error))


def broken_model(name: str, fault: str) -> Model:
    return Model(name, name, "It does not load", MODELS["mob"].kit, partial(_Broken, fault), own_name=name, fault=fault)
