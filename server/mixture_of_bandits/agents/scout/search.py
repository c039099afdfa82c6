"""Values every legal move by the best plan found behind it."""

from typing import Annotated

import numpy as np

from ...compiled.jit import kernel
from ...compiled.records import Floats, Ints, Record
from ...world.belief import Belief
from ...world.board import MAX_TICKS, NO_CELL
from ...world.features import Feature
from ...world.moves import MOVE_COUNT
from ...world.options import Options
from ...world.senses import Senses
from .dials import DISCOUNT, LATER_SIGHT, OVERLAP, PULL, SIGHT, STONE, Dials, read_tuning, turn_dials
from .plan import MAX_STEPS, Plan, clear_plan, extend, fresh_sight, gold_and_stones, next_landing, pull_left, undo_plan
from .pooling import Pool, pool_belief
from .prices import Prices, set_prices

PLAN_STEPS = 3
TUNED_STONE_COST = 0.5  # A stone's extra price was tuned at this cost, and grows in step with it.
TERMS = (
    Feature("gold_now", "Gold on this move"),
    Feature("gold_later", "Gold later in the plan"),
    Feature("stones", "Stones on the way"),
    Feature("sight", "Doubt it would clear up"),
    Feature("pull", "Gold near the plan's end"),
)
GOLD_NOW, GOLD_LATER, STONES, DOUBT_SENSED, GOLD_BEYOND = range(len(TERMS))


class Scout(Record):
    pool: Pool
    dials: Dials
    prices: Prices
    plan: Plan
    plan_steps: int

    # Of the latest decision: a move's value is term_prices · terms[:, move].
    term_prices: Annotated[Floats, len(TERMS)]
    terms: Annotated[Floats, len(TERMS), MOVE_COUNT]
    routes: Annotated[Ints, MOVE_COUNT, MAX_STEPS]  # the landings of each move's plan
    route_steps: int


def new_scout() -> Scout:
    scout = Scout.zeroed()
    scout.dials.tuning[:] = read_tuning()
    scout.plan_steps = PLAN_STEPS
    return scout


@kernel
def _best_next_move(scout: Scout, move_count: int) -> tuple[int, int]:
    """The move that would add most if the plan ended with it, and its landing."""
    plan, prices, overlap = scout.plan, scout.prices, scout.dials.now[OVERLAP]
    per_stone, per_pull = scout.term_prices[STONES], scout.term_prices[GOLD_BEYOND]
    per_sight = scout.term_prices[DOUBT_SENSED] * scout.dials.now[LATER_SIGHT]
    best, best_move, best_landing = -np.inf, 0, 0
    for move in range(move_count):
        landing = next_landing(plan, move)
        if landing == NO_CELL:
            continue
        gold, stones = gold_and_stones(plan, prices, move, landing)
        value, most_pull = gold + per_stone * stones, per_pull * prices.pull[np.uint64(landing)]
        # The plan so far only lowers sight and pull, so most moves fall short before the costly part.
        if value + per_sight * prices.sight[np.uint64(landing)] + most_pull <= best:
            continue
        value += per_sight * fresh_sight(plan, prices, landing, overlap)
        if value + most_pull <= best:
            continue
        value += per_pull * pull_left(plan, prices, move, landing)
        if value > best:
            best, best_move, best_landing = value, move, landing
    return best_move, best_landing


@kernel
def _plan_behind(scout: Scout, options: Options, belief: Belief, first_move: int) -> None:
    """Follow a first move with the best next move, again and again, and add up the terms."""
    plan, prices, terms, dials = scout.plan, scout.prices, scout.terms, scout.dials.now
    undo_plan(plan, prices)
    move, landing, weight = first_move, options.landings[first_move], 1.0
    for step in range(scout.route_steps):
        if step > 0:
            move, landing = _best_next_move(scout, options.count)
        gold, stones = gold_and_stones(plan, prices, move, landing)
        terms[GOLD_LATER if step else GOLD_NOW, first_move] += weight * gold
        terms[STONES, first_move] += weight * stones
        sight = fresh_sight(plan, prices, landing, dials[OVERLAP])
        terms[DOUBT_SENSED, first_move] += weight * sight * (dials[LATER_SIGHT] if step else 1.0)
        scout.routes[first_move, step] = landing
        if step == scout.route_steps - 1:
            terms[GOLD_BEYOND, first_move] = weight * pull_left(plan, prices, move, landing)
        else:
            extend(plan, belief, move, landing)
        weight *= dials[DISCOUNT]


@kernel
def value_plans(scout: Scout, senses: Senses, values: Floats) -> None:
    """Scout has every move, so its actions and its moves are the same numbers."""
    options, belief, dials, term_prices = senses.options, senses.belief, scout.dials.now, scout.term_prices
    pool_belief(scout.pool, belief)
    turn_dials(scout.dials, scout.pool, belief)
    set_prices(scout.prices, dials, scout.pool, belief)
    clear_plan(scout.plan, scout.prices)
    term_prices[GOLD_NOW] = term_prices[GOLD_LATER] = 1.0
    term_prices[STONES] = -belief.stone_cost * (1 + dials[STONE] / TUNED_STONE_COST)
    term_prices[DOUBT_SENSED], term_prices[GOLD_BEYOND] = dials[SIGHT], dials[PULL]
    scout.route_steps = min(scout.plan_steps, MAX_TICKS - belief.tick)

    for move in range(options.count):
        for term in range(len(term_prices)):
            scout.terms[term, move] = 0.0
        if options.landings[move] != NO_CELL:
            _plan_behind(scout, options, belief, move)
        values[move] = 0.0
        for term in range(len(term_prices)):
            values[move] += term_prices[term] * scout.terms[term, move]
