"""The process in which a user's file runs. It keeps mistakes apart from the engine; it is no sandbox."""

import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType, ModuleType
from typing import IO, Any

import numpy as np

from ...errors import InputError
from ..interface import AgentError
from .faults import describe_fault, place_in
from .wire import receive, send

MAX_MEMORY = 2 * 1024**3
GRACE_SECONDS = 5
CHANCES, CHANCE_SECONDS = 4, 0.2  # to stop when told, since a finalizer or a bare `except` may swallow the order
MODULE_NAME = "mob_guest"


class Host:
    """Each request calls functions of this package with the host as their first argument."""

    def __init__(self) -> None:
        self.module, self.path = ModuleType(MODULE_NAME), Path()
        self.held: dict[Any, Any] = {}  # what those functions keep between requests
        self.opened: set[Path] = set()

    def load(self, path: Path, code: bytes) -> None:
        self.path, self.module.__file__ = path, str(path)
        sys.modules[MODULE_NAME], sys.argv[:] = self.module, [str(path)]
        sys.path.append(str(path.parent))  # Last, so that a classmate's random.py or numpy.py hides nothing.
        os.chdir(path.parent)  # It then finds its data wherever the command was typed, and on any machine.
        sys.addaudithook(self._note_opened)
        self.seed_globals(0)
        exec(compile(code, str(path), "exec", dont_inherit=True), vars(self.module))

    def _note_opened(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike) and len(self.opened) < 100_000:
            self.opened.add(Path(os.path.abspath(arguments[0])))

    def seed_globals(self, entropy: int) -> None:
        """Code that ignores its `rng` then gives the same run too."""
        random.seed(entropy)
        np.random.seed(entropy % 2**32)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """From here on, the user's code reads nothing and prints to stderr."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _leave() -> None:
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # with any process that the user's code started
    os._exit(0)


def _follow_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    _leave()


def _limit(on_timeout: Callable[[int, FrameType | None], None]) -> Callable[[float], None]:
    """Caps the memory, and returns a function that sets the alarm. Windows has neither; there the engine times it."""
    if sys.platform == "win32":
        return lambda _: None
    import resource

    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGALRM, on_timeout)
    cores = os.cpu_count() or 1

    def set_alarm(seconds: float) -> None:
        signal.setitimer(signal.ITIMER_REAL, seconds)
        # This one needs no Python, so it ends even an orphan that is stuck inside one long operation.
        signal.setitimer(signal.ITIMER_PROF, seconds and (seconds + GRACE_SECONDS) * cores)

    return set_alarm


class _Overdue(BaseException):
    """Raised in the user's code when its time is up, so that what it has learned can still be saved."""


def main() -> None:
    (requests, replies), host = _take_pipes(), Host()
    seconds, chances = 0.0, CHANCES
    overdue: AgentError | None = None

    def time_out(_: int, frame: FrameType | None) -> None:
        nonlocal overdue, chances
        if not chances:
            send(replies, (None, overdue, True))
            _leave()
        if seconds:
            place = place_in(traceback.extract_stack(frame)[1:], host.path.name)
            overdue = overdue or AgentError(f"{place}: it was still running after {seconds:g} s, so it was stopped.")
            chances -= 1
            set_alarm(CHANCE_SECONDS)
            raise _Overdue

    set_alarm = _limit(time_out)
    threading.Thread(target=_follow_parent, args=[os.getppid()], daemon=True).start()
    with suppress(EOFError, OSError, _Overdue):
        while True:
            seconds, calls = receive(requests)
            result, fault = None, None
            set_alarm(seconds)
            try:
                for function, *arguments in calls:
                    result = function(host, *arguments)
            except _Overdue:
                pass
            except InputError as error:
                fault = (AgentError if isinstance(error, AgentError) else InputError)(str(error))
            except BaseException as error:
                fault = AgentError(describe_fault(error, host.path.name))
            seconds, chances = 0, CHANCES
            set_alarm(0)
            fault, overdue = overdue or fault, None
            send(replies, (result, fault, False))
    _leave()
