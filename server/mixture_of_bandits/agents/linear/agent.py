"""Linear Q: Q(s, a) = w · φ(s, a), one weight vector for all moves."""

import copy
from functools import cache
from typing import Annotated, Self

import numpy as np

from ...compiled.jit import kernel, thin_kernel
from ...compiled.records import Floats, Ints, Record
from ...settings import Values
from ...world.board import MAX_TICKS, TICK_COST
from ...world.features import FEATURES, PATH_GOLD, PATH_STONE
from ...world.moves import MOVE_COUNT
from ...world.observation import Observation
from ...world.senses import Kit, Senses
from ..compiled import FittedAgent, Kernels, Schedule
from ..interface import Reasons, Update
from .fqi import MAX_SWEEPS, TOLERANCE, fit_q
from .replay import Replay, best_next_value, new_replay, store_next_state


class LinearQ(Record):
    """Arrays have a slot for each of the model's features."""

    slots: int
    features: Annotated[Ints, len(FEATURES)]  # each slot's row in the table of features
    weights: Annotated[Floats, len(FEATURES)]
    gamma: float
    ridges: Annotated[Floats, len(FEATURES)]  # infinite for a feature that it must do without
    schedule: Schedule
    sweeps: Annotated[Floats, 1 + MAX_SWEEPS, len(FEATURES)]  # the weights through the latest fit
    sweeps_taken: int
    fitted_ticks: int  # the schedule's count at that fit
    fitted_gamma: float
    is_twin: bool  # and so has no replay to fit on


@kernel
def _weight(q: LinearQ, slot: int) -> float:
    """A feature that is switched off keeps its weight until the next fit, but does not use it."""
    return q.weights[slot] if q.ridges[slot] < np.inf else 0.0


@kernel
def _value(q: LinearQ, senses: Senses, values: Floats) -> None:
    values[:] = 0.0
    for slot in range(q.slots):
        weight, feature = _weight(q, slot), senses.features.values[q.features[slot]]
        for action in range(MOVE_COUNT):
            values[action] += weight * feature[action]


@kernel
def _note(q: LinearQ, replay: Replay, senses: Senses, action: int) -> None:
    column, features = np.uint64(q.schedule.ticks % len(replay.rewards)), senses.features.values
    for slot in range(q.slots):
        replay.taken[slot, column] = features[q.features[slot], action]
    stones = senses.belief.stone_cost * features[PATH_STONE, action]
    replay.rewards[column] = features[PATH_GOLD, action] - stones - TICK_COST


@thin_kernel
def _store(q: LinearQ, replay: Replay, senses: Senses, reward: float, over: bool) -> None:
    """r̃ is the reward, steadied by the expectation that `_note` left."""
    column = np.uint64(q.schedule.ticks % len(replay.rewards))
    replay.rewards[column] = (reward + replay.rewards[column]) / 2
    store_next_state(replay, column, q.features, senses, not over)
    q.schedule.ticks += 1


@thin_kernel
def _fit(q: LinearQ, replay: Replay, senses: Senses, over: bool) -> None:
    if q.is_twin or q.schedule.ticks < max(q.schedule.ticks_to_fit, 1):
        return
    for slot in range(q.slots):
        q.sweeps[0, slot] = _weight(q, slot)
    q.sweeps_taken = fit_q(replay, min(q.schedule.ticks, len(replay.rewards)), q.gamma, q.ridges, q.sweeps, TOLERANCE)
    q.fitted_ticks, q.fitted_gamma = q.schedule.ticks, q.gamma
    for slot in range(q.slots):
        q.weights[slot] = q.sweeps[q.sweeps_taken, slot]


@cache
def _scrap_replay(kit: Kit) -> Replay:
    """For twins, which never fit, so nothing reads what they write."""
    return new_replay(kit, capacity=1)


class LinearAgent(FittedAgent):
    kernels = Kernels(_value, _note, _store, _fit)
    mind: LinearQ
    memory: Replay

    def __init__(self, kit: Kit, settings: Values) -> None:
        self._kit, self.weight_names = kit, kit.feature_names
        self.mind, self.memory = LinearQ.zeroed(), new_replay(kit)
        self.mind.slots = len(kit.features)
        self.mind.features[: self.mind.slots] = kit.features
        self.tune(settings)

    @property
    def weight_vector(self) -> Floats:
        return self.mind.weights[: self.mind.slots]

    @property
    def schedule(self) -> Schedule:
        return self.mind.schedule

    def tune(self, settings: Values) -> None:
        dropped = np.isin(self.weight_names, str(settings["without"]).split("+"))
        self._in_use = 1.0 - dropped
        self.mind.gamma = float(settings["gamma"])
        self.mind.ridges[: self.mind.slots] = np.where(dropped, np.inf, float(settings["ridge"]))

    def _weights_in_use(self) -> Floats:
        return self.mind.weights[: len(self._in_use)] * self._in_use + 0.0

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.weight_names, self._weights_in_use().tolist(), strict=True))

    @property
    def updates(self) -> list[Update]:
        """The best paid of the last moves in the latest fit, as its last sweep saw it."""
        q, replay = self.mind, self.memory
        capacity = len(replay.rewards)
        ticks = np.arange(max(q.fitted_ticks - MAX_TICKS, q.schedule.ticks - capacity, 0), q.fitted_ticks)
        if q.is_twin or not len(ticks):
            return []
        column = ticks[replay.rewards[ticks % capacity].argmax()] % capacity
        sweeps = q.sweeps[: q.sweeps_taken + 1, : q.slots].copy()
        before, after = (sweeps[-2:] @ replay.taken[:, column]).tolist()
        best_next = best_next_value(replay, column, sweeps[-2])
        sums = float(replay.rewards[column]), q.fitted_gamma, best_next, before
        return [Update(*sums, sweeps, value_after=after, reward_name="steadied reward")]

    def reasons(self, observation: Observation, values: Floats) -> Reasons:
        return Reasons(self.weight_names, self._weights_in_use(), observation.features.T)

    def twin(self) -> Self:
        twin = copy.copy(self)
        twin.mind, twin.memory = self.mind.clone(), _scrap_replay(self._kit)
        twin.mind.is_twin = True
        return twin
