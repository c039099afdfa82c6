"""One timer for every paced game."""

import asyncio
import heapq
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from time import monotonic

TURN_SECONDS = 0.002  # Then the event loop has its turn, so commands are answered however many ticks are due.

Beat = Callable[[], float]  # returns when it is next due, or infinity


@dataclass
class _Booking:
    beat: Beat | None  # None once it is given up


class Metronome:
    """Ticks that run back to back take far less time than those that each wake a task."""

    def __init__(self) -> None:
        self._due: list[tuple[float, int, _Booking]] = []  # a heap
        self._numbers = count()
        self._alarm: asyncio.TimerHandle | None = None

    @contextmanager
    def beating(self, beat: Beat, due: float) -> Iterator[None]:
        self._book(due, booking := _Booking(beat))
        self._set_alarm()
        try:
            yield
        finally:
            booking.beat = None

    def _book(self, due: float, booking: _Booking) -> None:
        if due < math.inf:
            heapq.heappush(self._due, (due, next(self._numbers), booking))

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        if self._due:
            self._alarm = asyncio.get_running_loop().call_later(self._due[0][0] - monotonic(), self._take_turn)

    def _take_turn(self) -> None:
        ends = monotonic() + TURN_SECONDS
        # Those due within the turn go a moment early, in one batch.
        while self._due and self._due[0][0] < ends and monotonic() < ends:
            *_, booking = heapq.heappop(self._due)
            if booking.beat:
                self._book(booking.beat(), booking)
        self._set_alarm()
