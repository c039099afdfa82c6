"""Scout as an agent: its search values the moves, and hindsight teaches its neighbour model."""

import threading
from collections.abc import Mapping

import numpy as np

from ...compiled.jit import kernel, thin_kernel
from ...compiled.records import Boxed, Floats, Record
from ...world.board import MAX_TICKS, SIZE
from ...world.observation import Observation
from ...world.senses import Senses
from ..compiled import FittedAgent, Kernels, Schedule, senses_of
from ..interface import Reasons
from .hindsight import Hindsight, fit_guesses, note_guesses, start_from
from .pooling import WEIGHT_NAMES, Pool, pool_belief
from .search import TERMS, Scout, new_scout, value_plans

_TERM_NAMES = tuple(term.name for term in TERMS)


class ScoutMind(Record):
    scout: Scout
    hindsight: Hindsight
    schedule: Schedule


@thin_kernel
def _value(mind: ScoutMind, senses: Senses, values: Floats) -> None:
    value_plans(mind.scout, senses, values)


@thin_kernel
def _note(mind: ScoutMind, memory: None, senses: Senses, action: int) -> None:
    note_guesses(mind.hindsight, mind.scout.pool, senses.belief)
    mind.schedule.ticks += 1


@thin_kernel
def _fit(mind: ScoutMind, memory: None, senses: Senses, over: bool) -> None:
    cleared = over and senses.belief.tick < MAX_TICKS  # Only the last gold ends an episode early.
    fit_guesses(mind.hindsight, senses.belief, cleared)
    if mind.schedule.ticks >= max(mind.schedule.ticks_to_fit, 1):
        for row in range(len(mind.hindsight.weights)):
            mind.scout.pool.weights[row] = mind.hindsight.weights[row]


@kernel
def _pool(pool: Boxed, senses: Boxed) -> None:
    pool_belief(pool[0], senses[0].belief)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.pool = Pool.zeroed()


_scratch = _Scratch()


class ScoutAgent(FittedAgent):
    kernels, weight_names = Kernels(_value, _note, fit=_fit), WEIGHT_NAMES
    mind: ScoutMind

    def __init__(self) -> None:
        self.mind = ScoutMind.zeroed()
        self.mind.scout = new_scout()
        start_from(self.mind.hindsight, self.weight_vector)

    @property
    def weight_vector(self) -> Floats:
        return self.mind.scout.pool.weights

    @property
    def schedule(self) -> Schedule:
        return self.mind.schedule

    def set_weights(self, weights: Mapping[str, float]) -> None:
        super().set_weights(weights)
        start_from(self.mind.hindsight, self.weight_vector)

    def interrupt(self) -> None:
        """It must not judge its guesses about one board by what it finds on another."""
        self.mind.hindsight.count = 0

    def reasons(self, observation: Observation, values: Floats) -> Reasons:
        scout = self.mind.scout
        return Reasons(
            _TERM_NAMES, scout.term_prices.copy(), scout.terms.copy(), scout.routes[:, 1 : scout.route_steps].copy()
        )

    def gold_belief(self, observation: Observation) -> Floats:
        pool = _scratch.pool
        pool.weights[:] = self.weight_vector
        _pool(pool.boxed, senses_of(observation).boxed)
        return np.frombuffer(pool.gold.tobytes()).reshape(SIZE, SIZE)
