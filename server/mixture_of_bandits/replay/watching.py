"""`mob.watch`: which episode is shown, and what the player knows by then."""

import copy
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from ..agents.loading import PlayerSpec
from ..arena.defaults import DEFAULTS
from ..errors import InputError
from ..formats.save import game_for
from ..play.game import Game
from ..settings import RULES
from ..world.board import Board, checked_board
from ..world.worlds import world_named
from .recording import Replay


def watch(
    player: PlayerSpec | Game = "mob",
    world: str | None = None,
    *,
    board: Board | None = None,
    seed: int | None = None,
    train: int | None = None,
    **settings: Any,
) -> Replay:
    """One episode without learning or exploring, to show in a notebook or to `save`.

    It is the arena's first test episode for the seed, and a new learner first trains for `train` episodes, as there.
    A Game is left as it was; without a seed it shows its next episode. Any other keyword is `gate` or a setting.
    """
    if board is not None:
        board, world = checked_board(board), "painted" if world is None else world
    if world is not None and (world := world_named(world)) != "painted" and board:
        raise InputError("Give a world or a board, not both.")
    if isinstance(player, Game):
        if train is not None:
            raise InputError("A Game is shown as it is; train it with game.run(episodes).")
        return _test(_tuned_copy(player, settings), world, board, seed)
    with closing(game_for(player, seed=0 if seed is None else seed, **settings)) as game:
        if game.frozen and train is not None:
            raise InputError("A save, or a frozen player, is shown as it is, so it takes no train.")
        for _ in game.chunks(DEFAULTS.train * (game.model.learns and not game.frozen) if train is None else train):
            pass
        return _test(game, world, board, game.seed)


def _tuned_copy(game: Game, settings: Mapping[str, Any]) -> Game:
    tuning = {name: value for name, value in settings.items() if name != "gate"}
    twin = copy.deepcopy(game) if tuning.keys() - RULES.keys() else game.twin()  # A twin cannot refit.
    twin.gate = settings.get("gate", twin.player.gate)
    twin.tune(**tuning)
    return twin


def _test(game: Game, world: str | None, board: Board | None, seed: int | None) -> Replay:
    game.frozen = True
    game.choose_boards(world or game.world, board or game.board)
    if game.world == "painted" and game.board is None:
        raise InputError("The painted world needs a painting: give a board.")
    if seed is not None:
        game.begin_tests(game.world, seed=seed)
    return Replay.record(game)
