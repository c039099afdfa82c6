"""Agents whose thinking is compiled, so that the engine can fuse it with the rules into one loop."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..compiled.jit import kernel, with_fixed_types
from ..compiled.records import Boxed, Floats, Record
from ..world.belief import rebuild_sums
from ..world.moves import MOVE_COUNT
from ..world.observation import Observation
from ..world.senses import Senses
from .interface import Agent, Decision, Step

TICKS_AFTER_LOADING = 1500  # Refitting on fewer would forget most of what a save had learned.


@kernel
def _note_nothing(mind: Any, memory: Any, senses: Senses, action: int) -> None:
    pass


@kernel
def _store_nothing(mind: Any, memory: Any, senses: Senses, reward: float, over: bool) -> None:
    pass


@kernel
def _fit_nothing(mind: Any, memory: Any, senses: Senses, over: bool) -> None:
    pass


class Kernels(NamedTuple):
    """An agent as compiled functions. Its `mind` is the record that it acts by, and `memory` what it learns from."""

    value: Callable[[Any, Senses, Floats], None]  # fill in a value for every action
    note: Callable[[Any, Any, Senses, int], None] = _note_nothing  # the action is about to be taken
    store: Callable[[Any, Any, Senses, float, bool], None] = _store_nothing  # its reward, and whether it was the last
    fit: Callable[[Any, Any, Senses, bool], None] = _fit_nothing  # learn; and whether the episode is over


@cache
def _for_python(kernels: Kernels) -> tuple[Callable[..., None], Callable[..., None], Callable[..., None]]:
    value, note, store, fit = kernels

    @kernel
    def act(mind: Boxed, senses: Boxed, values: Floats) -> None:
        rebuild_sums(senses[0].belief)
        value(mind[0], senses[0], values)

    @kernel
    def remember(mind: Boxed, memory: Any, before: Boxed, action: int, reward: float, after: Boxed, over: bool) -> None:
        note(mind[0], memory, before[0], action)
        store(mind[0], memory, after[0], reward, over)

    @kernel
    def learn(mind: Boxed, memory: Any, senses: Boxed, over: bool) -> None:
        fit(mind[0], memory, senses[0], over)

    return with_fixed_types(act), with_fixed_types(remember), with_fixed_types(learn)


class _Scratch(threading.local):
    """Used again at every tick, it stays in the processor's cache."""

    def __init__(self) -> None:
        self.places = [(senses, senses.memory) for senses in (Senses.zeroed(), Senses.zeroed())]


_scratch = _Scratch()


def senses_of(observation: Observation, place: int = 0) -> Senses:
    """Good until this thread next asks for that place. Its sums are not yet filled in."""
    (senses, memory), content = _scratch.places[place], bytes(observation)
    memory[: len(content)] = content
    return senses


class Schedule(Record):
    ticks: int  # learned from, ever
    ticks_to_fit: int  # the weights stay as they are until there have been this many


class CompiledAgent(Agent):
    """Runs its `kernels` one tick at a time. The engine's fused loop gives the same run from the same kernels."""

    kernels: ClassVar[Kernels]
    mind: Record
    memory: Any = None

    def act(self, observation: Observation) -> Decision:
        values = np.zeros(MOVE_COUNT)
        _for_python(self.kernels)[0](self.mind.boxed, senses_of(observation).boxed, values)
        return Decision(values=values[: observation.actions])

    def learn(self, step: Step) -> None:
        remember = _for_python(self.kernels)[1]
        after, over = step.next_observation or step.final_observation, step.next_observation is None
        before, senses = senses_of(step.observation).boxed, senses_of(after or step.observation, 1).boxed
        remember(self.mind.boxed, self.memory, before, int(step.action), float(step.reward), senses, over)
        if over:
            self.fit(after or step.observation, over)

    def fit(self, observation: Observation, over: bool) -> None:
        _for_python(self.kernels)[2](self.mind.boxed, self.memory, senses_of(observation).boxed, over)


class FittedAgent(CompiledAgent):
    """One that refits a vector of weights after each episode."""

    weight_names: tuple[str, ...]

    @property
    @abstractmethod
    def weight_vector(self) -> Floats:
        """Live."""

    @property
    @abstractmethod
    def schedule(self) -> Schedule: ...

    def refit(self, observation: Observation) -> bool:
        self.fit(observation, over=False)
        return True

    @property
    def ticks_missing(self) -> int:
        schedule = self.schedule
        return max(0, max(schedule.ticks_to_fit, 1) - schedule.ticks)

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.weight_names, self.weight_vector.tolist(), strict=True))

    def set_weights(self, weights: Mapping[str, float]) -> None:
        self.weight_vector[:] = [weights[name] for name in self.weight_names]
        if any(weights.values()):
            self.schedule.ticks_to_fit = self.schedule.ticks + TICKS_AFTER_LOADING
