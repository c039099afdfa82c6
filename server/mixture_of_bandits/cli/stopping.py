"""Being told to stop, by Ctrl-C, `kill` or a closed terminal."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

PATIENCE_SECONDS = 0.5
_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def _hurry_stuck_agents() -> None:
    from ..agents.guests.process import hurry_all

    time.sleep(PATIENCE_SECONDS)
    hurry_all()


class StopSignals:
    """The first signal exits by raising, so that files and processes are cleared up; but never inside `held`."""

    def __init__(self) -> None:
        self._received: int | None = None
        self._holding = False
        self._before: dict[int, Callable[[int, FrameType | None], object] | int | None] = {}

    def __enter__(self) -> "StopSignals":
        if threading.current_thread() is threading.main_thread():
            heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as by nohup
            self._before = {number: signal.signal(number, self._receive) for number in heeded}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def _receive(self, number: int, _: FrameType | None) -> None:
        is_first, self._received = self._received is None, self._received or number
        if is_first:
            threading.Thread(target=_hurry_stuck_agents, daemon=True).start()
        if is_first and not self._holding:
            raise SystemExit(128 + number)

    @contextmanager
    def held(self) -> Iterator[None]:
        """For work that must not be cut in half."""
        before, self._holding = self._received, True
        try:
            yield
        finally:
            self._holding = False
            if self._received and not before:
                raise SystemExit(128 + self._received)
