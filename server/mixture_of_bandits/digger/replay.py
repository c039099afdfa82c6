"""The newest transitions (s, a, r̃, s′), laid out for the fit: one transition per column."""

import math
import mmap
from typing import Annotated, Any, NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Ints, Record, Singles
from .board import STONE_COST, TICK_COST
from .features import FEATURES, PATH_GOLD, PATH_STONE
from .models import Model
from .options import Options
from .planner import Planner

CAPACITY = 4000


class Replay(NamedTuple):
    taken: Floats  # [slot, transition]: φ(s, a)
    rewards: Floats  # [transition]: r̃
    next_by_move: Singles  # [action, move slot, transition]: the features of s′ that depend on the move
    next_shared: Singles  # [shared slot, transition]: those that do not; zero after an episode's last tick
    next_allowed: Bytes  # [action, transition]; all zero after an episode's last tick
    move_slots: Ints  # where each kind sits among the model's weights
    shared_slots: Ints


class Recorder(Record):
    """The replay's position, and the last move, which waits here until its next state is known."""

    total: int  # transitions ever stored
    waiting: bool
    taken: Annotated[Floats, len(FEATURES)]
    reward: float


def _untouched_zeros(shape: tuple[int, ...], dtype: type) -> np.typing.NDArray[Any]:
    """Mapped, not allocated, so that the memory goes back to the system when its game ends."""
    return np.frombuffer(mmap.mmap(-1, math.prod(shape) * np.dtype(dtype).itemsize), dtype).reshape(shape)


def new_replay(model: Model, capacity: int = CAPACITY) -> Replay:
    per_move = np.array([FEATURES[feature].per_move for feature in model.features])
    move_slots, shared_slots = np.flatnonzero(per_move), np.flatnonzero(~per_move)
    return Replay(
        taken=_untouched_zeros((len(model.features), capacity), np.float64),
        rewards=np.zeros(capacity),
        next_by_move=_untouched_zeros((len(model.moves), len(move_slots), capacity), np.float32),
        next_shared=np.zeros((len(shared_slots), capacity), np.float32),
        next_allowed=_untouched_zeros((len(model.moves), capacity), np.uint8),
        move_slots=move_slots,
        shared_slots=shared_slots,
    )


@kernel
def note_move(recorder: Recorder, planner: Planner, action: int, reward: float) -> None:
    """Hold a move until `store`. r̃ is the reward, steadied by its expectation under the belief."""
    values = planner.table.values
    for slot in range(planner.feature_count):
        recorder.taken[slot] = values[planner.features[slot], action]
    expected = values[PATH_GOLD, action] - STONE_COST * values[PATH_STONE, action] - TICK_COST
    recorder.reward = (reward + expected) / 2
    recorder.waiting = True


@kernel
def store(replay: Replay, recorder: Recorder, planner: Planner, options: Options, goes_on: bool) -> None:
    """Complete the waiting move with the state that `options` describes, or with the end of its episode."""
    column, values = np.uint64(recorder.total % len(replay.rewards)), planner.table.values
    recorder.total += 1
    recorder.waiting = False
    replay.rewards[column] = recorder.reward
    for slot in range(planner.feature_count):
        replay.taken[slot, column] = recorder.taken[slot]
    for row in range(len(replay.shared_slots)):
        replay.next_shared[row, column] = values[planner.features[replay.shared_slots[row]], 0] * goes_on
    for row in range(len(replay.move_slots)):
        feature = values[planner.features[replay.move_slots[row]]]
        for action in range(options.count):
            replay.next_by_move[action, row, column] = feature[action]
    for action in range(options.count):
        replay.next_allowed[action, column] = options.allowed[action] & goes_on
