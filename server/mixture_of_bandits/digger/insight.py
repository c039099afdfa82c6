"""What a game is thinking, for those who display or trace it."""

from ..compiled.records import Floats
from .board import SIZE
from .features import FEATURES, Feature
from .game import Game
from .models import Model
from .moves import MOVES
from .scout.pooling import pool_belief
from .scout.search import TERMS


def terms_of(model: Model) -> list[Feature]:
    """The terms that add up to a move's value."""
    return list(TERMS) if model.plans else [FEATURES[feature] for feature in model.features]


def latest_terms(game: Game) -> tuple[Floats, Floats]:
    """Weights [term] and features [term, action] of the latest decision: values = weights @ features."""
    if game.scout is not None:
        return game.scout.term_prices, game.scout.terms
    planner, model = game.state.agent.planner, game.model
    features = planner.table.values.take(model.features, axis=0)[:, : len(model.moves)]
    return planner.weights_used[: len(model.features)], features


def gold_belief(game: Game) -> Floats:
    """The chance of gold in each cell, as the model reckons it now."""
    if game.scout is None:
        return game.state.belief.gold
    pool_belief(game.scout.pool, game.state.belief)  # There have been new readings since the decision.
    return game.scout.pool.gold


def latest_plan(game: Game) -> list[int]:
    """The cells on which the model means to land after its latest move. Empty if it plans no further."""
    scout, state = game.scout, game.state
    if scout is None or state.belief.tick == 0 or state.ground.over:
        return []
    return [int(cell) for cell in scout.routes[state.agent.decision.action, 1 : scout.route_steps]]


def path_of(move: int, landing: int) -> list[tuple[int, int]]:
    """The (row, column) of each cell that a move digs."""
    row, column = divmod(landing, SIZE)
    return [(row + down, column + right) for down, right in MOVES[move].path]
