"""Results go to stdout, and progress to stderr when that is a terminal."""

import codecs
import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

import typer

from ..formats.tables import Row, write_csv, write_json, write_table


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
_WRITERS = {Format.TABLE: write_table, Format.CSV: write_csv, Format.JSON: write_json}
_STAND_INS = str.maketrans(
    dict(zip("–—−×±≥≤’“”", ["-", "-", "-", "x", "+/-", ">=", "<=", "'", '"', '"'], strict=True))
    | {"…": "...", "α": "alpha", "γ": "gamma", "ε": "epsilon", "λ": "lambda", "τ": "tau"}
)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_STAND_INS)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def tolerate_any_encoding() -> None:
    """Where an output's encoding lacks a character, as Windows' code pages do, write a stand-in or its escape."""
    codecs.register_error("mob.stand_in", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="mob.stand_in")


def print_rows(columns: Sequence[str], rows: Iterable[Row], output: Format) -> None:
    _WRITERS[output](columns, rows, sys.stdout)
    sys.stdout.flush()


@contextmanager
def progress_bar(title: str, wanted: bool = True) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
