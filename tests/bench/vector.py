"""The vector environment against EnvPool's C++ MiniGrid, as ratios measured in one run, in CPU time on one thread.

Run with `uv run --with envpool python -m tests.bench.vector`.
"""

import sys
import time

import envpool
import gymnasium
import numpy as np

from mixture_of_bandits.formats.tables import write_table
from tests.bench.timing import SEED

NAME = "mixture_of_bandits.gym:GoldDigger-v0"
ENVIRONMENTS, STEPS, ROUNDS = 256, 505, 7  # The steps span five of our episodes, with their resets.


def rate(environments):
    """Random steps for each CPU second, over all of the process's threads."""
    space = getattr(environments, "single_action_space", environments.action_space)
    actions = np.random.default_rng(SEED).integers(space.n, size=(STEPS, ENVIRONMENTS))
    started = time.process_time()
    for batch in actions:
        _kept = environments.step(batch)  # As a learner holds one observation while it gets the next.
    return actions.size / (time.process_time() - started)


if __name__ == "__main__":
    peer = envpool.make("MiniGrid-Empty-16x16-v0", "gymnasium", num_envs=ENVIRONMENTS, num_threads=1, seed=SEED)
    peer.reset()
    entrants = {f"EnvPool {envpool.__version__}": peer}
    for model in ("mob", "mob_knight", "mob_global"):
        for observation in ("belief", "features"):
            ours = gymnasium.make_vec(NAME, ENVIRONMENTS, model=model, observation=observation)
            ours.reset(seed=SEED)
            entrants[f"{model}, {observation}"] = ours
    rates = np.median([[rate(entrant) for entrant in entrants.values()] for _ in range(ROUNDS)], axis=0)
    rows = [(name, f"{speed:,.0f}", speed / rates[0]) for name, speed in zip(entrants, rates, strict=True)]
    write_table(("environment", "steps/s", "ratio"), rows, sys.stdout)
    print(f"\nSeed {SEED}; the median of {ROUNDS} rounds, taken in turn.")
