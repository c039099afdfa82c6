"""The diggers that the challenges are against. Everyone meets the same ones, so scores can be compared."""

from collections.abc import Collection
from functools import cache

from ...agents.players import player_named
from ...agents.registry import BUILT_IN
from ...errors import one_of
from ...play.game import Game

TRAINING_EPISODES = 60


@cache
def _trained(name: str) -> Game:
    game = Game(player_named(name, BUILT_IN), seed=0)
    game.run(TRAINING_EPISODES * game.model.learns)
    return game


def rival_named(name: str, among: Collection[str]) -> Game:
    """It is shared between requests, so play only its twins."""
    return _trained(one_of("digger", name, among))
