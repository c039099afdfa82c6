"""What a trained game streams at 20 ticks a second, counted at a relay, autosaves included.

Run with `uv run python -m tests.bench.wire`.
"""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from mixture_of_bandits.agents.models import MODELS
from tests.bench.timing import SEED
from tests.browser.proxies import BadNetwork
from tests.servers import Server, playing

SECONDS = 60


def kilobytes_a_second(port, model):
    with closing(BadNetwork(port)) as network, playing(network.url, f"model={model}&seed={SEED}") as player:
        player.train()
        player.do("start")
        before, ends = network.relayed, time.monotonic() + SECONDS
        player.until("frame", lambda _: time.monotonic() > ends)
        return f"{model}: {(network.relayed - before) / SECONDS / 1000:.1f} kB/s"


if __name__ == "__main__":
    with Server() as server, ThreadPoolExecutor() as pool:
        print(*pool.map(kilobytes_a_second, [server.compiled().port] * len(MODELS), MODELS), sep="\n")
    print(f"\nSeed {SEED}.")
