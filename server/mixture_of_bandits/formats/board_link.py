"""Boards packed for a link: 296 letters and digits, in either case.

Base 32 of 185 bytes: the format (1 byte), the start cell or 900 for none (2), five cells to a byte
in base 3 (180), and a CRC-16 of all that (2). Numbers are big-endian.
"""

import base64
import binascii
import struct

import numpy as np

from ..errors import InputError
from ..world.board import CELLS, Board

FORMAT = 1
PACKED_LENGTH = 296
_LAYOUT = struct.Struct(f">BH{CELLS // 5}s")
_PLACES = 3 ** np.arange(5)


def _checksum(body: bytes) -> bytes:
    return binascii.crc_hqx(body, 0xFFFF).to_bytes(2)


def pack_board(board: Board) -> str:
    cells = (np.frombuffer(board.cells, np.uint8).reshape(-1, 5) @ _PLACES).astype(np.uint8)
    body = _LAYOUT.pack(FORMAT, CELLS if board.start is None else board.start, cells.tobytes())
    return base64.b32encode(body + _checksum(body)).decode().lower()


def unpack_board(packed: str) -> Board:
    damaged = InputError("The board in the link is damaged; ask for the link again.")
    try:
        content = base64.b32decode(packed, casefold=True)
    except ValueError:
        content = b""
    body, intact = content[:-2], len(content) > 2 and content[-2:] == _checksum(content[:-2])
    if intact and body[0] > FORMAT:
        raise InputError(f"The board in the link has format {body[0]}, from a newer release; upgrade to open it.")
    if len(packed) < PACKED_LENGTH:
        raise InputError(
            f"The board in the link is cut short, at {len(packed)} of {PACKED_LENGTH} characters; copy the whole link."
        )
    if not intact or len(body) != _LAYOUT.size:
        raise damaged
    _, start, cells = _LAYOUT.unpack(body)
    kinds = np.frombuffer(cells, np.uint8)[:, None] // _PLACES % 3
    return Board(kinds.astype(np.uint8).tobytes(), None if start == CELLS else start)
