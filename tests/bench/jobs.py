"""A class asks for jobs all at once: real HTTP clients on loopback, for a bounded time.

Run with `uv run python -m tests.bench.jobs`.
"""

import asyncio
import contextlib
import json
import time

import httpx

from tests.servers import Server, eventually

TABS = 60
SECONDS = 12
ARENA = {"players": ["mob:off", "mob", "mob:ban"], "worlds": ["cluster", "scatter", "spiral"]}
LARGEST = {"arms": 10, "pulls": 2000, "runs": 5000}
CASES = {
    "Open the arena": ("arena", lambda _: ARENA),
    "Run an arena of their own": ("arena", lambda tab: ARENA | {"first_seed": 100 + tab}),
    "Move a bandit slider": ("bandits", lambda tab: {"epsilon": tab / 100}),
    "Move it at the largest sizes": ("bandits", lambda tab: LARGEST | {"epsilon": tab / 100}),
}


async def crowd(url, path, request_of):
    """The seconds until each tab's first figures and until its result, and the number of tabs refused."""
    first, last, refused = {}, {}, []

    async def ask(client, tab):
        async with client.stream("POST", f"{url}api/{path}", json=request_of(tab)) as response:
            if response.is_error:
                refused.append(tab)
                return
            async for line in response.aiter_lines():
                update = json.loads(line)
                if update.get("rows") or update.get("policies"):
                    first.setdefault(tab, time.perf_counter() - started)
                if update["done"]:
                    last[tab] = time.perf_counter() - started

    async with httpx.AsyncClient(timeout=None, trust_env=False) as client:
        started = time.perf_counter()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(ask(client, tab) for tab in range(TABS))), SECONDS)
    return first.values(), last.values(), len(refused)


def main():
    with Server() as server:
        server.compiled()
        for title, (path, request_of) in CASES.items():
            first, last, refused = asyncio.run(crowd(server.url, path, request_of))
            print(
                f"{title}: {len(first)} of {TABS} had figures by {max(first, default=0):.2f} s; "
                f"{len(last)} were done by {max(last, default=0):.2f} s; {refused} refused"
            )
            eventually(lambda: server.health()["jobs"] == 0)


if __name__ == "__main__":
    main()
