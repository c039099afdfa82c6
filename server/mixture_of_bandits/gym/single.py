"""One environment."""

from typing import Any

import gymnasium
import numpy as np

from ..errors import InputError, one_of, whole_number
from ..world.board import Board
from ..world.observation import Flags
from ..world.worlds import WORLDS
from .lane import step_one
from .lanes import METADATA, Boards, LaneHolder, checked_seed, new_lanes


class GoldDiggerEnv(LaneHolder, gymnasium.Env[Any, Any]):
    """`model` chooses the moves and features, and `noise` and `stone_cost` the rules. An illegal move stays in place.

    `reset(seed=s)` gives episode 0 of `mob run --seed s`, and each plain `reset()` the episode after.
    With `testing` they are the arena's test episodes for that seed.
    """

    metadata = METADATA

    def __init__(
        self,
        model: str = "mob",
        world: str | None = None,
        board: Board | None = None,
        render_mode: str | None = None,
        *,
        observation: str = "belief",
        testing: bool = False,
        **settings: object,
    ) -> None:
        self.render_mode = render_mode and one_of("render mode", render_mode, METADATA["render_modes"])
        boards = Boards().changed({"world": world, "board": board, "testing": testing})
        self._lanes = new_lanes(1, model, observation, boards, settings)
        self.action_space, self.observation_space = self._lanes.spaces()

    def __repr__(self) -> str:
        world = self._lanes.records[0].world
        return (
            f"<GoldDiggerEnv: episode {world.episode}, a {WORLDS[world.kind]} world, tick {world.senses.belief.tick}>"
        )

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        """`options` may give this one episode another `world`, `board` or `testing`."""
        lanes, boards, seed = self._lanes, self._lanes.boards_for(options), checked_seed(seed)
        with lanes.lock:
            super().reset(seed=seed)
            lanes.reset(0, seed, boards, self.np_random)
            numbers, masks = lanes.shown()
            return lanes.observation(numbers[0], masks[0], int(lanes.positions[0]), 0), {"action_mask": masks[0]}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        lanes = self._lanes
        if type(action) is not int or not 0 <= action < lanes.actions:
            action = whole_number("An action", action, 0, lanes.actions - 1)
        numbers, mask = np.empty(lanes.width, np.float32), np.empty(lanes.actions, np.int8)
        with lanes.lock:
            if lanes.over[0]:
                raise InputError("The episode is over; reset before stepping.")
            reward, illegal, over, position, tick = step_one(lanes.records, lanes.desk, action, numbers, mask)
            info: dict[str, Any] = {"action_mask": mask, "illegal": illegal}
            if over:
                [(info["score"], info["regret"])] = lanes.outcomes([0])
        return lanes.observation(numbers, mask, position, tick), reward, over, False, info

    def action_masks(self) -> Flags:
        """The moves that the observation offers, under the name that maskable agents look for."""
        return self._lanes.masks()[0]  # type: ignore[no-any-return]

    def render(self) -> Any:
        """What a replay's GIF shows. That is the true board, so an agent should not look at it."""
        return self.render_mode and self._lanes.picture(0)
