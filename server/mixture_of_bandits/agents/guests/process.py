"""The engine's end of the process of a user's file: starting it, asking it, timing it and ending it."""

import codecs
import math
import os
import signal
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import IO, Any

from ..interface import AgentError
from .host import Host
from .source import Source
from .wire import receive, send

LOADING_SECONDS = 60
GRACE_SECONDS = 1.5  # The process times itself, and can then name the line. This is for when it cannot.
# What is printed is passed on within the first allowance. Past the second it is a flood, which fails the agent.
SHOWN_BYTES, SHOWN_BYTES_A_SECOND = 100_000, 20_000
FLOOD_BYTES, FLOOD_BYTES_A_CALL = 4_000_000, 10_000
_START = "import sys; sys.path.append(sys.argv[1]); from {0}.host import main; main()"
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}
_ONE_CORE = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Call = tuple[Any, ...]  # a function that takes the Host, and its other arguments


_children: "weakref.WeakSet[_Child]" = weakref.WeakSet()


def hurry_all() -> None:
    """Time is up for every call that is under way, as when the user has asked to stop."""
    for child in list(_children):
        if child.deadline < math.inf:
            child.deadline = monotonic() + GRACE_SECONDS
            if sys.platform != "win32":
                child.popen.send_signal(signal.SIGALRM)


class _Child:
    """The operating system's process. Its threads hold this, so that dropping the GuestProcess can end it."""

    def __init__(self, name: str) -> None:
        self.name, self.deadline, self.calls = name, math.inf, 0
        self.verdict: str | None = None  # why it was ended
        self.ended, self._ending = threading.Event(), threading.Lock()
        command = [sys.executable, "-P", "-B", "-u", "-c", _START.format(__package__), str(Path(__file__).parents[3])]
        pipe, environment = subprocess.PIPE, {**_ONE_CORE, **os.environ, **_ENVIRONMENT}
        self.popen = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, start_new_session=True
        )
        assert self.popen.stdin and self.popen.stdout  # noqa: PT018
        self.requests, self.replies = self.popen.stdin, self.popen.stdout
        _children.add(self)
        threading.Thread(target=self._watch_clock, daemon=True).start()
        threading.Thread(target=self._pass_on_prints, args=[self.popen.stderr], daemon=True).start()

    def _watch_clock(self) -> None:
        while not self.ended.wait(0.2):
            if monotonic() > self.deadline:
                self.end("it took too long, so it was stopped")

    def _pass_on_prints(self, prints: IO[bytes]) -> None:
        started, printed, shown = monotonic(), 0, 0
        decode, is_cut = codecs.getincrementaldecoder("utf-8")("replace").decode, False
        with prints:
            while chunk := os.read(prints.fileno(), 65536):
                printed += len(chunk)
                was_cut, is_cut = is_cut, shown > SHOWN_BYTES + SHOWN_BYTES_A_SECOND * (monotonic() - started)
                shown += 0 if is_cut else len(chunk)
                with suppress(OSError, ValueError):
                    sys.stderr.write(
                        f"\n[{self.name} prints too fast to show]\n" * (not was_cut) if is_cut else decode(chunk)
                    )
                if printed > FLOOD_BYTES + FLOOD_BYTES_A_CALL * self.calls:
                    self.end("it printed a flood, so it was stopped")

    def end(self, verdict: str = "its process was closed") -> None:
        with self._ending:
            if self.ended.is_set():
                return
            self.verdict = verdict
            with suppress(OSError):
                if sys.platform == "win32":
                    self.popen.kill()
                else:
                    os.killpg(self.popen.pid, signal.SIGKILL)
            self.popen.wait()
            self.ended.set()


def _clear_up(child: _Child, folder: tempfile.TemporaryDirectory[str] | None, owner: int) -> None:
    if os.getpid() != owner:  # A forked copy of the engine must leave its parent's processes alone.
        return
    child.end()
    for pipe in (child.requests, child.replies):
        with suppress(OSError):
            pipe.close()
    if folder:
        folder.cleanup()


class GuestProcess:
    """Loads a file in a fresh process, which ends when this is closed or dropped, or the engine exits."""

    def __init__(self, source: Source, timeout: float) -> None:
        self._timeout, self._lock, self._name = timeout, threading.Lock(), source.path.name
        folder = None if source.is_at_home() else tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        source = source.unpacked(Path(folder.name)) if folder else source
        self._child = _Child(self._name)
        self.close: Callable[[], object] = weakref.finalize(self, _clear_up, self._child, folder, os.getpid())
        try:
            self.ask((Host.load, source.path, source.code), seconds=LOADING_SECONDS)
        except BaseException:
            self.close()
            raise

    @property
    def is_alive(self) -> bool:
        return not self._child.ended.is_set()

    def ask(self, *calls: Call, seconds: float | None = None) -> Any:
        """Make the calls there, in order, and return the result of the last."""
        child, seconds = self._child, seconds or self._timeout
        with self._lock:
            child.deadline, child.calls = monotonic() + seconds + GRACE_SECONDS, child.calls + 1
            try:
                send(child.requests, (seconds, calls))
                result, fault, is_fatal = receive(child.replies)
            except (EOFError, OSError, ValueError):
                child.end("its process died")
                raise AgentError(f"{self._name}: {child.verdict}.") from None
            except BaseException:  # Cut off by Ctrl-C, it would answer the next question with this one's reply.
                child.end()
                raise
            finally:
                child.deadline = math.inf
        if is_fatal:
            child.end("it took too long, so it was stopped")
        if fault:
            raise fault
        return result
