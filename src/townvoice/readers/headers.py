"""Make a header for a transcript's table that has none, from what its columns hold."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar
from unicodedata import normalize

from townvoice.readers.times import CLOCK, DATE, clock_seconds

NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:[eE][-+]?\d\d?)?")
FRACTION = re.compile(r"\d{1,3}[\]) \t]")  # what the comma cuts off a stamp such as 00:01:05,500
Cells = TypeVar("Cells", bound=Sequence[object])
SENTENCE = 5  # words; a header's cell has fewer


def under_title(top: Sequence[Cells]) -> list[Cells]:
    """Return a table's first rows without the narrower ones above them, such as a title or `sep=,`."""
    rows = [["" if cell is None else str(cell).strip() for cell in row] for row in top]
    usual = min((sum(map(bool, row)) for row in rows[len(rows) // 2 :]), default=0)

    def is_title(row: Sequence[str]) -> bool:
        has_time = any(NUMBER.fullmatch(cell) or CLOCK.fullmatch(cell) for cell in row)
        return sum(map(bool, row)) < usual and any(row[:1]) and not has_time

    return list(top[next((at for at, row in enumerate(rows) if not is_title(row)), 0) :])


def guessed_header(top: Sequence[Sequence[object]]) -> list[str] | None:
    """Return names for the columns of a table's first rows, or None if the first row is not speech."""
    width = min(map(len, top), default=0)
    if width < 2 or len(top) < 2:
        return None
    columns = [["" if row[at] is None else str(row[at]).strip() for row in top] for at in range(width)]
    names = [_kind(cells) for cells in columns]
    times = [at for at, name in enumerate(names) if name == "time"]
    others = [at for at, name in enumerate(names) if name == "other"]
    if not others:
        return None
    text = max(others, key=lambda at: sum(len(cell.split()) for cell in columns[at]))
    others.remove(text)
    is_dialogue = width == 2 and len(columns[text][0].split()) >= SENTENCE
    if not (times or is_dialogue) or not any(map(str.isalpha, "".join(columns[text]))):
        return None
    places = {text: "text"} | dict(zip(times, ("start", "end"), strict=False))
    places |= dict.fromkeys(others[:1], "speaker")
    return [places.get(at, "date" if name == "date" else "") for at, name in enumerate(names)]


def is_plainly_a_table(
    header: Sequence[str], top: Sequence[Sequence[str]], delimiter: str, lines: Sequence[str]
) -> bool:
    """Tell a table's first rows from lines of plain text, which have commas, tabs and times as well."""
    rows = [dict(zip(header, cells, strict=False)) for cells in top]
    if "start" not in header:  # speakers recur, and no space follows their names as it would in a sentence
        speakers = {row["speaker"] for row in rows}
        is_tight = all(line.partition(delimiter)[2][:1].strip() for line in lines[-len(top) :])
        return delimiter in ",;" and is_tight and len(speakers) < len(rows)
    if delimiter in "\t|" and ":" in rows[0]["start"]:
        return False  # plain text has such layouts, and may go on over several lines
    after_times = header[max(at for at, name in enumerate(header) if name in ("start", "end")) + 1 :]
    return not any(all(FRACTION.match(row[name]) for row in rows) for name in after_times[:1])


def _kind(cells: Sequence[str]) -> str:
    """Say whether a column holds the row's "number", a "date", a "time" that rises, or "other" things."""
    if list(cells) in ([str(first + at) for at in range(len(cells))] for first in (0, 1)):
        return "number"
    if all(DATE.fullmatch(cell.removesuffix(" 00:00:00")) for cell in cells):
        return "date"
    cells = [normalize("NFKC", cell) for cell in cells]
    times = [
        float(c.replace(",", ".")) if NUMBER.fullmatch(c) else clock_seconds(c.strip("[]")) for c in cells
    ]
    known = [time for time in times if time is not None]
    rising = sum(earlier <= later for earlier, later in pairwise(known)) >= 0.9 * (len(known) - 1)
    return "time" if len(known) == len(times) and rising and len(set(known)) > 1 else "other"
