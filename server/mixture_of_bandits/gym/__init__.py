"""The game as a Gymnasium environment: `gymnasium.make("mixture_of_bandits.gym:GoldDigger-v0")`, or `make_vec`."""

import gymnasium

from ..world.board import MAX_TICKS
from .single import GoldDiggerEnv
from .vector import GoldDiggerVectorEnv

__all__ = ["GoldDiggerEnv", "GoldDiggerVectorEnv"]

gymnasium.register(
    "GoldDigger-v0",
    entry_point=f"{__name__}:GoldDiggerEnv",
    vector_entry_point=f"{__name__}:GoldDiggerVectorEnv",
    max_episode_steps=MAX_TICKS,
)
