"""One game: a model that learns on a sequence of worlds. Page, command line and arena all drive this."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

import numpy as np

from ..compiled.records import Floats
from ..errors import MAX_SEED, InputError, whole_number
from .board import CELLS, NO_CELL, Board
from .episode import NEVER, TALLY, Run, advance, begin_episode, learn
from .features import FEATURES
from .gate import OFF, ON
from .ground import repaint
from .models import model_named
from .replay import new_replay
from .results import EpisodeResult, History, results_of
from .scout.hindsight import start_from
from .scout.pooling import WEIGHT_NAMES
from .scout.search import new_scout
from .worlds import PAINTED, WORLDS, world_named

MAX_EPISODES = 10**12
TRANSITIONS_AFTER_LOADING = 1500  # Refitting on fewer would forget most of what the save had learned.
CHUNK_MICROSECONDS = 7500  # Short enough to stop promptly, long enough to hide the call.


class Game:
    """A digger and its worlds. One seed fixes the whole run.

    `board` implies the painted world unless `world` says otherwise. `gate=None` is the model's default.
    A frozen game neither learns nor explores.
    """

    def __init__(
        self,
        model: str = "mob",
        *,
        world: str | None = None,
        board: Board | None = None,
        seed: int = 0,
        gate: bool | None = None,
        frozen: bool = False,
    ) -> None:
        self.model = model_named(model)
        self.history = History()
        self.state = state = Run.zeroed()
        self.replay = None if self.model.plans else new_replay(self.model)
        self.scout = new_scout() if self.model.plans else None
        self._tallies = np.zeros(256, TALLY)
        self._edited = False

        state.seed = whole_number("The seed", seed, 0, MAX_SEED)
        state.transitions_to_fit, state.gate_fitted_after = 1, NEVER
        options, planner = state.agent.options, state.agent.planner
        options.count, planner.feature_count = len(self.model.moves), len(self.model.features)
        options.moves[: options.count] = self.model.moves
        planner.features[: planner.feature_count] = self.model.features
        planner.table.wanted[list(self.model.features)] = True
        self.board = board
        self.world = world if world is not None else "auto" if board is None else "painted"
        self.gate = self.model.gate_on if gate is None else gate
        self.frozen = frozen
        self.restart_episode()

    @property
    def seed(self) -> int:
        return self.state.seed

    @property
    def world(self) -> str:
        """The kind of world for the episodes to come."""
        return WORLDS[self.state.world]

    @world.setter
    def world(self, name: str) -> None:
        self.state.world = WORLDS.index(world_named(name))

    @property
    def board(self) -> Board | None:
        """The painting that the painted world replays."""
        return self._board

    @board.setter
    def board(self, board: Board | None) -> None:
        if not isinstance(board, Board | None):
            raise InputError("Expected a Board; read_board and parse_board make one from a file or text.")
        self._board, shown = board, board or Board()
        self.state.painting[:] = np.frombuffer(shown.cells, np.uint8)
        self.state.painted_start = NO_CELL if shown.start is None else shown.start

    @property
    def gate(self) -> bool:
        return self.state.agent.gate.setting != OFF

    @gate.setter
    def gate(self, on: bool) -> None:
        if on not in (True, False):
            raise InputError("The gate setting must be True or False.")
        self.state.agent.gate.setting = ON if on else OFF

    @property
    def frozen(self) -> bool:
        return self.state.frozen

    @frozen.setter
    def frozen(self, frozen: bool) -> None:
        self.state.frozen = frozen

    @property
    def episodes(self) -> int:
        """How many episodes have ended."""
        return self.state.episode + self.state.ground.over

    @property
    def weights(self) -> dict[str, float]:
        """What the model has learned, by name."""
        features = [FEATURES[feature].name for feature in self.model.features]
        names = WEIGHT_NAMES if self.model.plans else features
        return dict(zip(names, self._weight_vector.tolist(), strict=False))

    @weights.setter
    def weights(self, weights: Mapping[str, float]) -> None:
        """A feature left out gets zero, so weights saved before it existed play as they did."""
        names = list(self.weights)
        if unknown := sorted(weights.keys() - names):
            raise InputError(f"{self.model.label} has no weight named {unknown[0][:40]!r}.")
        values = np.array([weights.get(name, 0.0) for name in names], float)
        if not (np.abs(values) <= 1e6).all():
            raise InputError("Weights must be numbers between -1,000,000 and 1,000,000.")
        self._weight_vector[: len(names)] = values
        if self.scout is not None:
            start_from(self.scout.hindsight, values)
        if values.any():
            self.state.transitions_to_fit = self.state.recorder.total + TRANSITIONS_AFTER_LOADING

    @property
    def _weight_vector(self) -> Floats:
        return self.state.agent.planner.weights if self.scout is None else self.scout.pool.weights

    @property
    def transitions_missing(self) -> int:
        """How many more ticks the model needs before a refit changes its weights."""
        return max(0, self.state.transitions_to_fit - self.state.recorder.total)

    def advance(self, ticks: int | None = None, episodes: int = MAX_EPISODES) -> list[EpisodeResult]:
        """Play up to `ticks` ticks, stopping early after `episodes` episodes. Returns those that ended.

        By default it plays as many ticks as take this model a few milliseconds.
        """
        if ticks is None:
            ticks = CHUNK_MICROSECONDS // self.model.tick_cost
        tallies = self._tallies[: max(1, episodes)]
        ended = advance(self.state.boxed, self.replay, self.scout, ticks, tallies)
        if not ended:
            return []
        results = results_of(tallies[:ended])
        for result in results[self._edited :]:
            self.history.add(result)
        self._edited = False
        return results

    def chunks(self, episodes: int) -> Iterator[list[EpisodeResult]]:
        """Play `episodes` episodes, pausing every few milliseconds with the results since the last pause."""
        goal = self.episodes + whole_number("The number of episodes", episodes, 0, MAX_EPISODES)
        while self.episodes < goal:
            yield self.advance(episodes=goal - self.episodes)

    def run(self, episodes: int = 20) -> list[EpisodeResult]:
        """Play `episodes` episodes, learning after each unless frozen."""
        self.show_settings()
        return [result for chunk in self.chunks(episodes) for result in chunk]

    def play(self, board: Board) -> EpisodeResult:
        """Play one episode on `board` without learning or exploring. This game is left as it was."""
        twin = self.frozen_twin()
        twin.board, twin.world = board, "painted"
        twin.restart_episode()
        return twin.run(1)[0]

    def frozen_twin(self) -> Self:
        """A frozen copy, in the same position, that shares nothing it could change."""
        twin = copy.copy(self)
        twin.state, twin.history, twin._tallies = self.state.clone(), History(), self._tallies.copy()
        twin.replay = None if self.replay is None else new_replay(self.model, capacity=1)
        twin.scout = None if self.scout is None else self.scout.clone()
        twin.frozen = True
        return twin

    def refit(self) -> None:
        learn(self.state, self.replay, self.scout)

    def restart_episode(self, episode: int | None = None) -> None:
        """Go to the start of an episode: by default this one, or the next if this one is over."""
        self.state.episode = self.episodes if episode is None else episode
        self._edited = False
        self._drop_guesses()
        begin_episode(self.state)

    def _drop_guesses(self) -> None:
        """Scout must not judge its guesses about one board by what it finds on another."""
        if self.scout is not None:
            self.scout.hindsight.count = 0

    def begin_tests(self, world: str, episode: int = 0) -> None:
        """Move to the test worlds of a kind, which training never meets."""
        self.world = world
        self.state.suite = 1 + self.state.world
        self.restart_episode(episode)

    def show_settings(self) -> None:
        """Between episodes, lay the board out again, so that a new world or painting shows at once."""
        if self.state.belief.tick == 0 or self.state.ground.over:
            self.restart_episode()

    def opening_board(self) -> Board:
        """The board on which the episode on show began."""
        if self.state.kind == PAINTED:
            return self.board or Board()
        return Board(self.state.ground.opening.tobytes())

    def paint(self, board: Board, cells: Iterable[int]) -> None:
        """Make `board` the painting, and carry its `cells` into the episode under way."""
        self.board, self.world = board, "painted"
        self.show_settings()
        if self.state.belief.tick > 0:
            touched = np.zeros(CELLS, np.uint8)
            touched[list(cells)] = True
            repaint(self.state.ground, self.state.belief, self.state.painting, touched)
            self.state.kind = PAINTED
            self._edited = True
            self._drop_guesses()
