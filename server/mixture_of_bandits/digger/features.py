"""φ(s, a): what the planner knows about each move. "Gold" here always means gold belief."""

from typing import Annotated, NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Record
from .belief import Belief
from .board import MAX_TICKS, NO_CELL
from .moves import FIRST_KNIGHT, FIRST_QUEEN, MOVE_COUNT, PATH_LENGTH, ROOM, STEP, path_cell
from .options import Options
from .windows import board_sum, distance, window_sum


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
    hidden_gold: Annotated[Floats, 8]  # scratch for `_gold_after`


@kernel
def _best_leap_gold(belief: Belief, cell: int) -> float:
    """The most gold that one legal leap from `cell` would dig. In each direction the longest digs most."""
    gold, most = belief.gold, 0.0
    for direction in range(8):
        room, step = ROOM[np.uint64(cell), direction], STEP[direction]
        total, reached = 0.0, 0
        for length in (1, 2, 4, 8):
            if length <= room:
                for far in range(reached + 1, length + 1):
                    total += gold[np.uint64(cell + far * step)]
            reached = length
        most = max(most, total)
    return most


@kernel
def _gold_after(table: FeatureTable, belief: Belief, move: int, landing: int) -> tuple[float, float]:
    """Gold within radius 2 of the landing, and on its best next leap, once the move's own path is dug."""
    nearby = window_sum(belief.gold_sums, landing, 2)
    length = PATH_LENGTH[move]
    for step in range(length):
        cell = path_cell(move, landing, step)
        table.hidden_gold[step], belief.gold[cell] = belief.gold[cell], 0.0
        if step >= length - 3:  # A path's last three cells are the ones within radius 2.
            nearby -= table.hidden_gold[step]
    next_leap = _best_leap_gold(belief, landing)
    for step in range(length):
        belief.gold[path_cell(move, landing, step)] = table.hidden_gold[step]
    return nearby, next_leap


@kernel
def compute_features(table: FeatureTable, options: Options, belief: Belief) -> None:
    values = table.values
    board_gold, time = board_sum(belief.gold_sums) / 72, belief.tick / MAX_TICKS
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
        values[DEST_UNSEEN, action] = window_sum(belief.unseen_sums, landing, 3) * (1 / 49)
        values[LENGTH, action] = distance(belief.position, landing) / 8
        values[PATH_DUG, action] = dug / length
        values[DEST_VISITS, action] = min(belief.times_dug[landing], 3) * (1 / 3)
        values[REGION_GOLD, action] = (window_sum(belief.gold_sums, landing, 6) - gold) * (1 / 14)
        values[IS_KNIGHT, action] = FIRST_KNIGHT <= move < FIRST_QUEEN
        if table.wanted[NEIGHBORHOOD_GOLD] or table.wanted[LOOKAHEAD_GOLD]:
            nearby, next_leap = _gold_after(table, belief, move, landing)
            values[NEIGHBORHOOD_GOLD, action] = nearby / 5
            values[LOOKAHEAD_GOLD, action] = next_leap
