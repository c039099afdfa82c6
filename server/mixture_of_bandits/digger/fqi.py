"""Frozen-target Fitted Q-Iteration."""

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Floats, Singles
from .replay import Replay
from .ridge import factorise, solve

DISCOUNT = 0.6
RIDGE = 1.0
MAX_SWEEPS = 8
TOLERANCE = 0.01
_NO_MOVE = np.float32(-1e30)


@kernel
def _add_features(values: Singles, features: Singles, weights: Singles, first: int) -> None:
    """values += four features × their weights: one pass over `values` in place of four."""
    last = len(features) - 1  # Past it, the weights are zero.
    a, b = features[first], features[min(first + 1, last)]
    c, d = features[min(first + 2, last)], features[min(first + 3, last)]
    weight_a, weight_b, weight_c, weight_d = (
        weights[first],
        weights[first + 1],
        weights[first + 2],
        weights[first + 3],
    )
    for i in range(len(values)):
        values[i] += weight_a * a[i] + weight_b * b[i] + weight_c * c[i] + weight_d * d[i]


@kernel
def _bellman_targets(replay: Replay, weights: Floats, targets: Floats) -> None:
    """target = r̃ + γ · max Q(s′, a′) over the allowed moves of s′, or just r̃ on an episode's last tick."""
    count, move_features = len(targets), len(replay.move_slots)
    move_weights = np.zeros(move_features + 3, np.float32)
    for row in range(move_features):
        move_weights[row] = weights[replay.move_slots[row]]
    values, best = np.zeros(count, np.float32), np.full(count, _NO_MOVE)
    for action in range(len(replay.next_allowed)):
        for first in range(0, move_features, 4):
            _add_features(values, replay.next_by_move[action], move_weights, first)
        allowed = replay.next_allowed[action]
        for i in range(count):
            best[i] = max(best[i], values[i] if allowed[i] else _NO_MOVE)
            values[i] = 0.0
    for i in range(count):
        targets[i] = replay.rewards[i] + (DISCOUNT * best[i] if best[i] > _NO_MOVE else 0.0)
    for row in range(len(replay.shared_slots)):
        weight, shared = DISCOUNT * weights[replay.shared_slots[row]], replay.next_shared[row]
        for i in range(count):
            targets[i] += weight * shared[i]


@kernel
def fit_q(replay: Replay, count: int, weights: Floats, max_sweeps: int, tolerance: float) -> int:
    """Refit `weights` in place on the first `count` transitions, and return the number of sweeps.

    Each sweep freezes w, computes the targets and regresses on them. The inputs never change, so
    one factorisation serves every sweep. It stops early once no weight moves by `tolerance`.
    """
    size = len(replay.taken)
    lower, fitted, targets = np.empty((size, size)), np.empty(size), np.empty(count)
    factorise(replay.taken, replay.taken, count, RIDGE, lower)
    for sweep in range(max_sweeps):
        _bellman_targets(replay, weights, targets)
        solve(replay.taken, targets, count, lower, fitted)
        change = 0.0
        for slot in range(size):
            change = max(change, abs(fitted[slot] - weights[slot]))
            weights[slot] = fitted[slot]
        if change < tolerance:
            return sweep + 1
    return max_sweeps
