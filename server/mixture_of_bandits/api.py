"""The one-call ways in, for scripts and notebooks."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from .agents.loading import PlayerSpec
from .arena.defaults import DEFAULTS
from .arena.entrants import EntrantSpec
from .arena.standings import Standing, standings
from .arena.sweep import SweepSpec
from .arena.tournament import Tournament
from .errors import InputError
from .formats.save import game_for
from .play.game import Game
from .settings import DEFAULT_TIMEOUT
from .world.board import Board


def train(model: PlayerSpec = "mob", episodes: int = DEFAULTS.train, **keywords: Any) -> Game:
    """A new game, after `episodes` episodes of learning.

    It takes the keywords of `Game`: world, board, seed, gate, and any setting, such as gamma.
    """
    game = game_for(model, **keywords)
    for _ in game.chunks(episodes):
        pass
    return game


def run_arena(
    players: EntrantSpec | Iterable[EntrantSpec] = DEFAULTS.players,
    worlds: Sequence[str] | None = None,
    *,
    boards: Mapping[str, Board] | None = None,
    seeds: int = DEFAULTS.seeds,
    first_seed: int = DEFAULTS.first_seed,
    train: int = DEFAULTS.train,
    test: int = DEFAULTS.test,
    sweep: SweepSpec | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    **settings: object,
) -> list[Standing]:
    """The rows of `mob arena`. Every player is compared with the first.

    Any other keyword is a setting, for the rules or for each player that has it.
    """
    if executor is not None and (jobs is not None or not hasattr(executor, "submit")):
        raise InputError("executor takes a concurrent.futures executor, in place of jobs.")
    tournament = Tournament(players, worlds, boards, seeds, first_seed, train, test, settings, sweep, timeout)
    if executor is None:
        tournament.play(jobs)
    else:
        tournament.play_on(executor)
    return standings(tournament)
