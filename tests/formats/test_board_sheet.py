import pytest

from mixture_of_bandits import InputError, format_board, parse_board
from tests.boards import board_with

MIDDLE = board_with(gold=[(7, 8), (20, 21)], stones=[(3, 3)], start=(12, 5))
CORNERS = board_with(gold=[(0, 0), (29, 29)], stones=[(3, 3)])


def sheet(board, separator=",", blank="", edge=""):
    rows = format_board(board).splitlines()
    return [edge + separator.join(blank if cell == "." else cell for cell in row) + edge for row in rows]


@pytest.mark.parametrize("board", [MIDDLE, CORNERS, board_with()], ids=["middle", "corners", "empty"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("blank", ["", " ", '""'])
@pytest.mark.parametrize("heading", [[], ["My board" + "," * 29, ""]], ids=["bare", "titled"])
def test_blank_cells_are_empty(board, separator, blank, heading):
    lines = [line.replace(",", separator) for line in heading] + sheet(board, separator, blank)
    assert parse_board("\r\n".join(lines) + "\r\n") == board


def test_blank_margins_are_left_out_when_the_corners_place_the_board():
    assert parse_board("\n".join(["," * 31, *sheet(CORNERS, edge=","), "," * 31])) == CORNERS


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (sheet(MIDDLE)[:21], "21 rows, not 30.*corners"),
        ([*sheet(MIDDLE), "," * 29], "31 rows, not 30"),
        (sheet(MIDDLE, edge=","), "32 columns, not 30"),
        ([*sheet(CORNERS), "G" + "," * 29], "cover 31 rows"),
        ([line.replace(",S", "S") for line in sheet(MIDDLE)], "Line 4 has 29 cells, but line 1 has 30"),
        ([line.replace("S", "X") for line in sheet(MIDDLE)], "Line 4, cell 4: 'X'"),
        ([line.replace("S", "SS") for line in sheet(MIDDLE)], "Line 4, cell 4 holds more"),
    ],
)
def test_a_sheet_that_is_not_plainly_a_board_says_why(lines, cause):
    with pytest.raises(InputError, match=cause):
        parse_board("\n".join(lines))


@pytest.mark.parametrize("text", [None, 7, b"." * 900, ["." * 30] * 30])
def test_only_a_string_is_a_boards_text(text):
    with pytest.raises(InputError, match="one string"):
        parse_board(text)
