"""One game: a player on a sequence of worlds. Page, command line and arena all drive this."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

import numpy as np

from ..agents.interface import LARGEST_WEIGHT, Update, entropy_of
from ..agents.loading import PlayerSpec, player_of
from ..agents.models import Model, Setup
from ..errors import MAX_SEED, InputError, switch, whole_number
from ..guarded import locked
from ..settings import RULES, text_of
from ..world.board import Board, checked_board
from ..world.episode import choose_boards, set_up
from ..world.senses import lens_for
from ..world.worlds import PAINTED, world_named
from .driver import Driver
from .progress import GateFit, Progress, gate_fit_of, give_weights, progress_of, take_up
from .records import Scene, Tick
from .repainting import Footing, Repainting
from .results import EpisodeResult, History
from .run import NEVER, Run, refit_gate
from .tunable import Tunable

MAX_EPISODES = 10**12  # in one call
LAST_EPISODE = 10**15


class Game(Tunable):
    """A player and its worlds. One seed fixes the whole run.

    `board` implies the painted world unless `world` says otherwise. `gate=None` is the player's own choice.
    A frozen game neither learns nor explores. Every setting is a keyword here, and an attribute afterwards.
    """

    def __init__(
        self,
        model: PlayerSpec = "mob",
        *,
        world: str | None = None,
        board: Board | None = None,
        seed: int = 0,
        gate: bool | str | None = None,
        frozen: bool = False,
        **settings: object,
    ) -> None:
        self._player = player_of(model)
        self._rules = {name: rule.default for name, rule in RULES.items()}
        self._player, self._rules = self._tuned(settings)
        self._board = None if board is None else checked_board(board)
        self._world = world_named(world) if world is not None else "auto" if board is None else "painted"
        self._history, self._edits, self._testing = History(), Repainting(), False

        run, kind = Run.zeroed(), self._player.model
        set_up(run.world, kind.kit, seed, float(self._rules["noise"]), float(self._rules["stone_cost"]))
        run.gate_fitted_after = run.gate_on_after = NEVER
        run.frozen = switch("frozen", frozen)
        agent = kind.make(Setup(kind.kit, self._player.settings, entropy_of(run.world.seed)))
        self._driver = Driver(kind, agent, run, lens_for(kind.kit))
        self.gate = self._player.gate if gate is None else gate
        self._apply_settings()
        self.restart_episode()

    def __repr__(self) -> str:
        rules = "".join(f", {name} {text_of(value)}" for name, value in self.tuned_rules.items())
        state = f"{self.episodes:,} episodes{', frozen' if self.frozen else ''}"
        return f"<Game: {self._player.name} on {self._world} worlds, seed {self.seed}{rules}, {state}>"

    @property
    def agent(self) -> Any:
        """The object that plays: your own, if you gave a class or a function."""
        return self._driver.agent.subject

    @property
    def seed(self) -> int:
        return self._driver.world.seed

    @property
    def history(self) -> History:
        return self._history

    @property
    def episodes(self) -> int:
        """How many episodes have ended."""
        episode, _, over = self._driver.clock()
        return episode + over

    @property
    def episodes_trained(self) -> int:
        """Those among them that it learned from."""
        return self._driver.run.episodes_trained

    @property
    def under_way(self) -> bool:
        """Whether an episode has begun and not ended."""
        return self.moment[1] > 0

    @property
    def moment(self) -> tuple[int, int]:
        """How many episodes have ended, and how many ticks of the next have been played."""
        episode, tick, over = self._driver.clock()
        return (episode + 1, 0) if over else (episode, tick)

    @property
    def world(self) -> str:
        """The kind of world for the episodes to come."""
        return self._world

    @world.setter
    def world(self, name: str) -> None:
        self.choose_boards(name, self._board)

    @property
    def board(self) -> Board | None:
        """What the painted world replays."""
        return self._board

    @board.setter
    def board(self, board: Board | None) -> None:
        self.choose_boards(self._world, board)

    @property
    @locked
    def gate_fit(self) -> GateFit | None:
        return gate_fit_of(self._driver.run)

    @property
    @locked
    def weights(self) -> dict[str, float]:
        """A copy of what the player has learned, by name. Assign a whole dict to change it."""
        return self._driver.agent.weights

    @weights.setter
    def weights(self, weights: Mapping[str, float]) -> None:
        give_weights(self.model, self._driver.agent, weights)

    @property
    @locked
    def updates(self) -> list[Update]:
        """The latest one or two transitions that went through the player's learning rule, newest last."""
        return self._driver.agent.updates

    @property
    def blown_up(self) -> bool:
        """Whether learning has diverged."""
        return any(abs(weight) >= LARGEST_WEIGHT for weight in self.weights.values())

    @property
    def ticks(self) -> int:
        """Played since the game was made or loaded."""
        return self._driver.run.ticks

    @property
    def illegal_moves(self) -> int:
        return self._driver.run.illegal_moves

    @property
    def tick(self) -> Tick | None:
        """The record of the latest `step`, if nothing has been played since."""
        return self._driver.tick

    @property
    def is_fused(self) -> bool:
        """Whether the player runs in the compiled loop."""
        return self._driver.is_fused

    @locked
    def step(self) -> list[EpisodeResult]:
        """Play one tick, whose record is then in `tick`. Returns the episode's result if that ended it."""
        self._check_room()
        return self._note(self._driver.step())

    @locked
    def advance(self, ticks: int | None = None, episodes: int = MAX_EPISODES) -> list[EpisodeResult]:
        """Play up to `ticks` ticks, or for a few milliseconds, stopping after `episodes`. Returns those that ended."""
        ticks = None if ticks is None else whole_number("The number of ticks", ticks, 0, MAX_EPISODES)
        episodes = whole_number("The number of episodes", episodes, 1, MAX_EPISODES)
        return self._note(self._driver.advance(ticks, min(episodes, self._check_room())))

    def _check_room(self) -> int:
        if (room := LAST_EPISODE - self.episodes) <= 0:
            raise InputError(f"A game ends at {LAST_EPISODE:,} episodes.")
        return room

    def _note(self, results: list[EpisodeResult]) -> list[EpisodeResult]:
        if results:
            for result in results[self._edits.edited :]:
                self._history.add(result)
            self._edits = Repainting()
        return results

    def chunks(self, episodes: int) -> Iterator[list[EpisodeResult]]:
        """Play `episodes` episodes, pausing every few milliseconds with the results since the last pause."""
        left = whole_number("The number of episodes", episodes, 0, MAX_EPISODES)
        while left > 0:
            yield (results := self.advance(episodes=left))
            left -= len(results)

    @locked
    def run(self, episodes: int = 20) -> list[EpisodeResult]:
        """Play `episodes` episodes, learning from each unless frozen."""
        return [result for chunk in self.chunks(episodes) for result in chunk]

    def play(self, board: Board) -> EpisodeResult:
        """Play one episode on `board` without learning or exploring. This game is left as it was."""
        twin = self.frozen_twin()
        twin.choose_boards("painted", checked_board(board))
        twin.restart_episode()
        return twin.run(1)[0]

    @locked
    def twin(self) -> Self:
        """A cheap copy that plays this episode out the same. It has no history, and need not learn the same."""
        twin = type(self).__new__(type(self))
        fresh = {"_driver": self._driver.twin(), "_history": History(), "_edits": Repainting()}
        vars(twin).update(vars(self) | fresh | vars(twin))
        return twin

    def frozen_twin(self) -> Self:
        twin = self.twin()
        twin.frozen = True
        return twin

    @locked
    def refit(self) -> bool:
        """Learn now, without waiting for the episode to end. False if the player has no such fit."""
        refit_gate(self._driver.run)
        return self._driver.agent.refit(self._driver.observe())

    @locked
    def scene(self) -> Scene:
        return self._driver.scene()

    @locked
    def ticks_since(self) -> dict[str, int | None]:
        """For the latest gate firing and the latest queen jump, how many ticks have followed it."""
        return self._driver.ticks_since()

    @locked
    def progress(self) -> Progress:
        return progress_of(self._driver, self.episodes)

    @locked
    def take_up(self, progress: Progress) -> None:
        """Carry on from what another game of this model learned, at the start of its next episode."""
        take_up(self._driver, progress)
        self.restart_episode(progress.episodes)

    @locked
    def handed_to(self, model: Model) -> Self:
        """This run, carried on by a new version of its model, with the settings and learning that still apply."""
        heir = type(self)(self._player.carried_to(model), seed=self.seed, frozen=self.frozen)
        heir.tune(**self._rules)
        heir.choose_boards(self._world, self._board)
        heir.take_up(self.progress())
        heir._history = self._history
        return heir

    @locked
    def restart_episode(self, episode: int | None = None) -> None:
        """Go to the start of an episode: by default this one, or the next if this one is over."""
        episode = self.episodes if episode is None else whole_number("The episode", episode, 0, LAST_EPISODE)
        choose_boards(self._driver.world, self._world, self._board, self._testing)
        self._edits = Repainting()
        self._driver.restart(episode)

    @locked
    def choose_boards(self, world: str, board: Board | None) -> None:
        """For the episodes to come, and for this one if it has not begun."""
        self._world, self._board = world_named(world), None if board is None else checked_board(board)
        if self.under_way:
            choose_boards(self._driver.world, self._world, self._board, self._testing)
        else:
            self.restart_episode()

    @locked
    def begin_tests(self, world: str, episode: int = 0, seed: int | None = None) -> None:
        """Move to the arena's test worlds of a kind, which training never meets: its own seed's, or another's."""
        self._driver.world.seed = self.seed if seed is None else whole_number("The seed", seed, 0, MAX_SEED)
        self._world, self._testing = world_named(world), True
        self.restart_episode(episode)

    @locked
    def opening_board(self) -> Board:
        """The board on which the episode on show began, with any edits since."""
        if self._driver.world.kind == PAINTED:
            return self._board or Board()
        return Board(self._driver.ground.opening.tobytes())

    @locked
    def paint(self, board: Board, cells: Iterable[int]) -> None:
        """Replay `board` from now on, and carry its `cells` into the episode under way."""
        touched = np.frombuffer(Board().painted(cells, 1).cells, bool)
        self.choose_boards("painted", checked_board(board))
        if self.under_way:
            live = np.where(touched, np.frombuffer(board.cells, np.uint8), self._driver.ground.cells)
            self._edits.lay(self._driver, PAINTED, board.cells, live)

    @locked
    def footing(self) -> Footing:
        return self._edits.footing(self._driver)

    @locked
    def return_to(self, world: str, board: Board | None, footing: Footing | None) -> None:
        """`choose_boards`, and put the episode under way back on the board that it had at `footing`."""
        was_painted = self._driver.world.kind == PAINTED
        self.choose_boards(world, board)
        if not self.under_way:
            return
        if footing and footing.attempt is self._edits:
            self._edits.go_to(self._driver, footing)
        elif was_painted and world == "painted":
            self._edits.go_to(self._driver, self._edits.footing_on(board or Board(), PAINTED))
        elif was_painted or world == "painted":
            self.restart_episode()

    def close(self) -> None:
        """End the process of an agent file. That also happens when the game is dropped."""
        self._driver.agent.close()
