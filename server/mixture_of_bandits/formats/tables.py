"""Flat rows as an aligned table, CSV or JSON. Each is written as the rows arrive, so memory stays flat."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TextIO

Row = Sequence[object]
_ROWS_FOR_WIDTHS = 200


def _cell_text(value: object) -> str:
    return "–" if value is None else f"{value:.2f}" if isinstance(value, float) else str(value)


def write_table(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    """Plain padding: a table library would spend longer on a row than the game does on its episode."""
    rows = iter(rows)
    first = list(islice(rows, _ROWS_FOR_WIDTHS))
    layout = []
    for name, *values in zip(columns, *first, strict=True):
        is_words = any(isinstance(value, str) and value[:1].isalpha() for value in values)
        layout.append(f"{{:{'<' if is_words else '>'}{max(len(_cell_text(value)) for value in (name, *values))}}}")
    template = "  ".join(layout)
    file.writelines(template.format(*map(_cell_text, row)).rstrip() + "\n" for row in chain([columns], first, rows))


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def write_csv(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    csv.writer(file, lineterminator="\n").writerows(map(_inert, row) for row in chain([columns], rows))


def write_json(columns: Sequence[str], rows: Iterable[Row], file: TextIO) -> None:
    file.write("[")
    for index, row in enumerate(rows):
        file.write((",\n" if index else "\n") + json.dumps(dict(zip(columns, row, strict=True))))
    file.write("\n]\n")


def csv_text(columns: Sequence[str], rows: Iterable[Row]) -> str:
    text = io.StringIO()
    write_csv(columns, rows, text)
    return text.getvalue()
