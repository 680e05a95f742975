"""The day of each row, in a table that holds the meetings of several days."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from townvoice.readers.times import DATE, DAY, clock_seconds

SERIAL = re.compile(r"[345]\d{4}(?:[.,]\d+)?")  # 1982 to 2064
UNIX_TIME = re.compile(r"\d{9,}(?:\.\d+)?")  # its day depends on a time zone that the file does not give
TIME_AFTER_DATE = re.compile(r"(?<=\d)[T ,]+\d\d?:\d\d.*")


def written_day(cell: str) -> str:
    """Return a date cell without its time of day. A spreadsheet's serial number becomes an ISO date."""
    if SERIAL.fullmatch(cell):
        return str(date(1899, 12, 30) + timedelta(days=int(cell[:5])))
    if UNIX_TIME.fullmatch(cell):
        return ""
    return TIME_AFTER_DATE.sub("", cell)


def meeting_days(dates: Sequence[str], starts: Sequence[str]) -> list[str]:
    """Return the day on which each row's meeting began, given the rows' date cells and start cells.

    A row without a date belongs to the day above it, and so does one that has only passed midnight.
    """
    days: list[str] = []
    day, written, latest = "", "", 0.0
    for cell, start in zip(dates, starts, strict=True):
        own = written_day(cell) or (found[0] if (found := DATE.match(start)) else written)
        time = clock_seconds(start or cell)
        past_midnight = latest >= DAY - 3600 and time is not None and time < 3600
        if own != written and not past_midnight:
            day = own
        days.append(day)
        written, latest = own, latest if time is None else time
    first = next(filter(None, days), "")
    return [day or first for day in days]
