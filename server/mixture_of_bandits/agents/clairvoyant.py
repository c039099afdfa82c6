"""The yardstick: a beam search over all 48 moves that sees the true board.

It plans a whole episode, then plays the plan through the ordinary engine, which does the scoring.
"""

from typing import NamedTuple

import numpy as np

from ..compiled.jit import kernel
from ..compiled.records import Bytes, Floats, Ints
from ..world.board import CELLS, EMPTY, GOLD, MAX_TICKS, NO_CELL, SIZE, STONE
from ..world.moves import MOVE_COUNT, PATH_LENGTH, landing_of, path_cell
from ..world.observation import Observation
from ..world.windows import window
from .interface import Agent, Decision

WIDTH = 32
# By default a stone costs as much as ten ticks, whereas gold passed over now can be dug in about one tick later.
STONE_DREAD = 8
_GOLD_KEYS, _POSITION_KEYS = np.random.default_rng(0).integers(0, 2**62, (2, CELLS))


class Beam(NamedTuple):
    """One row for each plan."""

    cells: Bytes  # [plan, cell]: the board that it leaves
    nearby: Bytes  # [plan, cell]: the gold within radius 1, which steers the queen
    position: Ints
    gold_left: Ints
    key: Ints  # a hash of the gold dug, to spot plans that differ only in order
    merit: Floats
    moves: Bytes  # [plan, tick]


def _new_beam() -> Beam:
    boards, counts = np.zeros((2, WIDTH, CELLS), np.uint8), np.zeros((3, WIDTH), np.int64)
    moves = np.zeros((WIDTH, MAX_TICKS), np.uint8)
    return Beam(boards[0], boards[1], counts[0], counts[1], counts[2], np.zeros(WIDTH), moves)


@kernel
def _count_gold(nearby: Bytes, cell: int, change: int) -> None:
    top, bottom, left, right = window(cell, 1)
    for row in range(top, bottom):
        for column in range(left, right):
            nearby[row * SIZE + column] += change


@kernel
def _best_extensions(
    beam: Beam, count: int, penalty: float, parents: Ints, moves: Ints, merits: Floats, keys: Ints
) -> int:
    """Rank every plan's every next move, keeping the best WIDTH distinct ones in order."""
    kept = 0
    for plan in range(count):
        cells, nearby = beam.cells[plan], beam.nearby[plan]
        for move in range(MOVE_COUNT):
            landing = landing_of(nearby, beam.position[plan], move)
            if landing == NO_CELL:
                continue
            merit, key = beam.merit[plan], beam.key[plan] ^ _POSITION_KEYS[landing]
            for step in range(PATH_LENGTH[move]):
                cell = path_cell(move, landing, step)
                merit += (cells[cell] == GOLD) - penalty * (cells[cell] == STONE)
                key ^= _GOLD_KEYS[cell] * (cells[cell] == GOLD)
            # Among equals prefer a landing beside gold, then an arbitrary but changing order.
            merit += 1e-2 * nearby[landing] * (merit == beam.merit[plan]) + 1e-9 * (key * (plan + 1) % 1024)
            if kept == WIDTH and merit <= merits[-1]:
                continue
            slot = min(kept, WIDTH - 1)
            for other in range(kept):
                slot = other if keys[other] == key else slot
            if slot < kept and merit <= merits[slot]:
                continue
            kept = max(kept, slot + 1)
            while slot > 0 and merits[slot - 1] < merit:
                parents[slot], moves[slot] = parents[slot - 1], moves[slot - 1]
                merits[slot], keys[slot] = merits[slot - 1], keys[slot - 1]
                slot -= 1
            parents[slot], moves[slot], merits[slot], keys[slot] = plan, move, merit, key
    return kept


@kernel
def _extend(beam: Beam, parent: int, move: int, tick: int, penalty: float, into: Beam, plan: int) -> None:
    cells, nearby = into.cells[plan], into.nearby[plan]
    old_cells, old_nearby = beam.cells[parent], beam.nearby[parent]
    for index in range(CELLS):
        cells[index], nearby[index] = old_cells[index], old_nearby[index]
    for earlier in range(tick):
        into.moves[plan, earlier] = beam.moves[parent, earlier]
    landing = landing_of(nearby, beam.position[parent], move)
    into.moves[plan, tick], into.position[plan] = move, landing
    into.merit[plan], into.key[plan] = beam.merit[parent], beam.key[parent]
    into.gold_left[plan] = beam.gold_left[parent]
    for step in range(PATH_LENGTH[move]):
        cell = int(np.int64(path_cell(move, landing, step)))
        into.merit[plan] += (cells[cell] == GOLD) - penalty * (cells[cell] == STONE)
        if cells[cell] == GOLD:
            cells[cell] = EMPTY
            into.gold_left[plan] -= 1
            into.key[plan] ^= _GOLD_KEYS[cell]
            _count_gold(nearby, cell, -1)


@kernel
def _search(cells: Bytes, start: int, penalty: float, beam: Beam, spare: Beam) -> Bytes:
    """The moves of the best plan found. Both beams come in zeroed."""
    for cell in range(CELLS):
        beam.cells[0, cell] = cells[cell]
        if cells[cell] == GOLD:
            beam.gold_left[0] += 1
            _count_gold(beam.nearby[0], cell, 1)
    beam.position[0], count, has_gold = start, 1, beam.gold_left[0] > 0
    parents, moves = np.empty(WIDTH, np.int64), np.empty(WIDTH, np.int64)
    merits, keys = np.empty(WIDTH), np.empty(WIDTH, np.int64)
    for tick in range(MAX_TICKS):
        count = _best_extensions(beam, count, penalty, parents, moves, merits, keys)
        for plan in range(count):
            _extend(beam, parents[plan], moves[plan], tick, penalty, spare, plan)
        beam, spare = spare, beam
        if has_gold and beam.gold_left[0] == 0:
            break
    best_plan: Bytes = beam.moves[0]
    return best_plan


class Clairvoyant(Agent):
    """The one agent that is shown the board."""

    _plan: tuple[int, ...] = ()  # by tick

    def look(self, cells: Bytes, observation: Observation) -> None:
        row, column = observation.position
        moves = _search(cells, row * SIZE + column, STONE_DREAD * observation.stone_cost, _new_beam(), _new_beam())
        self._plan = (0,) * observation.tick + tuple(moves.tolist())

    def act(self, observation: Observation) -> Decision:
        return Decision(self._plan[observation.tick])
