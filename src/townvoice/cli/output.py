"""Print results to stdout and messages to stderr."""

import io
import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from townvoice import progress
from townvoice.spreadsheet import csv_lines, printable


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    jsonl = "jsonl"


FormatOption = Annotated[Format, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")]


def write_utf8() -> None:
    """Make stdout and stderr UTF-8. Redirected on Windows they are cp1252, which cannot spell Nguyễn."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(message: str) -> None:
    """Print a message for the user on stderr."""
    print(printable(message), file=sys.stderr)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show how far slow work has come. The display is made only then, since it is slow to import."""
    with ExitStack() as displays:

        @cache
        def display() -> progress.Progress:
            from townvoice.cli.stages import StageDisplay

            return displays.enter_context(closing(StageDisplay()))

        with progress.reported_to(lambda *report: display()(*report)):
            yield


def write_result(content: bytes, path: Path | None = None) -> None:
    """Write bytes to the file that the user named, or else to stdout."""
    if path:
        path.write_bytes(content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def print_rows(fields: Sequence[str], rows: Iterable[Mapping[str, object]], format: Format) -> None:
    """Print the given fields of each row to stdout, in the chosen format."""
    if format is Format.table:
        print_table(fields, rows)
        return
    if format is Format.csv:
        lines: Iterable[str] = csv_lines(fields, rows)
    else:
        records = ({name: row.get(name) for name in fields} for row in rows)
        if format is Format.json:
            lines = [json.dumps(list(records), ensure_ascii=False, indent=2) + "\n"]
        else:
            lines = (json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    # Bytes, so that the data is UTF-8 with the same line ends on every system.
    sys.stdout.flush()
    sys.stdout.buffer.writelines(line.encode(errors="replace") for line in lines)
    sys.stdout.buffer.flush()


def print_table(fields: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in fields:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable("" if row.get(name) is None else str(row[name]))) for name in fields))
    if table.row_count:
        Console(width=None if sys.stdout.isatty() else 160).print(table)


def print_entries(entries: Iterable[tuple[str, Sequence[str]]]) -> None:
    """Print each heading in bold, with its paragraphs wrapped and indented under it."""
    width = min(shutil.get_terminal_size((100, 0)).columns, 110)
    wrapper = textwrap.TextWrapper(width, "  ", "  ", break_on_hyphens=False)
    for heading, paragraphs in entries:
        typer.secho(printable(heading), bold=True)
        typer.echo("\n".join(wrapper.fill(printable(paragraph)) for paragraph in paragraphs) + "\n")
