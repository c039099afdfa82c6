"""A plan being drawn up, and what one more move would add to it."""

from typing import Annotated

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Ints, Record
from ...world.belief import SENSOR_RADIUS, Belief
from ...world.board import CELLS, SIZE
from ...world.moves import FIRST_QUEEN, PATH_LENGTH, landing_of, path_cell
from ...world.windows import rectangle_sum, row_and_column, window
from .prices import Prices

MAX_STEPS = 6
NOTABLE_GOLD = 0.03  # Digging less than this changes the pull and the queen jumps too little to track.


class Plan(Record):
    """Each cell's gold counts once in a plan, and so does its doubt."""

    steps: int
    moves: Annotated[Ints, MAX_STEPS]
    landings: Annotated[Ints, MAX_STEPS]
    gold: Annotated[Floats, CELLS]  # as in Prices, once the plan so far is dug
    queen_sums: Annotated[Floats, CELLS]  # likewise
    taken_count: int
    taken: Annotated[Ints, MAX_STEPS * 8]  # the cells of notable gold that it digs


@kernel
def clear_plan(plan: Plan, prices: Prices) -> None:
    plan.steps = plan.taken_count = 0
    for cell in range(CELLS):
        plan.gold[cell], plan.queen_sums[cell] = prices.gold[cell], prices.queen_sums[cell]


@kernel
def undo_plan(plan: Plan, prices: Prices) -> None:
    """As `clear_plan`, while the prices stay as they are. It visits only the cells that the plan changed."""
    for step in range(plan.steps):
        for along in range(PATH_LENGTH[plan.moves[step]]):
            cell = path_cell(plan.moves[step], plan.landings[step], along)
            plan.gold[cell] = prices.gold[cell]
    for index in range(plan.taken_count):
        top, bottom, left, right = window(plan.taken[index], 1)
        for row in range(top, bottom):
            for column in range(left, right):
                cell = np.uint64(row * SIZE + column)
                plan.queen_sums[cell] = prices.queen_sums[cell]
    plan.steps = plan.taken_count = 0


@kernel
def extend(plan: Plan, belief: Belief, move: int, landing: int) -> None:
    plan.moves[plan.steps], plan.landings[plan.steps] = move, landing
    plan.steps += 1
    for step in range(PATH_LENGTH[move]):
        cell = int(np.int64(path_cell(move, landing, step)))
        if plan.gold[cell] > NOTABLE_GOLD:
            plan.taken[plan.taken_count] = cell
            plan.taken_count += 1
            top, bottom, left, right = window(cell, 1)
            for row in range(top, bottom):
                for column in range(left, right):
                    plan.queen_sums[np.uint64(row * SIZE + column)] -= belief.gold[cell]
        plan.gold[cell] = 0.0


@kernel
def next_landing(plan: Plan, move: int) -> int:
    """Where a move from the plan's end would land. For a queen jump, new readings may yet change that."""
    return landing_of(plan.queen_sums, plan.landings[np.uint64(plan.steps - 1)], move)


@kernel
def gold_and_stones(plan: Plan, prices: Prices, move: int, landing: int) -> tuple[float, float]:
    """On a move's path. The start of a later move will have been sensed, and a stone there avoided."""
    sensed_steps = SENSOR_RADIUS if plan.steps > 0 and move < FIRST_QUEEN else 0
    gold = stones = 0.0
    for step in range(PATH_LENGTH[np.uint64(move)]):
        cell = path_cell(move, landing, step)
        gold += plan.gold[cell]
        stones += prices.stones[np.uint64(step < sensed_steps), cell]
    return gold, stones


@kernel
def fresh_sight(plan: Plan, prices: Prices, landing: int, overlap: float) -> float:
    """The doubt that a landing would sense, less what the plan's earlier landings will have settled."""
    fresh = whole = prices.sight[np.uint64(landing)]
    top, bottom, left, right = window(landing, SENSOR_RADIUS)
    for step in range(plan.steps):
        above, below, before, after = window(plan.landings[step], SENSOR_RADIUS)
        above, below, before, after = (
            max(top, above),
            min(bottom, below),
            max(left, before),
            min(right, after),
        )
        if above < below and before < after:
            shared = rectangle_sum(prices.doubt_sums, above, below, before, after)
            fresh *= 1 - overlap * shared / (abs(whole) + 1e-9)
    return float(fresh)


@kernel
def _pull_of(prices: Prices, cell: int, landing: int) -> float:
    (row, column), (to_row, to_column) = row_and_column(cell), row_and_column(landing)
    fade = prices.fade[np.uint64(abs(row - to_row))] * prices.fade[np.uint64(abs(column - to_column))]
    return float(prices.lure[np.uint64(cell)] * fade)


@kernel
def pull_left(plan: Plan, prices: Prices, move: int, landing: int) -> float:
    """The pull at a landing, without the gold that the plan and this move will have dug."""
    pull = prices.pull[np.uint64(landing)]
    for index in range(plan.taken_count):
        pull -= _pull_of(prices, plan.taken[index], landing)
    for step in range(PATH_LENGTH[np.uint64(move)]):
        cell = path_cell(move, landing, step)
        if plan.gold[cell] > NOTABLE_GOLD:
            pull -= _pull_of(prices, int(np.int64(cell)), landing)
    return float(pull)
