"""Results go to stdout, and progress to stderr when that is a terminal."""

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
