"""A launch, and every feature from Python and the command line, at the usual size and ten times it, in wall time.

Run with `uv run python -m tests.bench.interfaces`.
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mixture_of_bandits as mob
from mixture_of_bandits.agents.registry import TEXTBOOK
from mixture_of_bandits.formats.tables import write_table
from tests.bench.timing import SEED, seconds
from tests.servers import Server, playing

POWERS_OF_TWO = {"epsilon": range(-7, -1), "gradient:alpha": range(-5, 3), "c": range(-4, 3), "initial": range(-2, 3)}
STUDY = [f"{name}={','.join(str(2**power) for power in powers)}" for name, powers in POWERS_OF_TWO.items()]


def command(line):
    """Seconds and peak megabytes of a whole process."""
    started = time.perf_counter()
    report = (
        "import atexit; atexit.register(lambda: print(open('/proc/self/status').read(), file=__import__('sys').stderr))"
    )
    script = f"{report}; from mixture_of_bandits.cli import main; main()"
    status = subprocess.run(
        [sys.executable, "-c", script, *line.split()], capture_output=True, text=True, check=True
    ).stderr
    return f"{time.perf_counter() - started:.2f} s, {int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f} MB"


def training(model):
    return (
        f"Train {model}",
        20,
        lambda n: mob.train(model, n, seed=SEED),
        f"run --model {model} --seed {SEED} --episodes",
    )


def replay(path):
    def watch(episodes):
        mob.watch("mob", train=episodes, seed=SEED).save(path)

    return f"Replay as {path.suffix}, after episodes", 20, watch, f"run --seed {SEED} --replay {path} --episodes"


def python_and_command_line(folder):
    features = [
        *map(training, ("mob", "mob_scout", *TEXTBOOK)),
        *(replay(Path(folder, name)) for name in ("replay.html", "replay.gif")),
        (
            "A sweep of γ, seeds",
            12,
            lambda n: mob.run_arena("mob", ["auto"], seeds=n, first_seed=SEED, sweep={"gamma": [0, 0.3, 0.6, 0.9, 1]}),
            f"arena --players mob --worlds auto --sweep gamma=0,0.3,0.6,0.9,1 --first-seed {SEED} --seeds",
        ),
        (
            "The parameter study, runs",
            2000,
            lambda n: mob.compare_bandits(arms=10, pulls=1000, runs=n, seed=SEED, sweep=STUDY),
            f"bandits --arms 10 --pulls 1000 --seed {SEED} --sweep {' --sweep '.join(STUDY)} --runs",
        ),
        ("Train, trace and save", 20, None, f"run --trace {folder}/trace --save {folder}/save --episodes"),
        ("Arena, seeds", 12, lambda n: mob.run_arena(seeds=n, first_seed=SEED), f"arena --first-seed {SEED} --seeds"),
        ("Bandits, runs", 2000, lambda n: mob.compare_bandits(runs=n, seed=SEED), f"bandits --seed {SEED} --runs"),
        ("Slots, plays", 100_000, lambda n: mob.play_slots(plays=n, seed=SEED), f"slots --seed {SEED} --plays"),
    ]
    for name, size, call, line in features:
        if call:
            call(1)
        for count in (size, 10 * size):
            yield f"{name}: {count:,}", call and f"{seconds(lambda: call(count)):.3f} s", command(f"{line} {count}")  # noqa: B023
    yield "Help", None, command("--help")


def launch(folder):
    for name in ("First launch", "Later launch"):
        started = time.perf_counter()
        with Server(env={**os.environ, "NUMBA_CACHE_DIR": str(folder)}) as server:
            server.http.get("").raise_for_status()
            page = time.perf_counter() - started
            with playing(server.url) as player:
                board = time.perf_counter() - started
                player.do("step")
                move = time.perf_counter() - started
                player.train()
                trained = time.perf_counter() - started
            server.compiled()
            everything = time.perf_counter() - started
            server.process.send_signal(signal.SIGINT)
            stop = seconds(server.process.wait)
        print(f"{name}: page {page:.1f} s, board {board:.1f} s, first move {move:.1f} s, Train 20 {trained:.1f} s")
        print(f"  every kernel {everything:.1f} s; Ctrl-C {stop:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        launch(Path(scratch))
        write_table(("work", "Python", "command line"), python_and_command_line(scratch), sys.stdout)
    print(f"\nSeed {SEED}.")
