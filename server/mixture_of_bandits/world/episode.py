"""A sequence of episodes that one seed fixes: laying each out, and moving through it."""

from typing import Annotated

import numpy as np

from ..compiled.jit import thin_kernel
from ..compiled.records import Bytes, Record
from ..compiled.streams import SENSOR, START, WORLD, Stream, open_stream
from ..errors import MAX_SEED, whole_number
from .belief import rebuild_sums, reset_belief, set_rules
from .board import CELLS, EMPTY, GOLD, NO_CELL, STONE, Board
from .ground import Ground, apply, observe, reset_ground
from .senses import Kit, Senses, equip, offer
from .worlds import PAINTED, WORLDS, generate, pick_start


class World(Record):
    senses: Senses  # First, so that an observation is the first bytes of a world.
    ground: Ground

    seed: int
    suite: int  # 0 in a game. Tests use others, so their worlds never appear in training.
    coming: int  # the kind of the episodes to come
    painting: Annotated[Bytes, CELLS]
    painted_start: int

    episode: int
    kind: int  # of this episode
    layout_stream: Stream


def set_up(world: World, kit: Kit, seed: int, noise: float, stone_cost: float) -> None:
    world.seed = whole_number("The seed", seed, 0, MAX_SEED)
    equip(world.senses, kit)
    set_rules(world.senses.belief, noise, stone_cost)


def choose_boards(world: World, kind: str, board: Board | None, testing: bool = False) -> None:
    """For the episodes to come. `board` is what the painted world replays; training never meets a test world."""
    shown = board or Board()
    world.coming = WORLDS.index(kind)
    world.suite = 1 + world.coming if testing else 0
    world.painting[:] = np.frombuffer(shown.cells, np.uint8)
    world.painted_start = NO_CELL if shown.start is None else shown.start


@thin_kernel
def begin_episode(world: World) -> None:
    """Lay out episode number `world.episode` and take its first readings."""
    ground, stream = world.ground, world.layout_stream
    start = NO_CELL
    if world.coming == PAINTED:
        for cell in range(CELLS):
            ground.opening[cell] = world.painting[cell]
        world.kind, start = PAINTED, world.painted_start
    else:
        open_stream(stream, world.seed, world.suite, world.episode, WORLD)
        world.kind = generate(ground.opening, world.coming, stream)
    if start == NO_CELL:
        open_stream(stream, world.seed, world.suite, world.episode, START)
        start = pick_start(ground.opening, stream)
    open_stream(ground.noise, world.seed, world.suite, world.episode, SENSOR)
    reset_ground(ground, start)
    reset_belief(world.senses.belief, start)
    observe(ground, world.senses.belief)
    offer(world.senses)


@thin_kernel
def take_action(world: World, action: int) -> float:
    """Dig, then sense for the next decision. Returns the reward. An illegal move stays in place."""
    options, belief = world.senses.options, world.senses.belief
    reward = apply(world.ground, belief, options.moves[action], options.landings[action])
    if not world.ground.over:
        observe(world.ground, belief)
        offer(world.senses)
    return reward


def reveal(world: World) -> None:
    """Make the belief the truth."""
    belief, cells = world.senses.belief, world.ground.cells
    belief.empty[:], belief.gold[:], belief.stone[:] = (cells == kind for kind in (EMPTY, GOLD, STONE))
    rebuild_sums(belief)
    offer(world.senses)
