"""A tournament: the same match for every player and seed, and for each value of a swept setting."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, FIRST_EXCEPTION, Executor, Future, ThreadPoolExecutor, wait
from itertools import count, islice
from threading import Event
from typing import NamedTuple

import cloudpickle
import numpy as np

from ..agents.loading import read_timeout
from ..compiled.records import Floats
from ..errors import MAX_SEED, InputError, names_in, quoted, whole_number
from ..settings import DEFAULT_TIMEOUT, RULES, Value, read_settings
from ..world.board import Board, checked_board
from ..world.worlds import WORLDS, world_named
from .defaults import DEFAULTS
from .entrants import Entrant, EntrantSpec, entrants_of
from .match import MEASURES, Match, Outcome, Trial, match_steps, play_packed
from .sweep import SweepSpec, read_sweep

MAX_SEEDS = 100_000
MAX_EPISODES = 1_000_000
MAX_MATCHES = 5_000_000  # seeds × players × worlds × swept values
MAX_JOBS = 256
MAX_SUBMITTED = 1024  # to an executor at once
_GENERATED_WORLDS = [world for world in WORLDS if world != "painted"]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Place(NamedTuple):
    column: int  # the swept value
    row: int  # the player
    trial: int  # of the match


class _Heat(NamedTuple):
    """A match, and where each of its tests goes among the results."""

    match: Match
    places: list[_Place]


def _worlds(kinds: Sequence[str] | None, boards: Mapping[str, Board] | None) -> dict[str, Board | None]:
    if not isinstance(boards, Mapping | None):
        raise InputError('Give the boards by name, as in boards={"ring": board}.')
    named = {str(name): checked_board(board) for name, board in (boards or {}).items()}
    kinds = kinds if kinds is not None else () if named else DEFAULTS.worlds
    generated = dict.fromkeys(world_named(name, _GENERATED_WORLDS) for name in names_in(kinds))
    if clash := named.keys() & generated:
        raise InputError(f"A board and a world are both called {quoted(clash.pop())}; rename the board.")
    return generated | named


class Tournament:
    """`worlds` defaults to cluster, scatter and spiral, or to none of them when there are `boards`.

    `settings` and the `sweep` apply to each player that has that setting and does not name its own.
    """

    def __init__(
        self,
        players: EntrantSpec | Iterable[EntrantSpec] = DEFAULTS.players,
        worlds: Sequence[str] | None = None,
        boards: Mapping[str, Board] | None = None,
        seeds: int = DEFAULTS.seeds,
        first_seed: int = DEFAULTS.first_seed,
        train: int = DEFAULTS.train,
        test: int = DEFAULTS.test,
        settings: Mapping[str, object] | None = None,
        sweep: SweepSpec | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        self._worlds = _worlds(worlds, boards)
        self.worlds, self.boards = list(self._worlds), {name: board for name, board in self._worlds.items() if board}
        self.seeds = whole_number("The number of seeds", seeds, 1, MAX_SEEDS)
        self.first_seed = whole_number("The first seed", first_seed, 0, MAX_SEED - self.seeds + 1)
        self.train = whole_number("The number of training episodes", train, 0, MAX_EPISODES)
        self.test = whole_number("The number of test episodes", test, 1, MAX_EPISODES)
        self.players = entrants_of(players, read_timeout(timeout), usable_cores())
        if not self.players or not self.worlds:
            raise InputError("The arena needs at least one player and one world.")
        table = {name: setting for entrant in self.players for name, setting in entrant.open_settings.items()}
        self.settings = read_settings("This match", RULES | table, settings or {})
        self.sweep = None if sweep is None else read_sweep(sweep, RULES | table, MAX_EPISODES)
        if self.sweep and self.sweep.name in self.settings:
            raise InputError(f"{self.sweep.name} is both set and swept; give only one.")
        changes = [{self.sweep.name: value} for value in self.sweep.values] if self.sweep else [{}]
        if self.seeds * len(self.players) * len(self.worlds) * len(changes) > MAX_MATCHES:
            raise InputError(f"Seeds × players × worlds × swept values may be at most {MAX_MATCHES:,}.")

        # [seed, swept value, player, world, measure]
        self.means = np.zeros((self.seeds, len(changes), len(self.players), len(self.worlds), len(MEASURES)))
        self._heats = self._plan_heats(changes)
        self._failures: list[dict[int, str]] = [{} for _ in self._heats]  # by seed
        self._heat_done = np.zeros((self.seeds, len(self._heats)), bool)
        self._next_heat = count()

    def _match_for(self, entrant: Entrant, settings: Mapping[str, Value]) -> Match:
        player = entrant.player.tuned({name: settings[name] for name in entrant.open_settings if name in settings})
        rules = {name: settings.get(name, rule.default) for name, rule in RULES.items()}
        train = int(settings.get("train", self.train)) if player.model.learns and not entrant.progress else 0
        return Match(player.gated(None), entrant.progress, rules, (Trial(train, player.gate),), self._worlds, self.test)

    def _plan_heats(self, changes: list[dict[str, Value]]) -> list[_Heat]:
        """Players whose training is the same share one heat, as do all the values of a sweep over `train`."""
        heats: dict[object, _Heat] = {}
        for column, change in enumerate(changes):
            for row, entrant in enumerate(self.players):
                match = self._match_for(entrant, self.settings | change)
                settings = *match.player.settings.values(), *match.rules.values()
                key = (
                    entrant.path or id(match.player.model.make),
                    match.player.model.name,
                    id(match.progress),
                    settings,
                )
                shared, places = heats.get(key, _Heat(match._replace(trials=()), []))
                trials = tuple(dict.fromkeys(shared.trials + match.trials))
                place = _Place(column, row, trials.index(match.trials[0]))
                heats[key] = _Heat(shared._replace(trials=trials), [*places, place])
        return list(heats.values())

    @property
    def progress(self) -> float:
        return float(self._heat_done.mean())

    @property
    def finished_means(self) -> Floats:
        """`means`, for the seeds that every player has finished."""
        return self.means[self._heat_done.all(axis=1)]

    @property
    def errors(self) -> dict[tuple[int, int], str]:
        """By (swept value, player): the failure on its lowest seed, which does not depend on the order of play."""
        failed = zip(self._heats, self._failures, strict=True)
        return {place[:2]: failures[min(failures)] for heat, failures in failed if failures for place in heat.places}

    def cpu_seconds(self) -> float:
        """A rough forecast."""
        return self.seeds * sum(heat.match.cpu_seconds() for heat in self._heats)

    def _matches(self) -> Iterator[tuple[int, int, Match]]:
        """Those not yet taken, by seed and heat. A heat that has failed plays no later seed."""
        while (number := next(self._next_heat)) < self._heat_done.size:
            seed, heat = divmod(number, len(self._heats))
            if min(list(self._failures[heat]), default=seed) < seed:
                self._heat_done[seed, heat] = True
            else:
                yield seed, heat, self._heats[heat].match._replace(seed=self.first_seed + seed)

    def _enter(self, seed: int, heat: int, outcome: Outcome) -> None:
        if isinstance(outcome, str):
            self._failures[heat][seed] = outcome
        else:
            for column, row, trial in self._heats[heat].places:
                self.means[seed, column, row] = outcome[trial]
        self._heat_done[seed, heat] = True

    def steps(self) -> Iterator[None]:
        """Play matches until none is left, pausing every few milliseconds. Threads may each call this."""
        for seed, heat, match in self._matches():
            self._enter(seed, heat, (yield from match_steps(match)))

    def play(self, jobs: int | None = None, on_progress: Callable[[float], None] = lambda _: None) -> None:
        """Play every match on `jobs` threads; by default, one for each core."""
        jobs = whole_number("The number of jobs", usable_cores() if jobs is None else jobs, 1, MAX_JOBS)
        if any(entrant.player.model.runs == "in place" for entrant in self.players):
            jobs = 1  # A user's objects need not be safe under threads, and Python would gain nothing from them.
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

    def play_on(self, executor: Executor, on_progress: Callable[[float], None] = lambda _: None) -> None:
        """Hand every match to an executor. cloudpickle lets a match carry what was defined in a notebook."""
        matches = self._matches()
        pending: dict[Future[Outcome], tuple[int, int]] = {}
        try:
            while True:
                for seed, heat, match in islice(matches, MAX_SUBMITTED - len(pending)):
                    pending[executor.submit(play_packed, cloudpickle.dumps(match))] = seed, heat
                if not pending:
                    return
                for future in wait(pending, return_when=FIRST_COMPLETED).done:
                    self._enter(*pending.pop(future), future.result())
                on_progress(self.progress)
        finally:
            for future in pending:
                future.cancel()
