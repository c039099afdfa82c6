"""φ(s, a): what an agent is told about each move. "Gold" here always means gold belief."""

from itertools import count
from typing import Annotated, NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Record
from .belief import Belief
from .board import MAX_TICKS, NO_CELL, SIZE
from .moves import DIRECTIONS, FIRST_KNIGHT, FIRST_QUEEN, MOVE_COUNT, MOVES, PATH_LENGTH, ROOM, STEP, Move, path_cell
from .options import Options
from .windows import WindowSums, board_sum, distance, window_sum


class Feature(NamedTuple):
    name: str  # the key in saves
    label: str  # plain language, for the page
    per_move: bool = True  # False if every move of a tick shares the value


FEATURES: list[Feature] = []


def _feature(name: str, label: str, per_move: bool = True) -> int:
    FEATURES.append(Feature(name, label, per_move))
    return len(FEATURES) - 1


BIAS = _feature("bias", "Starting value", per_move=False)
PATH_GOLD = _feature("path_gold", "Gold on the path")
PATH_STONE = _feature("path_stone", "Stones on the path")
DEST_GOLD = _feature("dest_gold", "Gold at the landing")
DEST_UNSEEN = _feature("dest_unseen", "Unseen ground there")
LENGTH = _feature("length", "Length of the move")
PATH_DUG = _feature("path_dug", "Path already dug")
DEST_VISITS = _feature("dest_visits", "Landing dug before")
BOARD_GOLD = _feature("board_gold", "Gold on the whole board", per_move=False)
REGION_GOLD = _feature("region_gold", "Gold in that region")
TIME = _feature("time", "Time used", per_move=False)
NEIGHBORHOOD_GOLD = _feature("dest_neighborhood_gold", "Gold near the landing")
LOOKAHEAD_GOLD = _feature("dest_lookahead_gold", "Best leap after this")
IS_KNIGHT = _feature("is_knight", "Being a knight move")


class FeatureTable(Record):
    values: Annotated[Floats, len(FEATURES), MOVE_COUNT]  # [feature, action]; stale for an illegal move
    wanted: Annotated[Bytes, len(FEATURES)]  # costly features are skipped unless the model has them


def _cells_behind(move: Move, down: int, right: int) -> int:
    return next(far for far in count() if (down * (far + 1), right * (far + 1)) not in move.path)


# [move, direction]: how many of the first cells in that direction from the landing the move itself digs.
_OWN_PATH = np.array([[_cells_behind(move, *direction) for direction in DIRECTIONS] for move in MOVES])
# [room]: the longest leap that fits.
_LONGEST_LEAP = np.array([max(length for length in (0, 1, 2, 4, 8) if length <= room) for room in range(SIZE)])


@kernel
def _best_leap_gold(belief: Belief, move: int, landing: int) -> float:
    """The most gold that one more leap would dig after a move. In each direction the longest digs most."""
    most = 0.0
    for direction in range(8):
        total, longest = 0.0, _LONGEST_LEAP[ROOM[np.uint64(landing), direction]]
        dug = _OWN_PATH[np.uint64(move), direction]
        for far in range(1, 9):  # With fixed bounds it is unrolled.
            if far > longest:
                break
            total += belief.gold[np.uint64(landing + far * STEP[direction])] if far > dug else 0.0
        most = max(most, total)
    return most


@kernel
def _gold_left_nearby(belief: Belief, gold_sums: WindowSums, move: int, landing: int) -> float:
    """Within radius 2 of the landing, once the move's own path is dug. Only its last three cells are that near."""
    nearby = window_sum(gold_sums, landing, 2)
    for step in range(max(PATH_LENGTH[move] - 3, 0), PATH_LENGTH[move]):
        nearby -= belief.gold[path_cell(move, landing, step)]
    return nearby


@kernel
def compute_features(
    table: FeatureTable, options: Options, belief: Belief, gold_sums: WindowSums, unseen_sums: WindowSums
) -> None:
    values = table.values
    board_gold, time = board_sum(gold_sums) / 72, belief.tick / MAX_TICKS
    for action in range(options.count):
        move, landing = options.moves[action], options.landings[action]
        values[BIAS, action], values[BOARD_GOLD, action], values[TIME, action] = 1.0, board_gold, time
        if landing == NO_CELL:
            continue
        gold, stone, dug, length = 0.0, 0.0, 0, PATH_LENGTH[move]
        for step in range(length):
            cell = path_cell(move, landing, step)
            gold += belief.gold[cell]
            stone += belief.stone[cell]
            dug += belief.times_dug[cell] > 0
        values[PATH_GOLD, action] = gold
        values[PATH_STONE, action] = stone
        values[DEST_GOLD, action] = belief.gold[landing]
        values[DEST_UNSEEN, action] = window_sum(unseen_sums, landing, 3) * (1 / 49)
        values[LENGTH, action] = distance(belief.position, landing) / 8
        values[PATH_DUG, action] = dug / length
        values[DEST_VISITS, action] = min(belief.times_dug[landing], 3) * (1 / 3)
        values[REGION_GOLD, action] = (window_sum(gold_sums, landing, 6) - gold) * (1 / 14)
        values[IS_KNIGHT, action] = FIRST_KNIGHT <= move < FIRST_QUEEN
        if table.wanted[NEIGHBORHOOD_GOLD]:
            values[NEIGHBORHOOD_GOLD, action] = _gold_left_nearby(belief, gold_sums, move, landing) / 5
        if table.wanted[LOOKAHEAD_GOLD]:
            values[LOOKAHEAD_GOLD, action] = _best_leap_gold(belief, move, landing)
