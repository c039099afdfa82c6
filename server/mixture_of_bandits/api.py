"""The one-call ways in, for scripts and notebooks."""

from collections.abc import Mapping, Sequence

from .arena.standings import Standing, standings
from .arena.tournament import DEFAULT_PLAYERS, Tournament
from .digger.board import Board
from .digger.game import Game


def train(
    model: str = "mob",
    episodes: int = 20,
    *,
    world: str | None = None,
    board: Board | None = None,
    seed: int = 0,
    gate: bool | None = None,
) -> Game:
    """A new game, after `episodes` episodes of learning."""
    game = Game(model, world=world, board=board, seed=seed, gate=gate)
    for _ in game.chunks(episodes):
        pass
    return game


def run_arena(
    players: Sequence[str] = DEFAULT_PLAYERS,
    worlds: Sequence[str] | None = None,
    *,
    boards: Mapping[str, Board] | None = None,
    seeds: int = 12,
    first_seed: int = 0,
    train: int = 20,
    test: int = 50,
    jobs: int | None = None,
) -> list[Standing]:
    """The rows of `mob arena`. Every player is compared with the first."""
    tournament = Tournament(players, worlds, boards, seeds, first_seed, train, test)
    tournament.play(jobs)
    return standings(tournament)
