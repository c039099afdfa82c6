"""The moves on offer at one tick, and the rule for picking among them."""

from typing import Annotated

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Ints, Record
from ..compiled.streams import Stream, below, uniform
from .belief import Belief
from .board import NO_CELL
from .moves import FIRST_QUEEN, LANDING, MOVE_COUNT, TIE, is_long_leap, queen_landing


class Options(Record):
    """Arrays are indexed by action, up to `count`."""

    count: int
    moves: Annotated[Ints, MOVE_COUNT]  # the model's moves
    landings: Annotated[Ints, MOVE_COUNT]  # NO_CELL for an illegal move
    allowed: Annotated[Bytes, MOVE_COUNT]  # before the gate has its say
    values: Annotated[Floats, MOVE_COUNT]  # Q; meaningless for an illegal move
    candidates: Annotated[Ints, MOVE_COUNT]  # scratch for `pick`


@kernel
def list_options(options: Options, belief: Belief) -> None:
    """Allow the legal moves that land somewhere new, or all of them if that leaves only length-8 leaps."""
    short_moves_allowed = 0
    for action in range(options.count):
        move = options.moves[action]
        is_queen = move >= FIRST_QUEEN
        landing = queen_landing(belief, move - FIRST_QUEEN) if is_queen else LANDING[belief.position, move]
        allowed = (landing != NO_CELL) & (belief.landed[max(landing, 0)] == 0)
        options.landings[action], options.allowed[action] = landing, allowed
        short_moves_allowed += allowed & (not is_long_leap(action))
    if short_moves_allowed == 0:
        for action in range(options.count):
            options.allowed[action] = options.landings[action] != NO_CELL


@kernel
def pick(options: Options, ban_long_leaps: bool, epsilon: float, stream: Stream) -> tuple[int, bool]:
    """ε-greedy among the allowed actions, ties at random. Returns the action and whether it explored."""
    exploring = uniform(stream) < epsilon
    count, best = 0, -1e300
    for action in range(options.count):
        is_open = (options.allowed[action] != 0) & (not (ban_long_leaps & is_long_leap(action)))
        options.candidates[count] = action
        count += is_open
        best = max(best, options.values[action] if is_open else best)
    if not exploring:
        open_count, count = count, 0
        for index in range(open_count):
            action = options.candidates[index]
            options.candidates[count] = action
            count += options.values[action] >= best - TIE
    return int(options.candidates[below(stream, count)]), exploring
