"""The game as a Gymnasium environment: `gymnasium.make("mixture_of_bandits.gym:GoldDigger-v0")`."""

import copy
from threading import Lock
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from .agents.players import player_named
from .compiled.records import Bytes, Singles
from .errors import MAX_SEED, InputError, one_of, quoted, whole_number
from .guarded import UnsettableError
from .settings import RULES, read_settings
from .world.board import CELLS, EMPTY, GOLD, MAX_TICKS, NO_CELL, SIZE, STONE, Board, checked_board, score_of
from .world.episode import World, begin_episode, choose_boards, set_up, take_turn
from .world.senses import Kit
from .world.worlds import WORLDS, world_named

Observation = dict[str, Any]
_PIXELS_PER_CELL = 12
_DUG, _DIGGER = 3, 4
_COLOURS = {
    EMPTY: (247, 244, 236),
    GOLD: (240, 176, 24),
    STONE: (112, 120, 132),
    _DUG: (222, 210, 188),
    _DIGGER: (30, 60, 120),
}


class _Views:
    """A world, with the parts that are read at every step held ready."""

    def __init__(self, world: World, over: bool = False) -> None:
        self.world, self.boxed, self.over, self.lock = world, world.boxed, over, Lock()
        self.belief, options = world.senses.belief, world.senses.options
        self.layers = self.belief.gold, self.belief.stone, self.belief.unseen
        self.landings = options.landings[: options.count]

    def __reduce__(self) -> tuple[Any, ...]:
        with self.lock:
            return _Views, (self.world.clone(), self.over)


class GoldDiggerEnv(gymnasium.Env[Observation, Any]):
    """`model` chooses the moves, and `noise` and `stone_cost` the rules. An illegal move stays in place.

    `reset(seed=s)` gives episode 0 of `mob run --seed s`, and each plain `reset()` the episode after.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        model: str = "mob",
        world: str | None = None,
        board: Board | None = None,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        self.render_mode = render_mode and one_of("render mode", render_mode, ["rgb_array"])
        player = player_named(model)
        if player.gate or player.options:
            raise InputError(f"Here a model only chooses the moves, so it takes no options: not {quoted(model)}.")
        values = {name: rule.default for name, rule in RULES.items()} | read_settings("The environment", RULES, rules)
        state, actions = World.zeroed(), len(player.model.kit.moves)
        set_up(state, Kit(player.model.kit.moves, ()), 0, float(values["noise"]), float(values["stone_cost"]))
        self._now, self._seeded = _Views(state), False
        self._boards = self._boards_for({"world": world, "board": board}, ("auto", None))
        self._begin(0, self._boards)
        self.action_space = spaces.Discrete(actions)
        self.observation_space = spaces.Dict(
            {
                "belief": spaces.Box(0, 1, (3, SIZE, SIZE), np.float32),  # gold, stone and unseen
                "position": spaces.MultiDiscrete([SIZE, SIZE]),
                "tick": spaces.Discrete(MAX_TICKS + 1),
                "action_mask": spaces.MultiBinary(actions),
            }
        )

    def __setattr__(self, name: str, value: object) -> None:
        if not (name.startswith("_") or hasattr(type(self), name) or name in ("action_space", "observation_space")):
            raise UnsettableError(f"Cannot set {name}: give it to gymnasium.make, or in reset's options.")
        super().__setattr__(name, value)

    def __copy__(self) -> "GoldDiggerEnv":
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        world = self._now.world
        return f"<GoldDiggerEnv: episode {world.episode}, a {WORLDS[world.kind]} world, tick {self._now.belief.tick}>"

    @staticmethod
    def _boards_for(options: Any, otherwise: tuple[str, Board | None]) -> tuple[str, Board | None]:
        if not isinstance(options, dict):
            raise InputError(f"The options are a dict, not {quoted(options)}.")
        given = {
            one_of("option", name, ("world", "board")): value for name, value in options.items() if value is not None
        }
        board = checked_board(given["board"]) if "board" in given else otherwise[1]
        return world_named(given.get("world", "painted" if "board" in given else otherwise[0])), board

    def _begin(self, episode: int, boards: tuple[str, Board | None]) -> None:
        now = self._now
        now.world.episode, now.over = episode, False
        choose_boards(now.world, *boards)
        begin_episode(now.world)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options` may give this one episode another `world` or a `board`."""
        boards = self._boards if options is None else self._boards_for(options, self._boards)
        seed = None if seed is None else whole_number("The seed", seed, 0, 2**128)
        with (now := self._now).lock:
            super().reset(seed=seed)
            if seed is not None or not self._seeded:
                now.world.seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed % (MAX_SEED + 1)
            self._begin(now.world.episode + 1 if seed is None and self._seeded else 0, boards)
            self._seeded = True
            observation = self._observe()
        return observation, {"action_mask": observation["action_mask"].copy()}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        now = self._now
        if type(action) is not int or not 0 <= action < len(now.landings):
            action = whole_number("An action", action, 0, len(now.landings) - 1)
        with now.lock:
            if now.over:
                raise InputError("The episode is over; reset before stepping.")
            illegal = bool(now.landings[action] == NO_CELL)
            reward, now.over = take_turn(now.boxed, action)
            observation = self._observe()
            info = {"action_mask": observation["action_mask"].copy(), "illegal": illegal}
            if now.over:
                ground = now.world.ground
                score = score_of(ground.gold_dug, ground.stones, now.belief.tick, now.belief.stone_cost)
                info |= {"score": score, "regret": ground.gold_total - score}
            return observation, reward, now.over, False, info

    def action_masks(self) -> np.typing.NDArray[np.bool_]:
        """The legal actions, under the name that maskable agents look for."""
        return np.not_equal(self._now.landings, NO_CELL)

    def render(self) -> Any:
        """The true board, for people; an agent should not look at it."""
        if self.render_mode is None:
            return None
        cells: Bytes = self._now.world.ground.cells.copy()
        cells[(cells == EMPTY) & (self._now.belief.times_dug > 0)] = _DUG
        cells[self._now.belief.position] = _DIGGER
        picture = np.array(list(_COLOURS.values()), np.uint8)[cells.reshape(SIZE, SIZE)]
        return picture.repeat(_PIXELS_PER_CELL, axis=0).repeat(_PIXELS_PER_CELL, axis=1)

    def _observe(self) -> Observation:
        belief = self._now.belief
        layers: Singles = np.empty((3, CELLS), np.float32)
        layers[0], layers[1], layers[2] = self._now.layers
        return {
            "belief": layers.reshape(3, SIZE, SIZE),
            "position": np.array(divmod(belief.position, SIZE)),
            "tick": belief.tick,
            "action_mask": self.action_masks().view(np.int8),
        }


gymnasium.register("GoldDigger-v0", entry_point=f"{__name__}:GoldDiggerEnv", max_episode_steps=MAX_TICKS)
