"""Threads for turbo games and jobs, which get only the CPU that paced games leave."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic, sleep, thread_time
from typing import TypeVar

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
    """As many threads as leave the event loop a core of its own. Work comes in turns of some milliseconds."""

    def __init__(self, punctuality: Punctuality) -> None:
        self.punctuality = punctuality
        self._pool = ThreadPoolExecutor(max(1, usable_cores() - 1), "spare")

    def submit(self, turn: Callable[[], Result]) -> Future[Result]:
        return self._pool.submit(self._take, turn)

    def _take(self, turn: Callable[[], Result]) -> Result:
        started = thread_time()
        result = turn()
        if self.punctuality.running_late:  # The rest is queued, so that this turn's result is not held up.
            worked = thread_time() - started
            self._pool.submit(sleep, min(worked * REST_PER_SECOND_WORKED, LONGEST_REST_SECONDS))
        return result
