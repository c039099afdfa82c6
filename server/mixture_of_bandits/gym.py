"""The game as a Gymnasium environment: `gymnasium.make("mixture_of_bandits.gym:GoldDigger-v0")`."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from .compiled.records import Bytes, Singles
from .digger.board import CELLS, EMPTY, GOLD, MAX_TICKS, NO_CELL, SIZE, STONE, Board
from .digger.game import Game
from .digger.manual import ManualEpisode
from .errors import MAX_SEED, one_of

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


class GoldDiggerEnv(gymnasium.Env[Observation, Any]):
    """`model` chooses the moves. An illegal move stays in place and costs the tick.

    `reset(seed=s)` gives episode 0 of `mob run --seed s`, and each plain `reset()` the episode after.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        model: str = "mob",
        world: str | None = None,
        board: Board | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = render_mode and one_of("render mode", render_mode, ["rgb_array"])
        self._episode = ManualEpisode(Game(model, world=world, board=board))
        self._state, self._belief = self._episode.game.state, self._episode.belief
        self._layers = (self._belief.gold, self._belief.stone, self._belief.unseen)
        self._seeded = False
        actions = len(self._episode.landings)
        self.action_space = spaces.Discrete(actions)
        self.observation_space = spaces.Dict(
            {
                "belief": spaces.Box(0, 1, (3, SIZE, SIZE), np.float32),  # gold, stone and unseen
                "position": spaces.MultiDiscrete([SIZE, SIZE]),
                "tick": spaces.Discrete(MAX_TICKS + 1),
                "action_mask": spaces.MultiBinary(actions),
            }
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is not None or not self._seeded:
            self._state.seed = int(self.np_random.integers(MAX_SEED)) if seed is None else seed % (MAX_SEED + 1)
            self._episode.restart(0)
        else:
            self._episode.restart(self._state.episode + 1)
        self._seeded = True
        observation = self._observe()
        return observation, {"action_mask": observation["action_mask"].copy()}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode, action = self._episode, np.asarray(action).item() if type(action) is not int else action
        illegal = not episode.is_legal(action)
        reward = episode.act(action)
        observation = self._observe()
        info = {"action_mask": observation["action_mask"].copy(), "illegal": illegal}
        if not episode.over:
            return observation, reward, False, False, info
        ground = episode.ground
        cleared = 0 < ground.gold_dug == ground.gold_total
        info |= {"score": episode.score, "regret": ground.gold_total - episode.score}
        return observation, reward, cleared, not cleared, info

    def action_masks(self) -> np.typing.NDArray[np.bool_]:
        """The legal actions, under the name that maskable agents look for."""
        return np.not_equal(self._episode.landings, NO_CELL)

    def render(self) -> Any:
        """The true board, for people; an agent should not look at it."""
        if self.render_mode is None:
            return None
        cells: Bytes = self._episode.ground.cells.copy()
        cells[(cells == EMPTY) & (self._belief.times_dug > 0)] = _DUG
        cells[self._belief.position] = _DIGGER
        picture = np.array(list(_COLOURS.values()), np.uint8)[cells.reshape(SIZE, SIZE)]
        return picture.repeat(_PIXELS_PER_CELL, axis=0).repeat(_PIXELS_PER_CELL, axis=1)

    def _observe(self) -> Observation:
        layers: Singles = np.empty((3, CELLS), np.float32)
        layers[0], layers[1], layers[2] = self._layers
        return {
            "belief": layers.reshape(3, SIZE, SIZE),
            "position": np.array(divmod(self._belief.position, SIZE)),
            "tick": self._belief.tick,
            "action_mask": self.action_masks().view(np.int8),
        }


gymnasium.register("GoldDigger-v0", entry_point=f"{__name__}:GoldDiggerEnv")
