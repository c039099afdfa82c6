"""The websocket's standard compression, set up for frames: each is mostly a repeat of the one before."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from zlib_ng import zlib_ng

WINDOW_BITS = 15  # uvicorn's own window is smaller than one frame, so it never sees the repeat.
LEVEL = 7  # The first that finds the long matches.


class _FrameDeflate(ServerPerMessageDeflateFactory):
    def process_request_params(self, params: Any, accepted_extensions: Any) -> Any:
        response, extension = super().process_request_params(params, accepted_extensions)
        encoder: Any = zlib_ng.compressobj(LEVEL, wbits=-extension.local_max_window_bits)  # A third quicker than zlib.
        extension.encoder = encoder
        return response, extension


class CompressingProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.conn.available_extensions = [_FrameDeflate(server_max_window_bits=WINDOW_BITS, client_max_window_bits=9)]
