"""Commands on their way from one page. Those that are bad or too many are refused here."""

from collections.abc import AsyncIterator
from time import monotonic

from fastapi import WebSocket

from ...errors import InputError
from .commands import AnyCommand, parse_command
from .messages import Error
from .outbox import Outbox

MAX_COMMANDS_PER_SECOND = 500


async def commands_from(socket: WebSocket, outbox: Outbox) -> AsyncIterator[AnyCommand]:
    """Until the page leaves."""
    second_ends, received = 0.0, 0
    while (message := await socket.receive())["type"] == "websocket.receive":
        if (now := monotonic()) >= second_ends:
            second_ends, received = now + 1, 0
        received += 1
        if received <= MAX_COMMANDS_PER_SECOND:
            try:
                yield parse_command(message.get("text") or message.get("bytes") or "")
            except InputError as error:
                outbox.post(Error(message=str(error)))
        elif received == MAX_COMMANDS_PER_SECOND + 1:
            text = f"Too many commands: the limit is {MAX_COMMANDS_PER_SECOND} a second, and the rest are ignored."
            outbox.post(Error(message=text, code="too_fast"))
