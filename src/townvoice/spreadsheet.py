"""CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

LIST_SEPARATOR = "; "  # between the values of a cell that has several
FORMULA_STARTS = ("=", "+", "-", "@")
# A terminal's escape sequences, whole, and any other control character but a tab or a line end.
CONTROL = re.compile(r"\x1b\[[\d;?]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Return the text without the control characters that would let it drive a terminal."""
    return CONTROL.sub("", text)


def as_text(cell: object) -> object:
    """Return a cell that stays text. A leading apostrophe keeps a spreadsheet from running a formula."""
    if isinstance(cell, list):
        cell = LIST_SEPARATOR.join(cell)
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) or text[:1] == "\t" else text


def csv_lines(fields: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Iterator[str]:
    """Yield CSV text one record at a time: first the header, and then the given fields of each row."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for cells in chain([fields], ([row.get(name) for name in fields] for row in rows)):
        writer.writerow(map(as_text, cells))
        yield buffer.getvalue()
        buffer.seek(0)
        buffer.truncate()
