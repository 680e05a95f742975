"""Read delimited text and worksheets as rows keyed by their header, wherever that header is."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise

from townvoice.errors import TownVoiceError
from townvoice.readers.headers import guessed_header, is_plainly_a_table, under_title
from townvoice.readers.limits import MAX_COLUMNS, MAX_SEGMENTS, MAX_TEXT_BYTES, MAX_VALUES, check_count

Row = dict[str, object]
DELIMITERS = ",\t;|"
HEADER_WITHIN = 40  # rows
UNSPACED = re.compile(r"(?<=[,;])(?!\d{3})")  # the csv module took the space after each delimiter
QUOTED = re.compile(r'"(?:[^"]|"")*+"')
RULED = " \t\n:-"  # all that is in the row under a Markdown table's header
LINE = re.compile(r".*\n|.+")
# Neither can occur in a proper CSV file. whisper.cpp has written both.
BACKSLASH_QUOTE = re.compile(r'\\"[^",;|\t\n]')
UNDOUBLED_QUOTES = re.compile(
    r'^((?:[\d.:]+, ?){2})"((?:[^"\n]++"[^",\n][^"\n]*+")++[^"\n]*+)"$', re.MULTILINE
)


class MissingColumnError(TownVoiceError):
    """No row of a table names the column that is needed."""


@lru_cache(maxsize=1024)
def column_key(header: str) -> str:
    """Return a header in snake case, so that `Start Time`, `startTime` and `START-TIME` are `start_time`."""
    return re.sub(r"[\W_]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:100])).strip("_").lower()


def find_delimiter(text: str, wanted: Collection[str]) -> str | None:
    """Return the delimiter that gives a row near the top the most columns, one of them wanted, or None."""
    lines = [line for line in text[:50_000].split("\n") if line.strip()][:HEADER_WITHIN]
    widths = {
        delimiter: max((_header_width(line.split(delimiter), wanted) for line in lines), default=0)
        for delimiter in DELIMITERS
    }
    best = max(widths, key=widths.__getitem__)
    return best if widths[best] else None


def headerless_delimiter(text: str) -> str | None:
    """Return the delimiter of a text that is plainly a transcript's table, though it has no header."""
    lines = [line for line in text[:50_000].split("\n")[:-1] if line.strip()][:HEADER_WITHIN]
    for delimiter in reversed(DELIMITERS):  # a comma may be a decimal one, so it comes last
        top = under_title(list(filter(any, csv.reader(lines, delimiter=delimiter, skipinitialspace=True))))
        if (header := guessed_header(top)) and is_plainly_a_table(header, top, delimiter, lines):
            return delimiter
    return None


def delimited_rows(text: str, wanted: Collection[str], delimiter: str | None = None) -> list[Row]:
    """Return the rows of a CSV or TSV text, keyed by a header that names one of the `wanted` columns."""
    delimiter = delimiter or find_delimiter(text, wanted) or _likeliest_delimiter(text)
    grid = _unquoted_grid(text) if delimiter == "\t" else None
    return keyed_rows(grid or _grid(text, delimiter), wanted, delimiter, complete=text.endswith("\n"))


def keyed_rows(
    grid: Iterable[Sequence[object]], wanted: Collection[str], delimiter: str = " ", *, complete: bool = True
) -> list[Row]:
    """Return the rows under the header, which is the first row near the top that names a wanted column.

    A transcript may do without a header. `complete` is False if the file may stop in the middle of a row.
    """
    filled = _filled_rows(grid)
    top = list(islice(filled, HEADER_WITHIN))
    body_top = top if any(_header_width(cells, wanted) for cells in top) else under_title(top)
    if "text" in wanted and (guessed := guessed_header(body_top)):
        top = [guessed, *body_top]
    widths = [_header_width(cells, wanted) for cells in top]
    if not any(widths):
        widest = max(top[:5] or [()], key=len)
        raise missing_column(wanted, widest)
    at = next((at for at, width in enumerate(widths) if width > 1), widths.index(max(widths)))
    header = list(top[at])
    check_count(len(header), MAX_COLUMNS, "columns")
    keys = [column_key(str(cell or "")) for cell in header]
    keys = [f"{key}_{place}" if key and key in keys[:place] else key for place, key in enumerate(keys)]
    body = [cells for cells in (*top[at + 1 :], *filled) if list(cells) != header]
    if not complete and len(body) > 1 and 1 < len(body[-1]) < min(len(keys), len(body[-2])):
        raise TownVoiceError("the file is cut off in its last row. Download or export it again.")
    rows = [dict(zip(keys, cells, strict=False)) for cells in body]
    for row, cells in zip(rows, body, strict=True):
        if len(cells) > len(keys) and any(str(cell or "").strip() for cell in cells[len(keys) :]):
            if keys[-1] not in wanted:
                raise TownVoiceError(
                    f"the row “{delimiter.join(map(str, cells))[:60]}” has more cells than the header. "
                    f"Put quotes around any text that holds “{delimiter}”."
                )
            joined = delimiter.join(str(cell) for cell in cells[len(keys) - 1 :] if cell)
            row[keys[-1]] = UNSPACED.sub(" ", joined)
        row.pop("", None)
    return rows


def missing_column(wanted: Collection[str], found: Iterable[object]) -> MissingColumnError:
    names = ", ".join(str(cell)[:30] for cell in islice(found, 12) if cell) or "nothing"
    return MissingColumnError(
        f"there is no “{next(iter(wanted))}” column (found: {names}). "
        f"Give the table a header that calls it one of: {', '.join(islice(wanted, 6))}."
    )


def _filled_rows(grid: Iterable[Sequence[object]]) -> Iterator[Sequence[object]]:
    """Yield the rows that hold anything, one at a time, so that empty rows cost no memory."""
    filled = (cells for cells in grid if any(cells) and any(str(cell or "").strip(RULED) for cell in cells))
    total = 0
    for count, cells in enumerate(filled, 1):
        total += len(cells)
        check_count(count, MAX_SEGMENTS, "rows or more")
        check_count(total, MAX_VALUES, "cells or more")
        yield cells


def _likeliest_delimiter(text: str) -> str:
    """Without a header, take the delimiter that most lines have. Speech has commas, so they come last."""
    lines = text[:4000].split("\n")
    return max(reversed(DELIMITERS), key=lambda delimiter: sum(delimiter in line for line in lines))


def _header_width(cells: Sequence[object], wanted: Collection[str]) -> int:
    keys = [column_key(cell) for cell in cells[:200] if isinstance(cell, str) and cell.strip()]
    return len(keys) if any(key in wanted for key in keys) else 0


def _unquoted_grid(text: str) -> list[list[str]] | None:
    """Split a TSV text that quotes nothing, as Whisper's does, or return None if it needs a real parser."""
    lines = (line for line in text.split("\n") if "\t" in line and not line.isspace())
    grid = [list(map(str, cells)) for cells in _filled_rows(line.split("\t") for line in lines)]
    if len(set(map(len, grid))) > 1 or any(
        cell[:1] == '"' and "\t" not in after for cell, after in _ends(text)
    ):
        return None
    return [[c[1:-1].replace('""', '"') if QUOTED.fullmatch(c) else c for c in cells] for cells in grid]


def _ends(text: str) -> Iterator[tuple[str, str]]:
    """Yield each row's last cell, if its quotes are still open, with the line after it."""
    lines = text.rstrip("\n").split("\n")
    for line, after in pairwise(lines):
        if (cell := line.rpartition("\t")[2]).count('"') % 2:
            yield cell, after


def _grid(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    if BACKSLASH_QUOTE.search(text):
        text = re.sub(r'\\([\\"])', lambda escaped: escaped[1].replace('"', '""'), text)
    text = UNDOUBLED_QUOTES.sub(lambda row: '{}"{}"'.format(row[1], row[2].replace('"', '""')), text)
    # The extra line comes back as a row of its own unless a quote is still open.
    lines = chain((_within_limit(line[0], delimiter) for line in LINE.finditer(text)), ["\0"])
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(rows, 1):
        if cells and cells[-1].endswith("\0") and cells != ["\0"]:
            raise TownVoiceError(
                f"a quote opened in row {number} is never closed, so the file is cut off or damaged. "
                "Export it again, or close the quote."
            )
        if cells != ["\0"]:
            yield cells


def _within_limit(line: str, delimiter: str) -> str:
    check_count(line.count(delimiter), MAX_VALUES, "cells in one row")
    return line
