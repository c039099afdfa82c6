"""Messages on their way to one page. Posting never waits, so a page that stops reading stalls nothing."""

import asyncio
from itertools import count

from fastapi import WebSocket

from .messages import Message

MAX_WAITING = 128
STALLED_SECONDS = 120
_ONLY_THE_NEWEST = frozenset({"settings", "save", "highlight"})


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: dict[str | int, str] = {}
        self._numbers = count()
        self._posted = asyncio.Event()

    def post(self, message: Message) -> None:
        key: str | int = message.type if message.type in _ONLY_THE_NEWEST else next(self._numbers)
        if message.type in ("curve", "weights", "update"):
            key = f"{message.type} {message.seat}"
        if message.type == "file":  # Downloads can be large, so repeats of one share a place too.
            key = message.name.rpartition(".")[2]
        if message.type in ("notice", "error", "round", "status", "replaced") and len(self._waiting) >= MAX_WAITING:
            key = message.type  # A page this far behind gets only the newest of these, too.
        self._waiting.pop(key, None)
        self._waiting[key] = message.model_dump_json()
        self._posted.set()

    async def deliver(self) -> None:
        """Send until cancelled. Raises TimeoutError if the page reads nothing for two minutes."""
        while True:
            await self._posted.wait()
            self._posted.clear()
            while self._waiting:
                async with asyncio.timeout(STALLED_SECONDS):
                    await self._socket.send_text(self._waiting.pop(next(iter(self._waiting))))
