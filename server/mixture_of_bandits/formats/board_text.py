"""Boards as text: 30 rows of 30 cells, `.` empty, `G` gold, `S` stone, and at most one `@` start."""

import re
import unicodedata

from ..errors import InputError, quoted
from ..world.board import EMPTY, GOLD, SIZE, STONE, Board, checked_board
from .board_sheet import fill_blanks, rows_with_blanks
from .files import FilePath, read_file

_KINDS = {".": EMPTY, "G": GOLD, "S": STONE, "@": EMPTY}
_SEPARATORS = re.compile(r'[\s,;"]')


def _looks_like_a_row(symbols: str) -> bool:
    """Tells a row with a slip in it, which deserves a message, from a title."""
    cells = sum(symbol in _KINDS for symbol in symbols.upper())
    return not symbols.startswith("#") and cells >= max(SIZE / 2, 0.7 * len(symbols))


def _only_cells(symbols: str) -> bool:
    return set(symbols.upper()) <= _KINDS.keys()


def _check_row(number: int, symbols: str) -> None:
    for column, symbol in enumerate(symbols, 1):
        if symbol.upper() not in _KINDS:
            raise InputError(
                f"Line {number}, cell {column}: {symbol!r} is not a cell; "
                "use . for empty, G for gold, S for stone or @ for the start."
            )
    if len(symbols) != SIZE:
        raise InputError(f"Line {number} has {len(symbols)} cells; a row needs {SIZE}.")


def _grid_lines(lines: list[str]) -> list[tuple[int, str]]:
    """The grid's rows with their line numbers: blank lines, separators and any heading are left out."""
    filled = [(number, symbols) for number, line in enumerate(lines, 1) if (symbols := _SEPARATORS.sub("", line))]
    first = next((index for index, (_, symbols) in enumerate(filled) if _looks_like_a_row(symbols)), None)
    if first is None:
        where = f"Line {filled[-1][0]} is the last, and no line" if filled else "The text is empty, so nothing"
        raise InputError(f"{where} looks like a row of {SIZE} cells (. empty, G gold, S stone).")
    while len(filled) - first > SIZE and not _only_cells(filled[first][1]):
        first += 1  # With a row to spare, this is a title with many dots rather than a row with a slip.
    if len(filled) - first < SIZE and first > 0 and _only_cells(filled[first - 1][1]):
        first -= 1  # With a row missing, this is a short first row rather than a title.
    return filled[first:]


def _board_of(lines: list[tuple[int, str]]) -> Board:
    start = None
    for row, (number, symbols) in enumerate(lines):
        if row == SIZE:
            raise InputError(f"Line {number} comes after row {SIZE}; a board has exactly {SIZE} rows.")
        _check_row(number, symbols)
        if symbols.count("@") + (start is not None) > 1:
            raise InputError(f"Line {number} has a second @; a board has at most one start.")
        if "@" in symbols:
            start = row * SIZE + symbols.index("@")
    if len(lines) < SIZE:
        raise InputError(f"The board ends at line {lines[-1][0]} with row {len(lines)}; it needs {SIZE} rows.")
    return Board(bytes(_KINDS[symbol] for _, symbols in lines for symbol in symbols.upper()), start)


def parse_board(text: str) -> Board:
    if not isinstance(text, str):
        raise InputError(f"A board's text must be one string, not {quoted(text)}; read_board opens a file.")
    # NFKC undoes what editors do to typing, such as turning three dots into an ellipsis.
    lines = ["" if line.startswith("```") else line for line in unicodedata.normalize("NFKC", text).splitlines()]
    try:
        return _board_of(_grid_lines(lines))
    except InputError:
        if not (sheet := rows_with_blanks(lines)):
            raise
    return _board_of(fill_blanks(sheet))


def board_rows(board: Board) -> list[str]:
    return str(checked_board(board)).splitlines()


def format_board(board: Board) -> str:
    return "".join(f"{row}\n" for row in board_rows(board))


def read_board(path: FilePath) -> Board:
    return read_file(path, parse_board)
