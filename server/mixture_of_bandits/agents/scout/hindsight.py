"""Fits the neighbour model: what did the clues say about a cell, and what did the digger find out later?"""

import math
from typing import Annotated

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Ints, Record
from ...world.belief import Belief
from ...world.board import CELLS, MAX_TICKS
from ..ridge import dot, factorise, sigmoid, solve
from .clues import CLUE_COUNT
from .layout import layout_shares
from .pooling import WEIGHT_COUNT, Pool

GUESSES_PER_TICK = 24
CAPACITY = WEIGHT_COUNT + GUESSES_PER_TICK * MAX_TICKS
RIDGE = 1.5
RETAINED = 0.99  # of what earlier episodes taught, at each fit
ITERATIONS = 8
LONGEST_STEP = 1.0  # Newton's method can overshoot from far away.
LARGEST_WEIGHT = 30.0
GOLDEN_RATIO = 0.618  # Its multiples spread evenly, so that each tick samples other cells.


class Hindsight(Record):
    """This episode's guesses, one to a column. The first WEIGHT_COUNT columns stand for all earlier ones."""

    weights: Annotated[Floats, WEIGHT_COUNT]  # the latest fit; after loading a save, not yet the ones in use
    count: int  # of guesses
    inputs: Annotated[Floats, WEIGHT_COUNT, CAPACITY]
    cells: Annotated[Ints, CAPACITY]
    sensed: Annotated[Floats, CAPACITY]  # the sensor's log odds of gold at the time
    shifts: Annotated[Floats, CAPACITY]  # the board's rate at the time


def start_from(hindsight: Hindsight, weights: Floats) -> None:
    """Forget every episode, and hold `weights` as a weak prior."""
    hindsight.weights[:] = np.clip(weights, -LARGEST_WEIGHT, LARGEST_WEIGHT)
    hindsight.count = 0
    hindsight.inputs[:, :WEIGHT_COUNT] = math.sqrt(RIDGE) * np.eye(WEIGHT_COUNT)


@kernel
def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-12) / (1 - chance + 1e-12))


@kernel
def _note_guess(hindsight: Hindsight, pool: Pool, belief: Belief, cell: int) -> None:
    column, clues = WEIGHT_COUNT + hindsight.count, pool.clues
    _, strand, patch = layout_shares(pool.gold_layout)
    for clue in range(CLUE_COUNT):
        hindsight.inputs[clue, column] = strand * clues.values[clue, cell]
        hindsight.inputs[CLUE_COUNT + clue, column] = patch * clues.values[clue, cell]
    hindsight.cells[column] = cell
    hindsight.sensed[column], hindsight.shifts[column] = _log_odds(belief.gold[cell]), pool.gold_layout.rate_shift
    hindsight.count += 1


@kernel
def note_guesses(hindsight: Hindsight, pool: Pool, belief: Belief) -> None:
    """Sample cells in proportion to √(p (1 − p)): the doubtful ones teach most."""
    total = 1e-9
    for cell in range(CELLS):
        total += math.sqrt(pool.gold[cell] * (1 - pool.gold[cell]))
    due, scale = belief.tick * GOLDEN_RATIO % 1.0, GUESSES_PER_TICK / total
    for cell in range(CELLS):
        due += scale * math.sqrt(pool.gold[cell] * (1 - pool.gold[cell]))
        if due >= 1.0 and WEIGHT_COUNT + hindsight.count < CAPACITY:
            due %= 1.0
            _note_guess(hindsight, pool, belief, cell)


@kernel
def _linearise(hindsight: Hindsight, outcomes: Floats, curvature: Floats, targets: Floats) -> None:
    """One IRLS step's weights and weighted targets. The label is the chance of gold given the outcome."""
    for column in range(WEIGHT_COUNT, len(outcomes)):
        pooled = 0.0
        for row in range(WEIGHT_COUNT):
            pooled += hindsight.weights[row] * hindsight.inputs[row, column]
        guess = sigmoid(pooled + hindsight.shifts[column] + hindsight.sensed[column])
        label = sigmoid(pooled + hindsight.shifts[column] + outcomes[column])
        never_seen_again = abs(outcomes[column] - hindsight.sensed[column]) < 1e-6
        curvature[column] = 0.0 if never_seen_again else guess * (1 - guess) + 1e-3
        targets[column] = curvature[column] * pooled + label - guess


@kernel
def _step_towards(weights: Floats, fitted: Floats) -> None:
    length = LONGEST_STEP
    for row in range(WEIGHT_COUNT):
        length = max(length, abs(fitted[row] - weights[row]))
    for row in range(WEIGHT_COUNT):
        moved = weights[row] + (fitted[row] - weights[row]) * LONGEST_STEP / length
        weights[row] = min(max(moved, -LARGEST_WEIGHT), LARGEST_WEIGHT)


@kernel
def fit_guesses(hindsight: Hindsight, belief: Belief, cleared: bool) -> None:
    """Logistic regression on the guesses, which it uses up. `cleared` says that no gold is left.

    Earlier episodes enter as the Gaussian that their fit left: the columns of its Cholesky factor L act
    as samples whose targets are Lᵀ w.
    """
    inputs, weights, count = hindsight.inputs, hindsight.weights, WEIGHT_COUNT + hindsight.count
    if hindsight.count == 0:
        return
    outcomes, curvature, targets = np.empty(count), np.empty(count), np.empty(count)
    weighted, fitted = np.empty((WEIGHT_COUNT, count)), np.empty(WEIGHT_COUNT)
    lower = np.empty((WEIGHT_COUNT, WEIGHT_COUNT))
    for column in range(WEIGHT_COUNT):
        for row in range(WEIGHT_COUNT):
            fitted[row] = inputs[row, column]
        curvature[column], targets[column] = RETAINED, RETAINED * dot(fitted, weights, WEIGHT_COUNT)
    for column in range(WEIGHT_COUNT, count):
        cell = hindsight.cells[column]
        outcomes[column] = _log_odds(belief.found_gold[cell] + (0.0 if cleared else belief.gold[cell]))

    ridges = np.full(WEIGHT_COUNT, (1 - RETAINED) * RIDGE)
    for _ in range(ITERATIONS):
        _linearise(hindsight, outcomes, curvature, targets)
        for row in range(WEIGHT_COUNT):
            for column in range(count):
                weighted[row, column] = curvature[column] * inputs[row, column]
        factorise(inputs, weighted, count, ridges, lower)
        solve(inputs, targets, count, lower, fitted)
        _step_towards(weights, fitted)

    for row in range(WEIGHT_COUNT):
        for column in range(WEIGHT_COUNT):
            inputs[row, column] = lower[row, column] if column <= row else 0.0
    hindsight.count = 0
