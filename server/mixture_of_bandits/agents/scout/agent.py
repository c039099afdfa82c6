"""Scout as an agent: its search values the moves, and hindsight teaches its neighbour model."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from ...compiled.jit import kernel, thin_kernel, with_fixed_types
from ...compiled.records import Boxed, Floats, Record
from ...world.belief import Belief, Known
from ...world.board import CELLS, MAX_TICKS, SIZE
from ...world.observation import Observation
from ...world.senses import Senses
from ..compiled import FittedAgent, Kernels, Schedule, senses_of
from ..interface import Reasons
from .hindsight import Hindsight, fit_guesses, note_guesses, start_from
from .pooling import WEIGHT_COUNT, WEIGHT_NAMES, pool_belief
from .search import TERMS, Scout, new_scout, value_plans

_TERM_NAMES = tuple(term.name for term in TERMS)


class ScoutMind(Record):
    scout: Scout
    hindsight: Hindsight
    schedule: Schedule
    # A page is shown the pooled belief, and then the next move needs the same. So this is what it was pooled from.
    was_shown: bool
    shown_belief: Known
    shown_weights: Annotated[Floats, WEIGHT_COUNT]


@kernel
def _is_as_shown(mind: ScoutMind, belief: Belief) -> bool:
    shown, changes = mind.shown_belief, 0
    for row in range(WEIGHT_COUNT):
        changes += mind.shown_weights[row] != mind.scout.pool.weights[row]
    for cell in range(CELLS):
        changes += (shown.gold[cell] != belief.gold[cell]) | (shown.stone[cell] != belief.stone[cell])
        changes += (shown.unseen[cell] != belief.unseen[cell]) | (shown.found_gold[cell] != belief.found_gold[cell])
    return changes == 0


@thin_kernel
def _value(mind: ScoutMind, senses: Senses, values: Floats) -> None:
    if not (mind.was_shown and _is_as_shown(mind, senses.belief)):
        pool_belief(mind.scout.pool, senses.belief)
    mind.was_shown = False
    value_plans(mind.scout, senses, values)


@thin_kernel
def _note(mind: ScoutMind, memory: None, senses: Senses, action: int) -> None:
    note_guesses(mind.hindsight, mind.scout.pool, senses.belief)
    mind.schedule.ticks += 1


@thin_kernel
def _fit(mind: ScoutMind, memory: None, senses: Senses, over: bool) -> None:
    cleared = over and senses.belief.tick < MAX_TICKS  # Only the last gold ends an episode early.
    fit_guesses(mind.hindsight, senses.belief, cleared)
    if mind.schedule.ticks >= max(mind.schedule.ticks_to_fit, 1):
        for row in range(len(mind.hindsight.weights)):
            mind.scout.pool.weights[row] = mind.hindsight.weights[row]


@with_fixed_types
@kernel
def _pool_to_show(boxed: Boxed, senses: Boxed, gold: Floats) -> None:
    mind: ScoutMind = boxed[0]
    pool, shown, belief = mind.scout.pool, mind.shown_belief, senses[0].belief
    pool_belief(pool, belief)
    mind.was_shown = True
    for row in range(WEIGHT_COUNT):
        mind.shown_weights[row] = pool.weights[row]
    for cell in range(CELLS):
        shown.gold[cell], shown.stone[cell] = belief.gold[cell], belief.stone[cell]
        shown.unseen[cell], shown.found_gold[cell] = belief.unseen[cell], belief.found_gold[cell]
        gold[cell] = pool.gold[cell]


class ScoutAgent(FittedAgent):
    kernels, weight_names = Kernels(_value, _note, fit=_fit), WEIGHT_NAMES
    mind: ScoutMind

    def __init__(self) -> None:
        self.mind = ScoutMind.zeroed()
        self.mind.scout = new_scout()
        start_from(self.mind.hindsight, self.weight_vector)

    @property
    def weight_vector(self) -> Floats:
        return self.mind.scout.pool.weights

    @property
    def schedule(self) -> Schedule:
        return self.mind.schedule

    def set_weights(self, weights: Mapping[str, float]) -> None:
        super().set_weights(weights)
        start_from(self.mind.hindsight, self.weight_vector)

    def interrupt(self) -> None:
        """It must not judge its guesses about one board by what it finds on another."""
        self.mind.hindsight.count = 0

    def reasons(self, observation: Observation, values: Floats) -> Reasons:
        scout = self.mind.scout
        return Reasons(
            _TERM_NAMES, scout.term_prices.copy(), scout.terms.copy(), scout.routes[:, 1 : scout.route_steps].copy()
        )

    def gold_belief(self, observation: Observation) -> Floats:
        _pool_to_show(self.mind.boxed, senses_of(observation).boxed, gold := np.empty(CELLS))
        gold.setflags(write=False)
        return gold.reshape(SIZE, SIZE)
