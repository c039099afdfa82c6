"""The websocket's standard compression, set up for frames: each is mostly a repeat of the one before."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from zlib_ng import zlib_ng

from .spare import Punctuality

WINDOW_BITS = 14  # uvicorn's own window is smaller than one frame, so it never sees the repeat.
LEVEL = MEMORY_LEVEL = 5  # Higher ones save a seventh of the bytes for two thirds more time.


class _FrameDeflate(ServerPerMessageDeflateFactory):
    def __init__(self, punctuality: Punctuality) -> None:
        super().__init__(server_max_window_bits=WINDOW_BITS, client_max_window_bits=9)
        self._punctuality = punctuality

    def process_request_params(self, params: Any, accepted_extensions: Any) -> Any:
        extension: Any
        response, extension = super().process_request_params(params, accepted_extensions)
        extension.encoder = zlib_ng.compressobj(LEVEL, wbits=-extension.local_max_window_bits, memLevel=MEMORY_LEVEL)
        compress, punctuality = extension.encode, self._punctuality
        # Any message may go uncompressed, and ticks on time matter more than bytes.
        extension.encode = lambda frame: frame if punctuality.running_late else compress(frame)
        return response, extension


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, punctuality: Punctuality, **keywords: Any) -> None:
        super().__init__(**keywords)
        self.conn.available_extensions = [_FrameDeflate(punctuality)]
