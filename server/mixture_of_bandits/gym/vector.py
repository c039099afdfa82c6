"""Many environments, stepped in one compiled call."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ..compiled.records import Ints, Singles
from ..errors import InputError, one_of, quoted, whole_number
from ..world.board import MAX_TICKS, Board
from ..world.observation import Flags
from .lane import Mask, begin_next, show_all
from .lanes import METADATA, Boards, LaneHolder, checked_seed, new_lanes
from .sweep import step_all

MAX_ENVIRONMENTS = 16_384
_MODES = {mode.value.lower(): mode for mode in AutoresetMode}
Info = dict[str, Any]


def _entry(name: str, values: Any, present: Flags) -> Info:
    """As Gymnasium batches an info: beside each key, flags for the environments that have it."""
    return {name: values, f"_{name}": present.copy()} if present.any() else {}


class GoldDiggerVectorEnv(LaneHolder, VectorEnv[Any, Any, Any]):
    """It takes the arguments of `GoldDiggerEnv`, and gives what a `SyncVectorEnv` of those would."""

    def __init__(
        self,
        num_envs: int = 1,
        *,
        model: str = "mob",
        world: str | None = None,
        board: Board | None = None,
        render_mode: str | None = None,
        observation: str = "belief",
        testing: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = MAX_TICKS,
        **settings: object,
    ) -> None:
        self.num_envs = count = whole_number("The number of environments", num_envs, 1, MAX_ENVIRONMENTS)
        self.render_mode = render_mode and one_of("render mode", render_mode, METADATA["render_modes"])
        self._mode = _MODES[one_of("autoreset mode", getattr(autoreset_mode, "value", str(autoreset_mode)), _MODES)]
        self.metadata = METADATA | {"autoreset_mode": self._mode}
        limit = MAX_TICKS if max_episode_steps is None else max_episode_steps
        self._limit = MAX_TICKS + 1 if limit == -1 else whole_number("max_episode_steps", limit, 1, 10**9)
        boards = Boards().changed({"world": world, "board": board, "testing": testing})
        self._lanes, self._is_reset = new_lanes(count, model, observation, boards, settings), False
        self.single_action_space, self.single_observation_space = self._lanes.spaces()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)

    def __repr__(self) -> str:
        return f"<GoldDiggerVectorEnv: {self.num_envs:,} environments, autoreset {self._mode.value}>"

    def _seeds(self, seed: object) -> list[int | None]:
        if not isinstance(seed, list | tuple) and np.ndim(seed) == 0:  # type: ignore[arg-type]
            first = checked_seed(seed)
            return [None if first is None else first + index for index in range(self.num_envs)]
        if len(seeds := [*map(checked_seed, seed)]) != self.num_envs:  # type: ignore[call-overload]
            raise InputError(f"Give one seed, or a list of {self.num_envs}; not {len(seeds)}.")
        return seeds

    def reset(self, *, seed: Any = None, options: dict[str, Any] | None = None) -> tuple[Any, Info]:
        """Environment i gets `seed` + i. The options are a single one's, and `reset_mask` to reset only some."""
        lanes, seeds, chosen = self._lanes, self._seeds(seed), np.ones(self.num_envs, bool)
        if isinstance(options, dict) and "reset_mask" in options:
            chosen = (options := dict(options)).pop("reset_mask")
            if not (isinstance(chosen, np.ndarray) and chosen.dtype == bool and chosen.shape == (self.num_envs,)):
                raise InputError(f"reset_mask must be an array of {self.num_envs} booleans, not {quoted(chosen)}.")
        boards = lanes.boards_for(options)
        with lanes.lock:
            super().reset(seed=seeds[0])
            for index in np.flatnonzero(chosen).tolist():
                lanes.reset(index, seeds[index], boards, self.np_random)
            self._is_reset |= bool(chosen.all())
            numbers, masks = lanes.shown()
            return self._observation(numbers, masks), _entry("action_mask", masks * chosen[:, None], chosen)

    def _checked(self, actions: Any) -> Ints:
        try:
            given = np.asarray(actions)
        except ValueError:
            given = np.zeros(0)
        highest = self._lanes.actions - 1
        if (
            given.shape == (self.num_envs,)
            and given.dtype.kind in "biuf"
            and 0 <= given.min() <= given.max() <= highest
        ):
            whole = given.astype(np.int64)
            if given.dtype.kind != "f" or (whole == given).all():
                return whole
        raise InputError(f"The actions must be {self.num_envs} whole numbers from 0 to {highest}: {quoted(actions)}.")

    def step(self, actions: Any) -> tuple[Any, Any, Flags, Flags, Info]:
        lanes, actions = self._lanes, self._checked(actions)
        if not self._is_reset:
            raise ResetNeeded("Reset every environment before the first step.")
        (numbers, masks), rewards, illegal = lanes.blanks(), np.empty(self.num_envs), np.empty(self.num_envs, bool)
        with lanes.lock:
            restarting = lanes.over | (lanes.ticks >= self._limit)
            if self._mode is AutoresetMode.DISABLED and restarting.any():
                raise InputError(f"Environment {restarting.argmax()} is over; reset it, with reset_mask.")
            step_all(lanes.records, lanes.desk, restarting, actions, numbers, masks, rewards, illegal)
            terminated, truncated = lanes.over.copy(), lanes.ticks >= self._limit
            everyone, outcomes = np.ones(self.num_envs, bool), self._outcomes(terminated)
            if self._mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
                last = _entry("action_mask", masks * ended[:, None], ended) | _entry("illegal", illegal & ended, ended)
                info = _entry("final_info", last | outcomes, ended) | _entry("illegal", illegal & ~ended, ~ended)
                info |= _entry("final_obs", self._restart(ended, numbers, masks), ended)
            else:
                info = outcomes | _entry("illegal", illegal, ~restarting)
            info |= _entry("action_mask", masks, everyone)
            return self._observation(numbers, masks), rewards, terminated, truncated, info

    def _outcomes(self, terminated: Flags) -> Info:
        if not terminated.any():
            return {}
        scores, regrets = np.zeros((2, self.num_envs))
        scores[terminated], regrets[terminated] = zip(*self._lanes.outcomes(terminated), strict=True)
        return _entry("score", scores, terminated) | _entry("regret", regrets, terminated)

    def _restart(self, ended: Flags, numbers: Singles, masks: Mask) -> np.typing.NDArray[np.object_]:
        """Begin their next episodes, and show those in place of their last observations, which it returns."""
        lanes, finals = self._lanes, np.full(self.num_envs, None)
        for index in np.flatnonzero(ended).tolist():
            where = int(lanes.positions[index]), int(lanes.ticks[index])
            finals[index], alone = (
                lanes.observation(numbers[index].copy(), masks[index], *where),
                slice(index, index + 1),
            )
            begin_next(lanes.records, index)
            show_all(lanes.records[alone], lanes.desk, numbers[alone], masks[alone])
        return finals

    def _observation(self, numbers: Singles, masks: Mask) -> Any:
        return self._lanes.observation(numbers, masks, self._lanes.positions, self._lanes.ticks.copy())

    def action_masks(self) -> Flags:
        """Environments × actions: the moves that each observation offers."""
        return self._lanes.masks()

    def render(self) -> Any:
        return self.render_mode and tuple(map(self._lanes.picture, range(self.num_envs)))
