"""A bound on the processes that a server starts for its tabs."""

import threading
import weakref

from ..interface import AgentError
from .process import GuestProcess
from .source import Source


class Quota:
    def __init__(self, most: int) -> None:
        self._most, self._starting, self._lock = most, 0, threading.Lock()
        self._processes: weakref.WeakSet[GuestProcess] = weakref.WeakSet()

    def _is_full(self) -> bool:
        return self._starting + sum(process.is_alive for process in self._processes) >= self._most

    def start(self, source: Source, timeout: float) -> GuestProcess:
        with self._lock:
            if self._is_full():
                raise AgentError(
                    f"The server is at its limit of {self._most} running agents (--max-agents). "
                    "Close another tab that plays one, then press Start."
                )
            self._starting += 1
        process = None
        try:
            return (process := GuestProcess(source, timeout))
        finally:
            with self._lock:
                self._starting -= 1
                self._processes.update(filter(None, [process]))
