"""Threads for turbo games and jobs, which get only the CPU that paced games leave."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Condition, Thread
from time import monotonic, sleep, thread_time
from typing import Any, TypeVar

from ..arena.tournament import usable_cores

LATE_SECONDS = 0.02
MEMORY_SECONDS = 0.5
REST_PER_SECOND_WORKED = 9  # While paced games run late, a spare thread works a tenth of the time.
LONGEST_REST_SECONDS = 0.2

Result = TypeVar("Result")


class Punctuality:
    """Whether paced games have lately been getting their ticks on time."""

    def __init__(self) -> None:
        self._late_until = 0.0

    def note_tick(self, due: float, now: float) -> None:
        if now - due > LATE_SECONDS:
            self._late_until = now + MEMORY_SECONDS

    @property
    def running_late(self) -> bool:
        return monotonic() < self._late_until


class SpareThreads:
    """The one scheduler. Work comes in turns of some milliseconds, and the lanes that have any go by turns too."""

    def __init__(self, punctuality: Punctuality) -> None:
        self.punctuality = punctuality
        self.count = max(2, usable_cores())
        self._lanes: dict[str, deque[tuple[Callable[[], Any], Future[Any]]]] = {}
        self._arrival = Condition()
        for _ in range(self.count):
            Thread(target=self._work, name="spare", daemon=True).start()

    def submit(self, turn: Callable[[], Result], lane: str = "games") -> Future[Result]:
        """Cancelling the future gives up the turn's place."""
        future: Future[Result] = Future()
        with self._arrival:
            self._lanes.setdefault(lane, deque()).append((turn, future))
            self._arrival.notify()
        return future

    def _next(self) -> tuple[Callable[[], Any], Future[Any]]:
        with self._arrival:
            self._arrival.wait_for(lambda: self._lanes)
            lane = next(iter(self._lanes))
            waiting = self._lanes.pop(lane)
            if len(waiting) > 1:
                self._lanes[lane] = waiting  # now the last in line
            return waiting.popleft()

    def _work(self) -> None:
        while True:
            started = thread_time()
            _take(*self._next())
            if self.punctuality.running_late:
                sleep(min((thread_time() - started) * REST_PER_SECOND_WORKED, LONGEST_REST_SECONDS))


def _take(turn: Callable[[], Result], future: Future[Result]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(turn())
        except Exception as error:
            future.set_exception(error)
