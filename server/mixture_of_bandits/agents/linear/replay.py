"""The newest transitions (s, a, r̃, s′), laid out for the fit: one transition per column."""

import math
import mmap
from typing import Any, NamedTuple

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Bytes, Floats, Ints, Singles
from ...world.features import FEATURES
from ...world.senses import Kit, Senses

CAPACITY = 4000


class Replay(NamedTuple):
    taken: Floats  # [slot, transition]: φ(s, a)
    rewards: Floats  # [transition]: r̃
    next_by_move: Singles  # [action, move slot, transition]: the features of s′ that depend on the move
    next_shared: Singles  # [shared slot, transition]: those that do not; zero after an episode's last tick
    next_allowed: Bytes  # [action, transition]; all zero after an episode's last tick
    move_slots: Ints  # where each kind sits among the model's weights
    shared_slots: Ints


def _untouched_zeros(shape: tuple[int, ...], dtype: type) -> np.typing.NDArray[Any]:
    """Mapped, not allocated, so that the memory goes back to the system when its game ends."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype).reshape(shape)  # A fork shares none.


def new_replay(kit: Kit, capacity: int = CAPACITY) -> Replay:
    per_move = np.array([FEATURES[feature].per_move for feature in kit.features])
    move_slots, shared_slots = np.flatnonzero(per_move), np.flatnonzero(~per_move)
    return Replay(
        taken=_untouched_zeros((len(kit.features), capacity), np.float64),
        rewards=np.zeros(capacity),
        next_by_move=_untouched_zeros((len(kit.moves), len(move_slots), capacity), np.float32),
        next_shared=np.zeros((len(shared_slots), capacity), np.float32),
        next_allowed=_untouched_zeros((len(kit.moves), capacity), np.uint8),
        move_slots=move_slots,
        shared_slots=shared_slots,
    )


@kernel
def store_next_state(replay: Replay, column: np.uint64, features: Ints, senses: Senses, goes_on: bool) -> None:
    """`features` gives each slot's row in the table of features."""
    values, options = senses.features.values, senses.options
    for row in range(len(replay.shared_slots)):
        replay.next_shared[row, column] = values[features[replay.shared_slots[row]], 0] * goes_on
    for row in range(len(replay.move_slots)):
        feature = values[features[replay.move_slots[row]]]
        for action in range(options.count):
            replay.next_by_move[action, row, column] = feature[action]
    for action in range(options.count):
        replay.next_allowed[action, column] = options.allowed[action] & goes_on


def best_next_value(replay: Replay, column: int, weights: Floats) -> float:
    """max Q(s′, a′) for one transition, or 0 after an episode's last tick."""
    by_move = replay.next_by_move[replay.next_allowed[:, column] > 0, :, column] @ weights[replay.move_slots]
    return float(max(by_move, default=0.0) + replay.next_shared[:, column] @ weights[replay.shared_slots])
