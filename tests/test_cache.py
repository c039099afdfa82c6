"""The cache of compiled code can save time, and do nothing else."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import sys
from mixture_of_bandits.world import board
if sys.argv[1:] == ["patched"]:
    board.GOLD = 2
from mixture_of_bandits.compiled.streams import Stream
from mixture_of_bandits.world import worlds
import numpy as np
if sys.argv[1:] == ["patched later"]:
    worlds.GOLD = 2
cells = np.zeros(900, np.uint8)
worlds.generate(cells, worlds.SCATTER, Stream.zeroed())
print(np.sum(cells == 1), "compiled" if worlds.generate.stats.cache_misses else "loaded")
"""


@pytest.fixture
def launch(tmp_path):
    def run(*arguments, **options):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
        done = subprocess.run(
            [sys.executable, "-c", SCRIPT, *arguments], env=environment, capture_output=True, text=True, **options
        )
        assert (done.returncode, done.stderr) == (0, "")
        gold, source = done.stdout.split()
        return int(gold), source

    return run


def test_a_damaged_file_is_compiled_again_and_a_patched_constant_poisons_nothing(launch, tmp_path):
    assert launch("patched") == (0, "compiled")
    gold, _ = launch("patched later")
    assert (gold > 30, launch()) == (True, (gold, "loaded"))
    for damage in (lambda code: b"", lambda code: code[:-900] + bytes(900)):
        for file in tmp_path.iterdir():
            file.write_bytes(damage(file.read_bytes()))
        assert launch() == (gold, "compiled")
    assert launch() == (gold, "loaded")


def test_a_full_quota_costs_only_time_and_leaves_no_litter(launch, tmp_path):
    resource = pytest.importorskip("resource", reason="This system cannot cap a process.")
    gold, _ = launch(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)))
    assert (gold > 30, list(tmp_path.iterdir())) == (True, [])


def test_every_kernel_is_found_again_by_the_next_launch():
    script = """
import gc, numba, mixture_of_bandits.web.warmup, mixture_of_bandits.agents.scout.agent
kernels = [one for one in gc.get_objects() if isinstance(one, numba.core.dispatcher.Dispatcher)]
print(*(getattr(one, "fingerprint", "") for one in kernels))
"""
    first, second = (set(subprocess.check_output([sys.executable, "-c", script]).split()) for _ in range(2))
    assert len(first) > 50
    assert first == second
