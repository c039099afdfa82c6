"""The websocket's standard compression, set up for frames: each is mostly a repeat of the one before."""

from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import CTRL_OPCODES, Frame
from websockets.protocol import State
from zlib_ng import zlib_ng

from .spare import Punctuality

WINDOW_BITS = 14  # uvicorn's own window is smaller than one frame, so it never sees the repeat.
LEVEL = MEMORY_LEVEL = 5  # Higher ones save almost nothing.
HURRIED_LEVEL = 1  # Two fifths of the time, for half as many bytes again.
MORE_FOLLOWS = "more_follows"  # A key that an ASGI message may have. Other servers ignore it.


class _FrameDeflate(PerMessageDeflate):
    """A compressor lasts for one run of messages. It is primed with the message before, which the receiver still has.

    Hundreds of lasting compressors would each be out of the processor's cache by their next turn.
    """

    def __init__(self, agreed: PerMessageDeflate, punctuality: Punctuality) -> None:
        # The base is told that nothing carries over from message to message, so it keeps no compressor.
        super().__init__(
            agreed.remote_no_context_takeover, True, agreed.remote_max_window_bits, agreed.local_max_window_bits
        )
        self._may_refer_back, self._previous = not agreed.local_no_context_takeover, b""
        self._punctuality = punctuality
        self._compressor: Any = None

    def encode(self, frame: Frame) -> Frame:
        if frame.opcode in CTRL_OPCODES:
            return frame
        bits, level = self.local_max_window_bits, HURRIED_LEVEL if self._punctuality.running_late else LEVEL
        compressor = self._compressor or zlib_ng.compressobj(
            level, wbits=-bits, memLevel=MEMORY_LEVEL, zdict=self._previous
        )
        packed = compressor.compress(frame.data) + compressor.flush(zlib_ng.Z_SYNC_FLUSH)
        if self._may_refer_back:
            self._compressor, self._previous = compressor, bytes(frame.data[-(2**bits) :])
        return Frame(frame.opcode, packed[:-4], rsv1=True)  # RFC 7692 leaves out the flush's marker.

    def end_run(self) -> None:
        self._compressor = None


class Negotiator(ServerPerMessageDeflateFactory):
    def __init__(self, punctuality: Punctuality) -> None:
        super().__init__(server_max_window_bits=WINDOW_BITS, client_max_window_bits=9)
        self._punctuality = punctuality

    def process_request_params(self, params: Any, accepted_extensions: Any) -> Any:
        response, agreed = super().process_request_params(params, accepted_extensions)
        return response, _FrameDeflate(agreed, self._punctuality)


class CompressingProtocol(WebSocketsSansIOProtocol):
    """A run of messages shares one compressor, and one write to the socket."""

    def __init__(self, punctuality: Punctuality, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.conn.available_extensions = [Negotiator(punctuality)]

    async def send(self, message: Any) -> None:
        if message.get(MORE_FOLLOWS) and self.conn.state is State.OPEN and self.writable.is_set():
            return self.conn.send_text(message["text"].encode())
        await super().send(message)
        for extension in self.conn.extensions:
            cast(_FrameDeflate, extension).end_run()
        return None
