"""Playing the matches: for each seed, train on auto, then test frozen on worlds that training never meets."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from itertools import count
from threading import Event

import numpy as np

from ..digger.board import MAX_TICKS, Board
from ..digger.game import Game
from ..digger.models import MODELS
from ..digger.results import EpisodeResult
from ..digger.worlds import WORLDS, world_named
from ..errors import MAX_SEED, InputError, names_in, quoted, whole_number
from .clairvoyant import EPISODE_COST, play_clairvoyant
from .players import CLAIRVOYANT, Player, player_named

DEFAULT_PLAYERS = ("mob", "mob_knight", "mob_global")
DEFAULT_WORLDS = ("cluster", "scatter", "spiral")
_GENERATED_WORLDS = [world for world in WORLDS if world != "painted"]
MAX_SEEDS = 100_000
MAX_EPISODES = 1_000_000
MAX_MATCHES = 5_000_000  # seeds × players × worlds
MAX_JOBS = 256
_SETUP_COST = 500  # microseconds
REGRET, GOLD_DUG, GOLD_TOTAL, TICKS = range(4)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Tournament:
    """`worlds` defaults to cluster, scatter and spiral, or to none of them when there are `boards`."""

    def __init__(
        self,
        players: Sequence[str] = DEFAULT_PLAYERS,
        worlds: Sequence[str] | None = None,
        boards: Mapping[str, Board] | None = None,
        seeds: int = 12,
        first_seed: int = 0,
        train: int = 20,
        test: int = 50,
    ) -> None:
        self.players = list({player.name: player for player in map(player_named, names_in(players))}.values())
        if not isinstance(boards, Mapping | None):
            raise InputError('Give the boards by name, as in boards={"ring": board}.')
        self.boards = dict(boards or {})
        if worlds is None:
            worlds = () if self.boards else DEFAULT_WORLDS
        kinds = list(dict.fromkeys(world_named(name, _GENERATED_WORLDS) for name in names_in(worlds)))
        if clash := self.boards.keys() & kinds:
            raise InputError(f"A board and a world are both called {quoted(clash.pop())}; rename the board.")
        self.worlds = [*kinds, *self.boards]
        if not self.players or not self.worlds:
            raise InputError("The arena needs at least one player and one world.")
        self.seeds = whole_number("The number of seeds", seeds, 1, MAX_SEEDS)
        self.first_seed = whole_number("The first seed", first_seed, 0, MAX_SEED - self.seeds + 1)
        self.train = whole_number("The number of training episodes", train, 0, MAX_EPISODES)
        self.test = whole_number("The number of test episodes", test, 1, MAX_EPISODES)
        if self.seeds * len(self.players) * len(self.worlds) > MAX_MATCHES:
            raise InputError(f"Seeds × players × worlds may be at most {MAX_MATCHES:,}.")

        # [seed, player, world, measure]: means over the test episodes.
        self.means = np.zeros((self.seeds, len(self.players), len(self.worlds), 4))
        # Players of one model share their training, so they are played together, as one heat.
        self._heats: dict[str, list[Player]] = {}
        for player in self.players:
            self._heats.setdefault(player.model or player.name, []).append(player)
        self._heat_done = np.zeros((self.seeds, len(self._heats)), bool)
        self._next_heat = count()

    @property
    def progress(self) -> float:
        return float(self._heat_done.mean())

    @property
    def finished_means(self) -> np.typing.NDArray[np.float64]:
        """`means`, for the seeds that every player has finished."""
        return self.means[self._heat_done.all(axis=1)]

    def cpu_seconds(self) -> float:
        """A rough forecast."""
        microseconds = 0
        for name, players in self._heats.items():
            model = MODELS[players[0].model or "mob"]
            training_cost = model.tick_cost * MAX_TICKS * 2 // 3
            test_cost = training_cost if model.plans else training_cost // 2  # Half of a linear model's is its fit.
            match_cost = _SETUP_COST + self.test * (EPISODE_COST if name == CLAIRVOYANT else test_cost)
            microseconds += self.train * training_cost * (name in MODELS) + match_cost * len(players) * len(self.worlds)
        return self.seeds * microseconds / 1e6

    def steps(self) -> Iterator[None]:
        """Play heats until none is left, pausing every few milliseconds. Threads may each call this."""
        heats = list(self._heats.values())
        while (number := next(self._next_heat)) < self._heat_done.size:
            seed, heat = divmod(number, len(heats))
            yield from self._play_heat(seed, heats[heat])
            self._heat_done[seed, heat] = True

    def play(self, jobs: int | None = None, on_progress: Callable[[float], None] = lambda _: None) -> None:
        """Play every heat on `jobs` threads; by default, one for each core."""
        jobs = whole_number("The number of jobs", usable_cores() if jobs is None else jobs, 1, MAX_JOBS)
        stopping = Event()

        def work() -> None:
            for _ in self.steps():
                if stopping.is_set():
                    return

        with ThreadPoolExecutor(jobs) as pool:
            try:
                pending = {pool.submit(work) for _ in range(jobs)}
                while pending:
                    done, pending = wait(pending, timeout=0.1, return_when=FIRST_EXCEPTION)
                    for worker in done:
                        worker.result()
                    on_progress(self.progress)
            finally:
                stopping.set()

    def _play_heat(self, seed: int, players: list[Player]) -> Iterator[None]:
        game = Game(players[0].model or "mob", seed=self.first_seed + seed)
        if players[0].model:
            for _ in game.chunks(self.train):
                yield
        for player in players:
            for index, world in enumerate(self.worlds):
                totals = np.zeros(4)
                for results in self._test(game, player, world):
                    if results:
                        rows = [(row.regret, row.gold_dug, row.gold_total, row.ticks) for row in results]
                        totals += np.sum(rows, axis=0)
                    yield
                self.means[seed, self.players.index(player), index] = totals / self.test

    def _test(self, trained: Game, player: Player, world: str) -> Iterator[list[EpisodeResult]]:
        game = trained.frozen_twin()
        game.board = self.boards.get(world)
        game.begin_tests("painted" if game.board else world)
        if player.gate is not None:
            game.state.agent.gate.setting = player.gate
        if player.weights is not None:
            game.weights = player.weights
        if player.name == CLAIRVOYANT:
            return play_clairvoyant(game, self.test)
        return game.chunks(self.test)
