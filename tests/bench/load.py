"""A lecture hall on one process: real websocket clients on loopback, for a bounded time.

Run with `uv run python -m tests.bench.load [GAMES [MODEL...]]`.
"""

import asyncio
import contextlib
import json
import random
import re
import sys
import time

import httpx
import numpy as np
import psutil
from websockets.asyncio.client import connect

from mixture_of_bandits.agents.registry import TEXTBOOK
from tests.servers import Server, eventually

SECONDS = 15
TURBO_GAMES = 4
LEARNERS = 50  # in Python
MODELS = ("mob", "mob_knight", "mob_global", "mob_scout")
FRAME = re.compile(r'"seq":(\d+),"applied":(\d+)')


class Student:
    """Reads frames with a pattern, not a JSON parser: the clients share the machine with the server."""

    def __init__(self, socket):
        self.socket, self.frames, self._awaited, self._answered = socket, 0, 0, asyncio.Event()

    async def watch(self):
        async for text in self.socket:
            if frame := FRAME.search(text):
                self.frames += 1
                if int(frame[1]) % 8 == 0:  # as the page does
                    await self.socket.send(f'{{"type":"ack","seq":{frame[1]}}}')
                if int(frame[2]) >= self._awaited:
                    self._answered.set()

    async def command(self, kind, **fields):
        """The seconds until a frame shows the command."""
        self._awaited += 1
        self._answered.clear()
        started = time.perf_counter()
        await self.socket.send(json.dumps({"type": kind, "id": self._awaited, **fields}))
        await self._answered.wait()
        return time.perf_counter() - started


async def keep_jobs_running(url, path, request, seed):
    """`seed` names the field that changes each time, so that no answer comes from the cache."""
    async with httpx.AsyncClient(timeout=None, trust_env=False) as client:
        while True:
            (await client.post(url + path, json=request | {seed: random.randrange(10**9)})).raise_for_status()


async def measure(title, server, paced, turbo):
    process, before, waits = psutil.Process(server.process.pid), [student.frames for student in paced], []
    process.cpu_percent()
    started = time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        student = random.choice(paced + turbo)
        waits.append(await student.command("pause"))
        await student.command("start")
        student.frames -= 2  # Those were answers, not ticks.
        await asyncio.sleep(0.02)
    rates = (np.array([student.frames for student in paced]) - before) / (time.perf_counter() - started)
    print(
        f"{title}: slowest game {rates.min():.1f} frames/s, median {np.median(rates):.1f}; Pause "
        f"{np.median(waits) * 1000:.0f} ms median, {np.quantile(waits, 0.99) * 1000:.0f} ms p99 of {len(waits)}; "
        f"server CPU {process.cpu_percent():.0f}%"
    )


async def lecture(server, games, models, megabytes):
    async with contextlib.AsyncExitStack() as stack:
        students, tasks, empty = [], [], megabytes()

        async def join(model, speed):
            url = f"ws://127.0.0.1:{server.port}/ws?model={model}&speed={speed}"
            student = Student(await stack.enter_async_context(connect(url, proxy=None)))
            tasks.append(asyncio.create_task(student.watch()))
            return student

        for seat in range(games + TURBO_GAMES):
            students.append(await join(models[seat % len(models)], 20 if seat < games else "turbo"))
        for student in students:  # Trained games have full-sized saves and fits.
            for _ in range(3):
                await student.command("train")
            await asyncio.sleep(0.05)
        await asyncio.sleep(3)
        paced, turbo = students[:games], students[games:]
        for student in students:
            await student.command("pause")
        for student in paced:
            await student.command("start")
        await measure(f"{games} games", server, paced, [])
        for student in turbo:
            await student.command("start")
        await measure(f"Beside {TURBO_GAMES} in turbo", server, paced, turbo)
        print(f"Memory: {(megabytes() - empty) / len(students):.1f} MB a game")

        before, names = megabytes(), list(TEXTBOOK)
        learners = [await join(names[seat % len(names)], "turbo") for seat in range(LEARNERS)]
        for learner in learners:
            await learner.command("start")
        await measure(f"Beside {LEARNERS} Python learners in turbo", server, paced, turbo)
        for learner in learners:
            await learner.command("speed", ticks_per_second=20)
        await measure(f"With {LEARNERS} Python learners paced among them", server, paced + learners, turbo)
        print(f"Memory: {(megabytes() - before) / LEARNERS:.1f} MB a learner")
        for learner in learners:
            await learner.command("pause")

        arena = {"players": MODELS[:3], "worlds": ["cluster"], "seeds": 500}
        for job in [("api/arena", arena, "first_seed"), ("api/bandits", {}, "seed")] * 2:
            tasks.append(asyncio.create_task(keep_jobs_running(server.url, *job)))
        await measure("With two arena and two bandit jobs", server, paced, turbo)
        for task in tasks:
            task.cancel()


def main(games, models):
    with Server("--max-games", str(games + TURBO_GAMES + LEARNERS)) as server:
        process = psutil.Process(server.compiled().process.pid)

        def megabytes():
            return process.memory_info().rss / 1e6

        empty = megabytes()
        asyncio.run(asyncio.wait_for(lecture(server, games, models, megabytes), 400))
        eventually(lambda: server.health()["games"] == server.health()["jobs"] == 0)
        print(f"All tabs closed: {megabytes():.0f} MB ({empty:.0f} at first), CPU {process.cpu_percent(3):.1f}%")


if __name__ == "__main__":
    main(min(int(sys.argv[1]), 500) if sys.argv[1:] else 300, sys.argv[2:] or MODELS)
