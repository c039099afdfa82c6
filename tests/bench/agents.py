"""Users' agents: ticks a second on one core, and grading a small and a large class.

Run with `uv run python -m tests.bench.agents`. It needs Linux, to keep to one core.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from mixture_of_bandits import Game
from tests.agents.students import write
from tests.bench.timing import SEED
from tests.servers import MOB

GREEDY = """
def act(observation):
    names, features = observation.feature_names, observation.features
    return features[:, names.index("path_gold")] - observation.stone_cost * features[:, names.index("path_stone")]
"""


def tick_rate(player, episodes):
    """In wall time, the best of three. A file's process shares the core."""
    game, rates = Game(player, seed=SEED), []
    game.run(1)
    for _ in range(3):
        started = time.perf_counter()
        rates.append(sum(row.ticks for row in game.run(episodes)) / (time.perf_counter() - started))
    return max(rates)


def memory_of(run):
    """As PSS, which counts a shared page once. Until it execs, a new child is the engine's own memory over again."""
    agents = [child for child in run.children() if child.cmdline() != run.cmdline()]
    return sum(one.memory_full_info().pss for one in [run, *agents])


def grade(folder, files):
    write(folder, **{f"student_{number}": GREEDY for number in range(files)})
    command = [*MOB, "arena", folder, "--players", "greedy", "--first-seed", str(SEED), "--format", "csv"]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            try:
                peak = max(peak, memory_of(run))
            except psutil.Error:
                continue
            time.sleep(0.2)
    print(
        f"{files} files, the default arena: {time.perf_counter() - started:.1f} s, at most {peak / 1e6:.0f} MB in all"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        names, cores = {}, os.sched_getaffinity(0)
        exec(GREEDY, names)
        os.sched_setaffinity(0, [min(cores)])
        print(f"In place: {tick_rate(names['act'], 500):,.0f} ticks/s")
        print(f"In its own process: {tick_rate(write(Path(scratch), one=GREEDY) / 'one.py', 200):,.0f} ticks/s")
        os.sched_setaffinity(0, cores)
        for size in (3, 30):
            grade(Path(scratch, str(size)), size)
    print(f"\nSeed {SEED}.")
