"""Work that may block, as on a stuck agent file, kept off the threads that all tabs share."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

AT_ONCE = 2  # Each has an agent's process.
GLANCE_SECONDS = 0.002
_THREADS = ThreadPoolExecutor(AT_ONCE, "aside")


def steps_aside(steps: Iterator[None]) -> Iterator[None]:
    """Takes all the steps on another thread, and pauses while they last. Dropping it stops them."""
    dropped = Event()

    def work() -> None:
        while not dropped.is_set() and next(steps, dropped) is not dropped:
            pass

    working = _THREADS.submit(work)
    try:
        while not wait([working], GLANCE_SECONDS).done:
            yield
        working.result()
    finally:
        dropped.set()
