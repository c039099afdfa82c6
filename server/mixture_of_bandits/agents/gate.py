"""The bypass gate: a logistic model of the risk that a length-8 leap flies past gold."""

from typing import Annotated

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Record
from ..world.belief import SENSOR_RADIUS, Belief
from ..world.board import CELLS, MAX_TICKS, SIZE
from ..world.features import Feature
from ..world.windows import board_sum, window, window_sum
from .ridge import dot, factorise, sigmoid, solve

GATE_INPUTS = (
    Feature("local_belief_mean", "Average gold nearby"),
    Feature("local_belief_max", "Surest gold nearby"),
    Feature("local_minus_global", "Richer here than elsewhere"),
    Feature("gold_last_3_steps", "Gold in the last 3 ticks"),
    Feature("gold_last_5_steps", "Gold in the last 5 ticks"),
    Feature("step_in_episode", "Time used"),
    Feature("bias", "Starting value"),
)
INPUT_COUNT = len(GATE_INPUTS)
MAX_LABELS = 300
LABELS_TO_FIT = 200
LABELS_PER_CLASS = 10
LABEL_KINDS = ("any", "bypass", "non-bypass")
RIDGE = 0.01
MAX_ITERATIONS = 30
TOLERANCE = 1e-3  # Newton's error squares at each step, so the last step leaves about a millionth.

MODES = ("off", "on", "ban")  # The last bans length-8 leaps whatever the risk.
OFF, ON, ALWAYS_BAN, ABSENT = range(len(MODES) + 1)


class Gate(Record):
    mode: int  # OFF, ON, ALWAYS_BAN, or ABSENT for a player with no gate
    threshold: float  # τ
    fitted: bool
    weights: Annotated[Floats, INPUT_COUNT]
    inputs: Annotated[Floats, INPUT_COUNT]  # at the latest decision
    fires: int
    labels_logged: int  # the newest MAX_LABELS are held, in a ring
    label_inputs: Annotated[Floats, INPUT_COUNT, MAX_LABELS]
    labels: Annotated[Bytes, MAX_LABELS]
    # How the latest fit scores on its own labels.
    accuracy: float
    balanced_accuracy: float
    positive_share: float


@kernel
def bypass_risk(weights: Floats, belief: Belief, inputs: Floats) -> float:
    """Fill `inputs` from the belief, and return P(bypass) = σ(w · φ + b)."""
    top, bottom, left, right = window(belief.position, SENSOR_RADIUS)
    highest = 0.0
    for row in range(top, bottom):
        highest_in_row = 0.0
        for column in range(left, right):
            highest_in_row = max(highest_in_row, belief.gold[np.uint64(row * SIZE + column)])
        highest = max(highest, highest_in_row)
    mean = window_sum(belief.gold_sums, belief.position, SENSOR_RADIUS) / ((bottom - top) * (right - left))
    ticks = belief.gold_ticks
    last_three = (ticks & 1) + (ticks >> 1 & 1) + (ticks >> 2 & 1)
    inputs[0], inputs[1], inputs[2] = mean, highest, mean - board_sum(belief.gold_sums) / CELLS
    inputs[3], inputs[4] = last_three, last_three + (ticks >> 3 & 1) + (ticks >> 4 & 1)
    inputs[5], inputs[6] = belief.tick / MAX_TICKS, 1.0
    return sigmoid(dot(weights, inputs, INPUT_COUNT))


@kernel
def log_label(gate: Gate, bypassed: bool) -> None:
    column = gate.labels_logged % MAX_LABELS
    for row in range(INPUT_COUNT):
        gate.label_inputs[row, column] = gate.inputs[row]
    gate.labels[column] = bypassed
    gate.labels_logged += 1


@kernel
def count_labels(labels: Bytes, logged: int) -> tuple[int, int]:
    """How many labels are held, and how many of them are bypasses."""
    held, positives = min(logged, MAX_LABELS), 0
    for index in range(held):
        positives += int(labels[index])
    return held, positives


@kernel
def labels_missing(held: int, positives: int) -> tuple[int, int]:
    """How many more labels a fit needs, and of which of LABEL_KINDS."""
    if held < LABELS_TO_FIT:
        return LABELS_TO_FIT - held, 0
    fewer = min(positives, held - positives)
    return max(LABELS_PER_CLASS - fewer, 0), 1 if fewer == positives else 2


@kernel
def _compute_logits(gate: Gate, logits: Floats) -> None:
    logits[:] = 0.0
    for row in range(INPUT_COUNT):
        weight = gate.weights[row]
        for index in range(len(logits)):
            logits[index] += weight * gate.label_inputs[row, index]


@kernel
def _score_fit(gate: Gate, logits: Floats, positives: int) -> None:
    held, hits, correct_rejections = len(logits), 0, 0
    for index in range(held):
        hits += logits[index] > 0 and gate.labels[index] == 1
        correct_rejections += logits[index] <= 0 and gate.labels[index] == 0
    gate.accuracy = (hits + correct_rejections) / held
    gate.balanced_accuracy = (hits / positives + correct_rejections / (held - positives)) / 2
    gate.positive_share = positives / held


@kernel
def fit_gate(gate: Gate) -> bool:
    """Class-balanced IRLS. With too few labels of either class it returns False and changes nothing.

    Each iteration is a ridge regression on z = w · φ + (y − p) / (p (1 − p)), weighted by c · p (1 − p),
    where c gives the two classes equal mass. It starts from zero: from old weights Newton can overshoot.
    """
    held, positives = count_labels(gate.labels, gate.labels_logged)
    if labels_missing(held, positives)[0]:
        return False
    class_weights = (held / (2 * (held - positives)), held / (2 * positives))
    logits, curvature, weighted_targets = np.zeros(held), np.empty(held), np.empty(held)
    weighted_inputs = np.empty((INPUT_COUNT, MAX_LABELS))
    lower, fitted = np.empty((INPUT_COUNT, INPUT_COUNT)), np.empty(INPUT_COUNT)
    gate.weights[:], ridges = 0.0, np.full(INPUT_COUNT, RIDGE)
    for _ in range(MAX_ITERATIONS):
        for index in range(held):
            label, risk = gate.labels[index], sigmoid(logits[index])
            curvature[index] = class_weights[label] * risk * (1 - risk)
            weighted_targets[index] = curvature[index] * logits[index] + class_weights[label] * (label - risk)
        for row in range(INPUT_COUNT):
            for index in range(held):
                weighted_inputs[row, index] = curvature[index] * gate.label_inputs[row, index]
        factorise(gate.label_inputs, weighted_inputs, held, ridges, lower)
        solve(gate.label_inputs, weighted_targets, held, lower, fitted)
        change = 0.0
        for row in range(INPUT_COUNT):
            change = max(change, abs(fitted[row] - gate.weights[row]))
            gate.weights[row] = fitted[row]
        _compute_logits(gate, logits)
        if change < TOLERANCE:
            break
    _score_fit(gate, logits, positives)
    gate.fitted = True
    return True
