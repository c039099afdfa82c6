import pytest
from hypothesis import given
from hypothesis import strategies as st

from mixture_of_bandits import InputError, format_board, parse_board, read_board
from tests.boards import board_with

BOARD = board_with(gold=[(0, 0), (7, 8), (29, 29)], stones=[(0, 29), (3, 3)], start=(12, 5))
CLEAN = format_board(BOARD)
ROWS = CLEAN.splitlines()


def with_row(index, row):
    return "\n".join([*ROWS[:index], row, *ROWS[index + 1 :]])


AS_PEOPLE_SAVE_IT = {
    "lower case": CLEAN.lower(),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n"),
    "indented": "".join(f"\t  {row}  \n" for row in ROWS),
    "ellipses": CLEAN.replace("...", "…"),
    "titles": "Gold & stones, größte Karte\n# ..............................\nSGS\n" + CLEAN,
    "fenced": f"```text\n{CLEAN}```\n",
    "dotted title": "My board..................\n" + CLEAN,
    "spreadsheet": "My board,,,\n,,,\n" + "".join(",".join(f'"{cell}"' for cell in row) + ",\n" for row in ROWS),
    **{f"separated by {gap!r}": "\n".join(map(gap.join, ROWS)) for gap in (" ", ",", "; ", "\t", "\u00a0")},
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_board_reads_the_same_however_it_was_typed(form, tmp_path):
    (tmp_path / "board.txt").write_bytes(AS_PEOPLE_SAVE_IT[form].encode())
    assert read_board(tmp_path / "board.txt") == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_row(4, "..X" + "." * 27), "Line 5, cell 3: 'X'"),
        (with_row(0, "o" + "." * 29), "Line 1, cell 1: 'o'"),
        (with_row(0, "." * 9), "Line 1 has 9 cells"),
        (with_row(9, "." * 31), "Line 10 has 31 cells"),
        (with_row(20, "@" + "." * 29), "Line 21 has a second @"),
        ("\n".join(ROWS[:29]), "ends at line 29 with row 29"),
        (CLEAN + ROWS[1], "Line 31 comes after row 30"),
        ("", "empty"),
        ("hello", "looks like a row"),
    ],
)
def test_anything_else_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


def test_files_just_below_the_limit_open_and_others_say_why_not(tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(CLEAN.ljust(512 * 1024, "\n"), newline="")
    assert read_board(path) == BOARD
    for content, cause in [(b"." * 5_000_000, "512 KiB"), (CLEAN.encode("utf-16"), "not UTF-8")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=f"board.txt: .*{cause}"):
            read_board(path)


@given(st.integers(0, len(CLEAN)), st.integers(0, 40), st.text(max_size=5))
def test_a_mutated_board_is_refused_or_has_a_clean_form(at, removed, inserted):
    try:
        board = parse_board(CLEAN[:at] + inserted + CLEAN[at + removed :])
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        assert parse_board(format_board(board)) == board
