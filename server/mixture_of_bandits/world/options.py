"""The moves on offer at one tick."""

from typing import Annotated

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Ints, Record
from .belief import Belief
from .board import NO_CELL
from .moves import FIRST_QUEEN, LANDING, MOVE_COUNT, is_long_leap, queen_rule
from .windows import window_sum


class Options(Record):
    """Arrays are indexed by action, up to `count`."""

    count: int
    moves: Annotated[Ints, MOVE_COUNT]  # the model's moves
    landings: Annotated[Ints, MOVE_COUNT]  # NO_CELL for an illegal move
    allowed: Annotated[Bytes, MOVE_COUNT]  # before the gate has its say


@kernel
def _believed_gold_near(belief: Belief, cell: int) -> float:
    return window_sum(belief.gold_sums, cell, 1)


_queen_landing = queen_rule(_believed_gold_near)


@kernel
def list_options(options: Options, belief: Belief) -> None:
    """Allow the legal moves that land somewhere new, or all of them if that leaves only length-8 leaps."""
    short_moves_allowed = 0
    for action in range(options.count):
        move = options.moves[action]
        is_queen = move >= FIRST_QUEEN
        landing = _queen_landing(belief, belief.position, move) if is_queen else LANDING[belief.position, move]
        allowed = (landing != NO_CELL) & (belief.landed[max(landing, 0)] == 0)
        options.landings[action], options.allowed[action] = landing, allowed
        short_moves_allowed += allowed & (not is_long_leap(action))
    if short_moves_allowed == 0:
        for action in range(options.count):
            options.allowed[action] = options.landings[action] != NO_CELL
