import base64
import binascii

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mixture_of_bandits import Board, InputError
from mixture_of_bandits.formats.board_link import pack_board, unpack_board
from tests.boards import board_with

PACKED = pack_board(board_with(gold=[(1, 2)], stones=[(3, 4)], start=(5, 6)))


@given(st.binary(min_size=900, max_size=900), st.none() | st.integers(0, 899))
def test_any_board_survives_a_link_in_either_case(noise, start):
    board = Board(bytes(byte % 3 for byte in noise))
    board = board if start is None else board.starting_at(start)
    assert len(pack_board(board)) == 296
    assert unpack_board(pack_board(board)) == unpack_board(pack_board(board).upper()) == board


@given(st.integers(0, 295), st.characters())
def test_one_wrong_character_is_always_noticed(at, character):
    if character.lower() != PACKED[at]:
        with pytest.raises(InputError, match="damaged"):
            unpack_board(PACKED[:at] + character + PACKED[at + 1 :])


def test_a_short_or_newer_link_is_refused_by_name():
    with pytest.raises(InputError, match="cut short"):
        unpack_board(PACKED[:200])
    newer = b"\x02anything"
    with pytest.raises(InputError, match="format 2, from a newer release"):
        unpack_board(base64.b32encode(newer + binascii.crc_hqx(newer, 0xFFFF).to_bytes(2)).decode())
