"""An agent file behind the agent interface. Its process is sent observations, and never the board or the seed."""

import copy
import weakref
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from threading import RLock
from typing import Any, NamedTuple, Self

import numpy as np

from ...compiled.records import Floats
from ...settings import Values
from ...world.observation import Lens, Observation
from ..interface import Agent, AgentError, Decision, Reasons, Step, Update
from . import calls
from .process import LOADING_SECONDS, Call, GuestProcess
from .source import Source
from .state import NOTHING_LEARNED

_NUMBERS = count()


class Launch(NamedTuple):
    source: Source
    timeout: float
    start: Callable[[Source, float], GuestProcess] = GuestProcess  # A server's own counts its processes.


class _Line:
    """One process, shared by an agent and its twins. Calls that need no answer wait to travel with the next."""

    def __init__(self, launch: Launch) -> None:
        self.launch, self.lock = launch, RLock()
        self.process: GuestProcess | None = None
        self._waiting: deque[Call] = deque()
        self._shown: Observation | None = None
        self._lens: Lens | None = None

    def post(self, *call: Any) -> None:
        self._waiting.append(call)

    def show(self, observation: Observation) -> None:
        if observation.lens is not self._lens:
            self._lens = observation.lens
            self.post(calls.use_lens, self._lens)
        if observation is not self._shown:
            self._shown = observation
            self.post(calls.show, bytes(observation), observation.training)

    def ask(self, *call: Any) -> Any:
        with self.lock:
            seconds = None if self.process else LOADING_SECONDS  # Making the agent is part of loading.
            self.process = self.process or self.launch.start(self.launch.source, self.launch.timeout)
            waiting = [self._waiting.popleft() for _ in range(len(self._waiting))]
            try:
                if seconds:
                    self.process.ask(waiting.pop(0), seconds=seconds)
                return self.process.ask(*waiting, call)
            except AgentError:
                self._shown = self._lens = None  # The calls after the one that failed were never made.
                raise


class RemoteAgent(Agent):
    """Its process starts when it is first needed. If that dies, what it last told of its learning can still be read."""

    def __init__(self, launch: Launch, learns: bool, birth: Call) -> None:
        self._line, self._learns, self._number = _Line(launch), learns, next(_NUMBERS)
        self._last_told: dict[str, Any] = {}
        self._line.post(birth[0], self._number, *birth[1:])

    def __reduce__(self) -> tuple[Any, ...]:
        return RemoteAgent, (self._line.launch, self._learns, (calls.unpack, self._line.ask(calls.pack, self._number)))

    def _told(self, name: str, otherwise: Any) -> Any:
        with suppress(AgentError):
            self._last_told[name] = self._line.ask(calls.attribute, self._number, name)
        return self._last_told.get(name, otherwise)

    def _on(self, observation: Observation, *call: Any) -> Any:
        with self._line.lock:
            self._line.show(observation)
            return self._line.ask(call[0], self._number, *call[1:])

    def begin_episode(self, entropy: int) -> None:
        self._line.post(calls.begin_episode, self._number, entropy)

    def act(self, observation: Observation) -> Decision:
        action, values, explored = self._on(observation, calls.act)
        return Decision(action, None if values is None else np.frombuffer(values), explored)

    def learn(self, step: Step) -> None:
        if not self._learns:
            return
        line, over = self._line, step.next_observation is None
        with line.lock:
            line.show(step.observation)
            line.show(step.next_observation or step.final_observation or step.observation)
            (line.ask if over else line.post)(calls.learn, self._number, step.action, step.reward, over)

    def refit(self, observation: Observation) -> bool:
        return bool(self._on(observation, calls.on_observation, "refit"))

    def reasons(self, observation: Observation, values: Floats) -> Reasons | None:
        reasons: Reasons | None = self._on(observation, calls.on_observation, "reasons", values)
        return reasons

    def tune(self, settings: Values) -> None:
        self._line.ask(calls.attribute, self._number, "tune", dict(settings))

    @property
    def weights(self) -> dict[str, float]:
        return dict(self._told("weights", {}))

    @property
    def updates(self) -> list[Update]:
        return list(self._told("updates", []))

    def set_weights(self, weights: Mapping[str, float]) -> None:
        self._line.ask(calls.attribute, self._number, "set_weights", dict(weights))

    def export_state(self) -> dict[str, Any]:
        return dict(self._told("export_state", NOTHING_LEARNED))

    def import_state(self, state: Mapping[str, Any]) -> None:
        self._last_told["export_state"] = state
        self._line.post(calls.attribute, self._number, "import_state", dict(state))

    def twin(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _number=next(_NUMBERS), _last_told=copy.copy(self._last_told))
        self._line.post(calls.copy_of, twin._number, self._number)
        weakref.finalize(twin, self._line.post, calls.drop, twin._number)
        return twin

    def close(self) -> None:
        if process := self._line.process:
            process.close()
