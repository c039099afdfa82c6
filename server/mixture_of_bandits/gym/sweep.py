"""One step of every lane.

Hundreds of lanes outgrow the cache, and then a step mostly waits for memory. So each lane's is fetched while the one
before it plays, and sweeps go up and down in turn, each starting on the lanes that the last left in the cache.
"""

from ..compiled.jit import kernel
from ..compiled.prefetch import prefetch
from ..compiled.records import Boxed, Floats, Ints, Singles
from ..world.belief import SENSOR_RADIUS
from ..world.board import NO_CELL, SIZE
from ..world.moves import MOVE_COUNT
from ..world.observation import Flags
from ..world.windows import window
from .lane import Desk, Lane, Mask, play_lane, restart_lane, show_lane

_LONGEST_LEAP = 8


@kernel
def _prefetch_move(lane: Lane, action: int) -> int:
    """What it will dig and sense. Returns where it will stand."""
    ground, belief, options = lane.world.ground, lane.world.senses.belief, lane.world.senses.options
    landing: int = belief.position if options.landings[action] == NO_CELL else options.landings[action]
    top, bottom, left, right = window(landing, SENSOR_RADIUS)
    for chances in (belief.gold, belief.unseen):  # Their rows are summed whole.
        prefetch(chances, top * SIZE, bottom * SIZE)
    for row in range(top, bottom):
        for chances in (belief.empty, belief.stone):
            prefetch(chances, row * SIZE + left, row * SIZE + right)
    for marks in (ground.cells, ground.given, belief.found_gold):
        prefetch(marks, top * SIZE, bottom * SIZE)
    for sums in (belief.gold_sums, belief.unseen_sums):
        prefetch(sums.stale_rows, 0, SIZE)
    prefetch(belief.likelihood, 0, belief.likelihood.size)
    prefetch(options.moves, 0, options.count)
    return landing


@kernel
def _prefetch_options(lane: Lane, cell: int) -> None:
    """What the moves from `cell` cross."""
    belief = lane.world.senses.belief
    top, bottom, left, right = window(cell, _LONGEST_LEAP)
    for marks in (belief.times_dug, belief.landed):
        prefetch(marks, top * SIZE, bottom * SIZE)
    for row in range(top, bottom if lane.by_features else top):
        for chances in (belief.gold, belief.stone):
            prefetch(chances, row * SIZE + left, row * SIZE + right)


@kernel
def step_all(
    lanes: Boxed,
    boxed: Boxed,
    ended: Flags,
    actions: Ints,
    numbers: Singles,
    masks: Mask,
    rewards: Floats,
    illegal: Flags,
) -> None:
    """A lane that has `ended` begins its next episode in place of a move."""
    desk: Desk = boxed[0]
    count, desk.downwards = len(lanes), not desk.downwards
    first, stop, way = (count - 1, -1, -1) if desk.downwards else (0, count, 1)
    for index in range(first, stop, way):
        upcoming = (index + way) % count
        prefetch(lanes[(upcoming + way) % count].world.senses.options.landings, 0, MOVE_COUNT)
        landing = _prefetch_move(lanes[upcoming], actions[upcoming])
        if ended[index]:
            restart_lane(lanes[index])
            rewards[index], illegal[index] = 0.0, False
        else:
            rewards[index], illegal[index] = play_lane(lanes[index], actions[index])
        _prefetch_options(lanes[upcoming], landing)
        show_lane(lanes[index], desk, numbers[index], masks[index])
