"""Long work for a page, streamed as JSON Lines: reports of the job, and `{"place": 3}` while it waits its turn.

Tabs that ask the same question share one job, which ends with the last of them.
"""

import asyncio
import json
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from ...errors import InputError
from ..spare import SpareThreads

MAX_CPU_SECONDS = 60
MAX_JOBS = 256
CACHED_CHARACTERS = 32_000_000
TURN_SECONDS = 0.01
UPDATE_SECONDS = 0.2
SILENCE_SECONDS = 1.0  # A proxy may close a response that says nothing for long.
_MEDIA_TYPE = "application/x-ndjson"

logger = logging.getLogger(__name__)


class JobRequest(BaseModel, extra="forbid", allow_inf_nan=False):
    """Ranges are checked by the engine, so that a page and the command line give the same messages."""


class Stage(NamedTuple):
    """A part of a job. A cheap first stage goes ahead of other jobs' long ones, and so gives a coarse result early."""

    cpu_seconds: float  # a forecast
    steps: Iterator[None]  # pauses every few milliseconds


def _line(**fields: object) -> str:
    return json.dumps({"done": False, **fields}) + "\n"


class Job:
    def __init__(self, key: Hashable, stages: Sequence[Stage], report: Callable[[bool], BaseModel]) -> None:
        self.key, self._stages, self._report = key, deque(stages), report
        self._asked_at = self._reported_at = monotonic()
        self.tabs = self.place = 0  # Its place in the queue is 0 while it runs.
        self.rank = self._rank()
        self.latest = ""  # its newest report
        self.ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()  # with its last line

    def _rank(self) -> float:
        """Short work goes first. Waiting counts too, but so slowly that a full queue of long work stays behind it."""
        return self._asked_at + MAX_JOBS * self._stages[0].cpu_seconds

    def take_turn(self) -> bool:
        """True once the job is done."""
        turn_ends = monotonic() + TURN_SECONDS
        if stage_ended := all(monotonic() < turn_ends for _ in self._stages[0].steps):
            self._stages.popleft()
            self.rank = self._rank() if self._stages else self.rank
        if stage_ended or monotonic() >= self._reported_at + UPDATE_SECONDS:
            self.latest, self._reported_at = self._report(not self._stages).model_dump_json() + "\n", monotonic()
        return not self._stages

    async def updates(self) -> AsyncIterator[str]:
        """For one tab. A job that ends promptly sends its result alone, so that the page does not flicker."""
        report, place, sent_at = "", 0, monotonic()
        while not (await asyncio.wait([self.ended], timeout=UPDATE_SECONDS))[0]:
            if self.latest is not report:
                report, place, sent_at = self.latest, 0, monotonic()
                yield report
            if self.place != place or monotonic() >= sent_at + SILENCE_SECONDS:
                place, sent_at = self.place, monotonic()
                yield _line(place=place)
        yield self.ended.result()


class Jobs:
    """The queue, and the results of recent jobs."""

    def __init__(self, threads: SpareThreads) -> None:
        self._threads = threads
        self._queue: dict[Hashable, Job] = {}
        self._running: set[Job] = set()
        self._results: LRUCache[Hashable, str] = LRUCache(CACHED_CHARACTERS, getsizeof=len)

    def __len__(self) -> int:
        return len(self._queue)

    def start(self, key: Hashable, stages: Sequence[Stage], report: Callable[[bool], BaseModel]) -> Response:
        """`key` must hold everything that the result depends on. `report(done)` describes the job so far."""
        if (result := self._results.get(key)) is not None:
            return Response(result, media_type=_MEDIA_TYPE)
        if (cpu_seconds := sum(stage.cpu_seconds for stage in stages)) > MAX_CPU_SECONDS:
            raise InputError(
                f"That is too large for a page: about {cpu_seconds:,.0f} seconds of work, against a limit of "
                f"{MAX_CPU_SECONDS}. Make it smaller, or use the command line, which has no such limit."
            )
        if len(self._queue) >= MAX_JOBS and key not in self._queue:
            raise HTTPException(503, f"The server is busy with its limit of {MAX_JOBS} jobs; try again in a moment.")
        return _Following(self, Job(key, stages, report))

    @contextmanager
    def followed(self, wanted: Job) -> Iterator[Job]:
        """Keeps the job in the queue, or the same one if another tab has already asked for it."""
        job = self._queue.setdefault(wanted.key, wanted)
        job.tabs += 1
        try:
            self._hand_out_turns()
            yield job
        finally:
            job.tabs -= 1
            if not job.tabs:
                self._drop(job)

    def _drop(self, job: Job) -> None:
        if self._queue.get(job.key) is job:
            del self._queue[job.key]

    def _hand_out_turns(self) -> None:
        for ahead, job in enumerate(sorted(self._queue.values(), key=lambda job: job.rank)):
            job.place = max(0, ahead + 1 - self._threads.per_lane)
            if len(self._running) < self._threads.per_lane and job not in self._running:
                self._running.add(job)
                turn = asyncio.wrap_future(self._threads.submit(job.take_turn, lane="jobs"))
                turn.add_done_callback(partial(self._after_turn, job))

    def _after_turn(self, job: Job, turn: asyncio.Future[bool]) -> None:
        self._running.remove(job)
        try:
            if turn.result():
                self._results[job.key] = job.latest
                job.ended.set_result(job.latest)
        except InputError as error:
            job.ended.set_result(_line(error=str(error)))
        except Exception:
            logger.exception("A job failed.")
            job.ended.set_result(_line(error="The server hit a fault in this job; its log has the details."))
        if job.ended.done():
            self._drop(job)
        self._hand_out_turns()


class _Following(Response):
    """One tab's stream of a job. Starlette ends it when the tab goes."""

    def __init__(self, jobs: Jobs, wanted: Job) -> None:
        super().__init__()
        self._jobs, self._job = jobs, wanted

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {"x-accel-buffering": "no"}  # nginx would hold the updates back.
        with self._jobs.followed(self._job) as job:
            await StreamingResponse(job.updates(), media_type=_MEDIA_TYPE, headers=headers)(scope, receive, send)
