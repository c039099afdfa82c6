"""One match: a player trains on auto with one seed, then is tested frozen on worlds that training never meets.

A match holds all that it needs, so it can be played in any thread or process, or on another machine.
"""

import math
import pickle
from collections.abc import Generator, Mapping
from contextlib import closing
from typing import NamedTuple

import numpy as np

from ..agents.interface import AgentError
from ..agents.models import MODELS
from ..agents.players import Player
from ..compiled.records import Floats
from ..play.game import Game
from ..play.progress import Progress
from ..settings import Values
from ..world.board import MAX_TICKS, Board

MEASURES = REGRET, GOLD_DUG, GOLD_TOTAL, TICKS, ILLEGAL = range(5)
_SETUP_COST = 500  # microseconds


class Trial(NamedTuple):
    """One test of a match's player. Trials share their training."""

    train: int  # the episodes before it
    gate: str | None


class Match(NamedTuple):
    player: Player  # as it trains
    progress: Progress | None  # what it knows already
    rules: Values
    trials: tuple[Trial, ...]
    worlds: Mapping[str, Board | None]
    test: int
    seed: int = 0

    def cpu_seconds(self) -> float:
        """A rough forecast."""
        episode = self.player.model.tick_cost * MAX_TICKS * 2 / 3
        tests = len(self.trials) * len(self.worlds) * (_SETUP_COST + self.test * episode * self.player.model.test_share)
        return (max(trial.train for trial in self.trials) * episode + tests) / 1e6


Outcome = Floats | str  # [trial, world, measure], as means over the test episodes; or why the player failed


def _test(game: Game, episodes: int) -> Generator[None, None, Floats]:
    """It sums in batches that go by ticks, not by the clock, so that even the last digit always rounds the same way."""
    totals, batch, illegal_before = np.zeros(len(MEASURES)), np.zeros(len(MEASURES)), game.illegal_moves
    span = (game.model if game.is_fused else MODELS["mob"]).chunk_ticks
    ticks = batch_ends = 0
    for results in game.chunks(episodes):
        for row in results:
            if (ticks := ticks + row.ticks) > batch_ends:
                totals, batch, batch_ends = totals + batch, np.zeros(len(MEASURES)), math.ceil(ticks / span) * span
            batch[:ILLEGAL] += row.regret, row.gold_dug, row.gold_total, row.ticks
        yield
    batch[ILLEGAL] = game.illegal_moves - illegal_before
    return (totals + batch) / episodes


def match_steps(match: Match) -> Generator[None, None, Outcome]:
    """Pauses every few milliseconds."""
    means = np.zeros((len(match.trials), len(match.worlds), len(MEASURES)))
    try:
        with closing(Game(match.player, seed=match.seed, **match.rules)) as game:  # type: ignore[arg-type]
            if match.progress:
                game.take_up(match.progress)
            trained = 0
            for (train, gate), by_world in sorted(
                zip(match.trials, means, strict=True), key=lambda pair: pair[0].train
            ):
                for _ in game.chunks(train - trained):
                    yield
                trained = train
                for index, (world, board) in enumerate(match.worlds.items()):
                    twin = game.frozen_twin()
                    twin.gate, twin.board = gate, board
                    twin.begin_tests("painted" if board else world)
                    by_world[index] = yield from _test(twin, match.test)
    except AgentError as error:
        return str(error)
    return means


def play_packed(match: bytes) -> Outcome:
    """Play a pickled match."""
    steps = match_steps(pickle.loads(match))
    while True:
        try:
            next(steps)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
