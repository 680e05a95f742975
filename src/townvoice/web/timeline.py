"""Cut time into the columns of a chart, and count a search's hits in them."""

import calendar
import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

MONTH, QUARTER, YEAR = 1, 3, 12
UNITS = {MONTH: "month", QUARTER: "quarter", YEAR: "year"}
MOST_COLUMNS = 36  # of months or quarters

DayCounts = Mapping[datetime.date | None, int]  # None stands for meetings with no date


@dataclass(frozen=True, slots=True)
class Period:
    """A calendar month, quarter or year."""

    first_day: datetime.date
    months: int

    @classmethod
    def holding(cls, day: datetime.date, months: int) -> "Period":
        """Return the period of that many months in which a day falls."""
        return cls(day.replace(month=day.month - (day.month - 1) % months, day=1), months)

    @property
    def last_day(self) -> datetime.date:
        year, month = self.first_day.year, self.first_day.month + self.months - 1
        return datetime.date(year, month, calendar.monthrange(year, month)[1])

    @property
    def unit(self) -> str:
        return UNITS[self.months]

    def __str__(self) -> str:
        names = {
            MONTH: f"{self.first_day:%b} ",
            QUARTER: f"{self.first_day:%b}–{self.last_day:%b} ",
            YEAR: "",
        }
        return f"{names[self.months]}{self.first_day.year}"


@dataclass(frozen=True, slots=True)
class Bar:
    period: Period
    hits: int
    since: datetime.date  # the part of the period that the search covers
    until: datetime.date


def periods(days: Iterable[datetime.date | None]) -> list[Period]:
    """Cover all the days with the finest periods that fit a chart, and leave no gap between them."""
    numbers = [day.year * 12 + day.month - 1 for day in days if day]
    if not numbers:
        return []
    first, last = min(numbers), max(numbers)
    months = next((size for size in (MONTH, QUARTER) if last // size - first // size < MOST_COLUMNS), YEAR)
    starts = range(first - first % months, last + 1, months)
    return [Period(datetime.date(number // 12, number % 12 + 1, 1), months) for number in starts]


def by_period(counts: DayCounts, columns: list[Period]) -> dict[Period, int]:
    """Add up the counts of the days in each of `columns`, which must cover them all."""
    totals = dict.fromkeys(columns, 0)
    for day, count in counts.items():
        if day:
            totals[Period.holding(day, columns[0].months)] += count
    return totals


def hit_bars(hits: DayCounts, since: datetime.date | None, until: datetime.date | None) -> list[Bar]:
    """Return a bar for each period of a search's hits, or none if they all fall in one."""
    bars = [
        Bar(
            period,
            count,
            max(period.first_day, since or datetime.date.min),
            min(period.last_day, until or datetime.date.max),
        )
        for period, count in by_period(hits, periods(hits)).items()
    ]
    return bars if len(bars) > 1 else []
