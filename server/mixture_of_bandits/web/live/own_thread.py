"""A game's own thread, where it can wait for the compiler or for a user's agent and hold nobody else up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import TypeVar

from ...compiled.interpreting import impatience
from ..warmup import Warmup
from .messages import Status
from .outbox import Outbox

PATIENCE_SECONDS = 0.3  # A longer wait for the compiler is explained.

Result = TypeVar("Result")


class OwnThread:
    def __init__(self, warmup: Warmup, outbox: Outbox) -> None:
        self._warmup, self._outbox = warmup, outbox
        self._thread = ThreadPoolExecutor(1, "game")  # It starts only if it is needed.
        self._busy_since: float | None = None

    def is_busy(self, for_seconds: float = 0) -> bool:
        return self._busy_since is not None and monotonic() - self._busy_since >= for_seconds

    async def run(self, work: Callable[[], Result]) -> Result:
        turn, self._busy_since = asyncio.wrap_future(self._thread.submit(impatience()(work))), monotonic()
        try:
            if self._warmup.finished or (await asyncio.wait([turn], timeout=PATIENCE_SECONDS))[0]:
                return await turn
            self._outbox.post(Status(state="compiling"))
            await asyncio.wait([turn])
            self._outbox.post(Status(state="ready"))
            return await turn
        finally:
            self._busy_since = None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
