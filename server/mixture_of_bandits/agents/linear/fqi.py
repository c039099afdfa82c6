"""Frozen-target Fitted Q-Iteration, compiled. `textbook/fqi.py` is the same algorithm, written to be read."""

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Singles
from ..interface import LARGEST_WEIGHT
from ..ridge import factorise, solve
from .replay import Replay

MAX_SWEEPS = 8
TOLERANCE = 0.01
_NO_MOVE = np.float32(-1e30)
_ROWS_AT_ONCE = 4


@kernel
def _weigh(weights: Singles, rows: Singles, totals: Singles) -> None:
    """totals += weights @ rows. Each pass over `totals` adds four rows, so `weights` must be padded with zeros."""
    last = len(rows) - 1
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        a, b, c, d = rows[first], rows[min(first + 1, last)], rows[min(first + 2, last)], rows[min(first + 3, last)]
        by_a, by_b, by_c, by_d = weights[first], weights[first + 1], weights[first + 2], weights[first + 3]
        for i in range(len(totals)):
            totals[i] += by_a * a[i] + by_b * b[i] + by_c * c[i] + by_d * d[i]


@kernel
def _best_next_values(replay: Replay, weights: Floats, best: Floats) -> None:
    """max Q(s′, a′) over the allowed moves of each s′, or 0 after an episode's last tick."""
    count, move_weights = len(best), np.zeros(len(replay.move_slots) + _ROWS_AT_ONCE, np.float32)
    for row in range(len(replay.move_slots)):
        move_weights[row] = weights[replay.move_slots[row]]
    values, highest = np.zeros(count, np.float32), np.full(count, _NO_MOVE)
    for action in range(len(replay.next_allowed)):
        _weigh(move_weights, replay.next_by_move[action], values)
        allowed = replay.next_allowed[action]
        for i in range(count):
            highest[i] = max(highest[i], values[i] if allowed[i] else _NO_MOVE)
            values[i] = 0.0
    for i in range(count):
        best[i] = highest[i] if highest[i] > _NO_MOVE else 0.0
    for row in range(len(replay.shared_slots)):  # What every move shares cannot change which is best.
        weight, shared = weights[replay.shared_slots[row]], replay.next_shared[row]
        for i in range(count):
            best[i] += weight * shared[i]


@kernel
def fit_q(replay: Replay, count: int, gamma: float, ridges: Floats, sweeps: Floats, tolerance: float) -> int:
    """Refit the weights `sweeps[0]` on the first `count` transitions, writing each sweep's into the next row.

    A sweep freezes w, sets target = r̃ + γ · max Q(s′, a′), and regresses on the targets. The inputs never
    change, so one factorisation serves them all. Returns how many it took until no weight moved by `tolerance`.
    """
    size = len(replay.taken)
    lower, targets = np.empty((size, size)), np.empty(count)
    factorise(replay.taken, replay.taken, count, ridges, lower)
    for sweep in range(1, len(sweeps)):
        frozen, fitted = sweeps[sweep - 1], sweeps[sweep]
        _best_next_values(replay, frozen, targets)
        for i in range(count):
            targets[i] = replay.rewards[i] + gamma * targets[i]
        solve(replay.taken, targets, count, lower, fitted)
        change = 0.0
        for slot in range(size):
            fitted[slot] = min(max(fitted[slot], -LARGEST_WEIGHT), LARGEST_WEIGHT)
            change = max(change, abs(fitted[slot] - frozen[slot]))
        if change < tolerance:
            return sweep
    return len(sweeps) - 1
