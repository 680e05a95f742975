"""A table's columns of times, in the many ways that people and spreadsheets spell them."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import accumulate, pairwise
from unicodedata import normalize

from townvoice.errors import TownVoiceError
from townvoice.meeting import Segment
from townvoice.readers.clocks import checked_clock, paces
from townvoice.readers.times import BLANKS, clock_seconds, frame_rate_of, is_time_of_day, with_colons

# Digits may be grouped in threes by the mark that is not the decimal one.
NUMBERS = {
    ".": re.compile(r"[-+]?(?:\d{1,3}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3}|\d{0,15})(?:\.\d*)?(?:[eE][-+]?\d\d?)?"),
    ",": re.compile(r"[-+]?(?:\d{1,3}(?:[.'’\s]\d{3})+|\d{0,15})(?:,\d*)?(?:[eE][-+]?\d\d?)?"),
}
GROUPING = {".": str.maketrans("", "", ",'’ \xa0\u202f"), ",": str.maketrans(",", ".", ".'’ \xa0\u202f")}
Times = list[float | None]


def timed_rows(
    texts: Sequence[str],
    starts: Sequence[object],
    ends: Sequence[object],
    *,
    minutes: bool = False,
) -> list[Segment]:
    """Return a segment for each row's text, with its start and end cells read as seconds.

    `minutes` says that the header gives that unit. Otherwise the pace of the words settles the unit.
    """
    cells = [[_spelling(cell) for cell in column] for column in (starts, ends)]
    filled = [cell for column in cells for cell in column if cell]
    times = _parsed(cells, texts)
    bare_numbers = not any(":" in cell for cell in filled[:20])
    if not bare_numbers:
        times = _without_false_hours(times, cells, texts)
    elif minutes:
        times = [[time and time * 60 for time in column] for column in times]
    time_of_day = is_time_of_day(filled[0]) if filled else None
    return checked_clock(
        list(map(Segment, texts, *times)), bare_numbers=bare_numbers, time_of_day=time_of_day
    )


def row_lengths(texts: Sequence[str], cells: Sequence[object], *, minutes: bool = False) -> Times:
    """Return a column of durations in seconds, by laying the rows end to end on a clock of their own."""
    spellings = [_spelling(cell) for cell in cells]
    (lengths,) = _parsed([spellings], texts)
    ends = list(accumulate((length or 0) * (60 if minutes else 1) for length in lengths))
    laid = list(map(Segment, texts, [0, *ends], ends))
    timed = checked_clock(laid, bare_numbers=":" not in "".join(spellings[:20]), time_of_day=False)
    return [
        None if length is None or row.start is None or row.end is None else row.end - row.start
        for length, row in zip(lengths, timed, strict=True)
    ]


def _parsed(cells: Sequence[Sequence[str]], texts: Sequence[str]) -> list[Times]:
    """Read columns of cells as numbers, with the decimal mark under which the times keep rising."""
    filled = [cell for column in cells for cell in column if cell]
    marks = ".," if any("," in cell or cell.count(".") > 1 for cell in filled) else "."
    rate = frame_rate_of(filled)
    readings = [[[_seconds(cell, mark, rate) for cell in column] for column in cells] for mark in marks]
    times = min(readings, key=lambda reading: (sum(c.count(None) for c in reading), _steps_back(reading)))
    for column, values in zip(cells, times, strict=True):
        for cell, value, text in zip(column, values, texts, strict=True):
            if cell and value is None:
                raise TownVoiceError(
                    f"“{cell[:40]}” is not a time, in the row that says “{text[:40]}”. "
                    "Write seconds, such as 83.5, or h:mm:ss."
                )
    return times


def _without_false_hours(
    columns: list[Times], cells: Sequence[Sequence[str]], texts: Sequence[str]
) -> list[Times]:
    """Correct the times that Excel took for hours and minutes, as it does a typed `25:10`.

    From `1:00:00` on, it has them right.
    """
    mistaken = []
    for column, spellings in zip(columns, cells, strict=True):
        own: Times = []
        latest = 0.0
        for time, cell in zip(column, spellings, strict=True):
            if time is not None and time < latest - 3600:
                break
            latest = time or latest
            own.append(time if time and time % 60 == 0 and cell.count(":") == 2 else None)
        mistaken.append(own + [None] * (len(column) - len(own)))
    found = paces(list(map(Segment, texts, *mistaken)))
    if len(found) < 3 or found[len(found) // 4] < 25:
        return columns
    return [
        [time if hours is None else hours / 60 for time, hours in zip(column, own, strict=True)]
        for column, own in zip(columns, mistaken, strict=True)
    ]


def _spelling(cell: object) -> str:
    text = "" if cell is None else cell.isoformat() if isinstance(cell, datetime) else str(cell)
    text = with_colons(normalize("NFKC", text).strip().strip("[]()'=\""))
    return "" if text.lower() in BLANKS else text


def _seconds(cell: str, decimal_mark: str, frame_rate: float) -> float | None:
    if not NUMBERS[decimal_mark].fullmatch(cell):
        return clock_seconds(cell, frame_rate)
    try:
        value = float(cell.translate(GROUPING[decimal_mark]))
    except ValueError:
        return None
    return value if abs(value) < 1e15 else None


def _steps_back(columns: Sequence[Times]) -> int:
    in_order = (time for row in zip(*columns, strict=True) for time in row if time is not None)
    return sum(later < earlier / 2 for earlier, later in pairwise(in_order))
