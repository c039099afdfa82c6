"""Threads for turbo games and jobs, which get only the CPU that paced games leave."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from threading import Condition, Thread
from time import monotonic, sleep, thread_time
from typing import Any, TypeVar

from ..arena.tournament import usable_cores

LATE_SECONDS = 0.02
MEMORY_SECONDS = 0.5
REST_PER_SECOND_WORKED = 9  # While paced games run late, a spare thread works a tenth of the time.
LONGEST_REST_SECONDS = 0.2

Result = TypeVar("Result")
Turn = tuple[Callable[[], Any], Future[Any]]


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
    """The one scheduler. Work comes in turns of some milliseconds, and the lanes that have any go by turns too.

    No lane gets every thread. So alone it leaves the event loop a core, and if it waits for the compiler, others go on.
    """

    def __init__(self, punctuality: Punctuality) -> None:
        self.punctuality = punctuality
        self.per_lane = max(1, usable_cores() - 1)
        self._waiting: dict[str, deque[Turn]] = {}
        self._busy: Counter[str] = Counter()
        self._change = Condition()
        for _ in range(self.per_lane + 1):
            Thread(target=self._work, name="spare", daemon=True).start()

    def submit(self, turn: Callable[[], Result], lane: str = "games") -> Future[Result]:
        """Cancelling the future gives up the turn's place."""
        future: Future[Result] = Future()
        with self._change:
            self._waiting.setdefault(lane, deque()).append((turn, future))
            self._change.notify()
        return future

    def _open_lanes(self) -> list[str]:
        return [lane for lane in self._waiting if self._busy[lane] < self.per_lane]

    @contextmanager
    def _next_turn(self) -> Iterator[Turn]:
        with self._change:
            lane = self._change.wait_for(self._open_lanes)[0]
            turns = self._waiting.pop(lane)
            turn = turns.popleft()
            if turns:
                self._waiting[lane] = turns  # now the last in line
            self._busy[lane] += 1
        yield turn
        with self._change:
            self._busy[lane] -= 1
            self._change.notify()

    def _take_turn(self) -> None:
        with self._next_turn() as (turn, future):
            started = thread_time()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(turn())
                except Exception as error:
                    future.set_exception(error)
            if self.punctuality.running_late:
                sleep(min((thread_time() - started) * REST_PER_SECOND_WORKED, LONGEST_REST_SECONDS))

    def _work(self) -> None:
        while True:
            self._take_turn()  # A call of its own, so that an idle thread holds on to no game.
