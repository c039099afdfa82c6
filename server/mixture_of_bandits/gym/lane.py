"""A lane is one environment's state. A single environment has one, and a vector an array of them."""

from typing import Annotated

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Boxed, Floats, Ints, Record, Singles
from ..world.belief import SENSOR_RADIUS
from ..world.board import CELLS, MAX_TICKS, NO_CELL, SIZE
from ..world.episode import World, begin_episode, take_action
from ..world.features import FEATURES, FeatureTable, compute_features
from ..world.senses import offer
from ..world.windows import WindowSums, refresh_into, window
from ..world.worlds import PAINTED

Mask = np.typing.NDArray[np.int8]


class Lane(Record):
    world: World
    seeded: bool
    by_features: bool  # or else it observes the belief
    layers: Annotated[Singles, 3 * CELLS]  # The belief as it is observed. A move changes little of it.

    marker: int  # These three are for pictures.
    route: Annotated[Ints, MAX_TICKS + 1]
    moves_made: Annotated[Ints, MAX_TICKS]


class Desk(Record):
    """Where the lanes take turns to work out their features. Tables of their own would crowd the cache."""

    gold_sums: WindowSums
    unseen_sums: WindowSums
    features: FeatureTable
    downwards: bool  # the order of the latest `step_all`
    width: int  # how many features a move shows
    rows: Annotated[Ints, len(FEATURES)]
    shown: Annotated[Floats, len(FEATURES)]  # 0 for each that is switched off


@kernel
def _update_layers(lane: Lane, top: int, bottom: int, left: int, right: int) -> None:
    belief = lane.world.senses.belief
    for row in range(top, top if lane.by_features else bottom):
        for column in range(left, right):
            cell = np.uint64(row * SIZE + column)
            lane.layers[cell] = belief.gold[cell]
            lane.layers[cell + np.uint64(CELLS)] = belief.stone[cell]
            lane.layers[cell + np.uint64(2 * CELLS)] = belief.unseen[cell]


@kernel
def restart_lane(lane: Lane) -> None:
    world = lane.world
    world.episode += 1
    begin_episode(world)
    _update_layers(lane, 0, SIZE, 0, SIZE)
    lane.route[0], lane.marker = world.ground.start, world.painted_start if world.kind == PAINTED else NO_CELL


@kernel
def play_lane(lane: Lane, action: int) -> tuple[float, bool]:
    """Returns the reward, and whether the move was illegal."""
    senses = lane.world.senses
    illegal, tick = senses.options.landings[action] == NO_CELL, senses.belief.tick
    left_behind = window(senses.belief.position, 0)
    reward = take_action(lane.world, action)
    top, bottom, left, right = window(senses.belief.position, SENSOR_RADIUS)
    # What it dug and sensed lies in the rectangle round those two.
    top, left = min(top, left_behind[0]), min(left, left_behind[2])
    _update_layers(lane, top, max(bottom, left_behind[1]), left, max(right, left_behind[3]))
    lane.moves_made[tick], lane.route[tick + 1] = senses.options.moves[action], senses.belief.position
    if lane.world.ground.over:  # A game has no use for moves from here, but the last observation shows them.
        offer(senses)
    return reward, illegal


@kernel
def _mask(lane: Lane, mask: Mask) -> None:
    options = lane.world.senses.options
    for action in range(options.count):
        mask[action] = options.allowed[action] if lane.by_features else options.landings[action] != NO_CELL


@kernel
def show_lane(lane: Lane, desk: Desk, numbers: Singles, mask: Mask) -> None:
    """Write the observation, flat, and the moves that it offers."""
    _mask(lane, mask)
    if not lane.by_features:
        for index in range(3 * CELLS):
            numbers[index] = lane.layers[index]
        return
    options, belief, width = lane.world.senses.options, lane.world.senses.belief, desk.width
    refresh_into(desk.gold_sums, belief.gold_sums, belief.gold)
    refresh_into(desk.unseen_sums, belief.unseen_sums, belief.unseen)
    compute_features(desk.features, options, belief, desk.gold_sums, desk.unseen_sums)
    for action in range(options.count):
        allowed = options.allowed[action]
        for column in range(width):
            value = desk.features.values[np.uint64(desk.rows[column]), action] * desk.shown[column]
            numbers[np.uint64(action * width + column)] = value if allowed else 0.0


@kernel
def begin_next(lanes: Boxed, index: int) -> None:
    restart_lane(lanes[index])


@kernel
def mask_all(lanes: Boxed, masks: Mask) -> None:
    for index in range(len(lanes)):
        _mask(lanes[index], masks[index])


@kernel
def show_all(lanes: Boxed, desk: Boxed, numbers: Singles, masks: Mask) -> None:
    for index in range(len(lanes)):
        show_lane(lanes[index], desk[0], numbers[index], masks[index])


@kernel
def step_one(
    lanes: Boxed, desk: Boxed, action: int, numbers: Singles, mask: Mask
) -> tuple[float, bool, bool, int, int]:
    """Returns the reward, whether the move was illegal, whether the episode is over, the position and the tick."""
    lane: Lane = lanes[0]
    reward, illegal = play_lane(lane, action)
    show_lane(lane, desk[0], numbers, mask)
    belief = lane.world.senses.belief
    return reward, illegal, lane.world.ground.over, belief.position, belief.tick
