"""Messages on their way to one page. Posting never waits, so a page that stops reading stalls nothing."""

import asyncio
from collections.abc import Hashable
from itertools import count

from fastapi import WebSocket

from ...formats.frames import Frame
from ..compression import MORE_FOLLOWS
from .learning import Curve, UpdateShown, Weights
from .messages import Autosave, File, Hello, Highlight, Message, Settings, json_of

MAX_WAITING = 128
STALLED_SECONDS = 120


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: dict[Hashable, str] = {}
        self._numbers, self._sent = count(), 0
        self._posted = asyncio.Event()

    def _place_of(self, message: Message) -> Hashable:
        """A message takes the place of one that still waits there."""
        match message:
            case Frame() | Hello():
                return next(self._numbers)
            case Settings() | Autosave() | Highlight():
                return type(message)
            case Curve() | Weights() | UpdateShown():
                return type(message), message.seat
            case File():  # Downloads can be large.
                return message.name.rpartition(".")[2]
        return next(self._numbers) if len(self._waiting) < MAX_WAITING else type(message)

    def post(self, message: Message) -> None:
        self._waiting.pop(place := self._place_of(message), None)
        self._waiting[place] = json_of(message)
        self._posted.set()

    async def deliver(self) -> None:
        """Send until cancelled."""
        while True:
            await self._posted.wait()
            while self._waiting:
                text = self._waiting.pop(next(iter(self._waiting)))
                await self._socket.send({"type": "websocket.send", "text": text, MORE_FOLLOWS: bool(self._waiting)})
                self._sent += 1
            self._posted.clear()

    async def stalled(self) -> None:
        """Returns once the page has read nothing for two minutes. A timeout on each send would cost far more."""
        while True:
            sent, was_sending = self._sent, self._posted.is_set()
            await asyncio.sleep(STALLED_SECONDS)
            if was_sending and self._sent == sent:
                return
