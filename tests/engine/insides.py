"""Ways into the engine, for the tests that check its parts."""

from mixture_of_bandits import Game
from mixture_of_bandits.agents.models import MODELS
from mixture_of_bandits.agents.person import person_with
from mixture_of_bandits.agents.players import Player


def inside(game):
    return game._driver


def scout_of(game):
    return game.agent.mind.scout


def by_hand(model="mob", **keywords):
    """A game, and a function that makes one move in it and returns the reward."""
    game = Game(Player(person_with(MODELS[model].kit)), **keywords)

    def act(action):
        game.agent.choice = action
        game.step()
        return game.tick.reward

    return game, act


def ticks_of(game, count):
    """Yield the engine's state before each tick, once that tick is played."""
    for _ in range(count):
        if not game.under_way:
            game.restart_episode()
        before = inside(game).run.clone()
        game.step()
        yield before
