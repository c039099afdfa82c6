"""Boards saved from a spreadsheet with their empty cells left blank, where only its place says which cell is which."""

from itertools import dropwhile

from ..errors import InputError
from ..world.board import SIZE

_ADVICE = "Type . in the empty corners of the board, and save it again."
SheetRow = tuple[int, list[str]]  # a line's number and its cells


def _is_heading(row: SheetRow) -> bool:
    return any(len(cell) > 1 or cell == "#" for cell in row[1])


def rows_with_blanks(lines: list[str]) -> list[SheetRow]:
    """The rows below any heading, or none if this is no sheet with blank cells."""
    separator = max(",;\t", key="".join(lines).count)
    rows = [
        (number, [cell.strip().strip('"').strip() for cell in line.split(separator)])
        for number, line in enumerate(lines, 1)
        if separator in line or line.strip()
    ]
    rows = list(dropwhile(lambda row: _is_heading(row) or len(row[1]) == 1, rows))
    return rows if any("" in cells[:SIZE] for _, cells in rows) else []


def _board_span(what: str, length: int, used: list[int]) -> slice:
    """The only run of 30 rows or columns that holds all the `used` ones."""
    starts = range(max(0, max(used, default=0) - SIZE + 1), min([*used, length - SIZE]) + 1)
    if len(starts) == 1:
        return slice(starts[0], starts[0] + SIZE)
    if length > SIZE and not starts:
        raise InputError(f"The sheet's cells cover {max(used) - min(used) + 1} {what}; a board has exactly {SIZE}.")
    raise InputError(f"The sheet has {length} {what}, not {SIZE}, so its blank cells cannot be placed. {_ADVICE}")


def fill_blanks(rows: list[SheetRow]) -> list[tuple[int, str]]:
    """The board's rows as text, with their line numbers."""
    first_number, width = rows[0][0], len(rows[0][1])
    for number, cells in rows:
        if len(cells) != width:
            raise InputError(f"Line {number} has {len(cells)} cells, but line {first_number} has {width}.")
        if crowded := [column for column, cell in enumerate(cells, 1) if len(cell) > 1]:
            raise InputError(f"Line {number}, cell {crowded[0]} holds more than one character.")
    filled = [(row, column) for row, (_, cells) in enumerate(rows) for column, cell in enumerate(cells) if cell]
    down = _board_span("rows", len(rows), [row for row, _ in filled])
    across = _board_span("columns", width, [column for _, column in filled])
    return [(number, "".join(cell or "." for cell in cells[across])) for number, cells in rows[down]]
