"""Long work for a page, streamed as JSON Lines. Jobs take turns on a few threads and end with their tab."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from time import monotonic

from pydantic import BaseModel
from starlette.responses import JSONResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

from ...errors import InputError
from ..spare import Punctuality, SpareThreads

MAX_CPU_SECONDS = 60
QUICK_SECONDS = 1.0
QUICK_PLACES, SLOW_PLACES = 64, 4
TURN_SECONDS = 0.01
UPDATE_SECONDS = 0.2


class Lane:
    def __init__(self, places: int, punctuality: Punctuality) -> None:
        self.places, self.taken = places, 0
        self.threads = SpareThreads(punctuality)


def _take_turn(steps: Iterator[None]) -> bool:
    """True once the job is done."""
    turn_ends = monotonic() + TURN_SECONDS
    return all(monotonic() < turn_ends for _ in steps)


class Job(StreamingResponse):
    def __init__(self, lane: Lane, steps: Iterator[None], report: Callable[[bool], BaseModel]) -> None:
        self._lane = lane
        headers = {"x-accel-buffering": "no"}  # nginx would hold the updates back.
        super().__init__(self._updates(steps, report), media_type="application/x-ndjson", headers=headers)

    async def _updates(self, steps: Iterator[None], report: Callable[[bool], BaseModel]) -> AsyncIterator[str]:
        done, update_due = False, monotonic() + UPDATE_SECONDS
        while not done:
            done = await asyncio.wrap_future(self._lane.threads.submit(lambda: _take_turn(steps)))
            if done or monotonic() >= update_due:
                yield report(done).model_dump_json() + "\n"
                update_due = monotonic() + UPDATE_SECONDS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = self._lane
        if lane.taken >= lane.places:
            busy = f"The server is busy with its limit of {lane.places} jobs like this; try again in a moment."
            await JSONResponse({"error": busy}, 503)(scope, receive, send)
            return
        lane.taken += 1
        try:
            await super().__call__(scope, receive, send)
        finally:
            lane.taken -= 1


class Jobs:
    """Quick jobs have their own lane, so that a slider never waits behind someone's arena."""

    def __init__(self, punctuality: Punctuality) -> None:
        self.quick, self.slow = Lane(QUICK_PLACES, punctuality), Lane(SLOW_PLACES, punctuality)

    def start(self, cpu_seconds: float, steps: Iterator[None], report: Callable[[bool], BaseModel]) -> Job:
        """`report(done)` describes the job so far."""
        if cpu_seconds > MAX_CPU_SECONDS:
            raise InputError(
                f"That is too large for a page: about {cpu_seconds:,.0f} seconds of work, against a limit of "
                f"{MAX_CPU_SECONDS}. Make it smaller, or use the command line, which has no such limit."
            )
        return Job(self.quick if cpu_seconds <= QUICK_SECONDS else self.slow, steps, report)


class JobRequest(BaseModel, extra="forbid", allow_inf_nan=False):
    """Ranges are checked by the engine, so that a page and the command line give the same messages."""
