"""Find a meeting's date in its title or file name, but only when it can be read in one way."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import Literal

Order = Literal["mdy", "dmy", "ymd"]
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
MONTH = "(?<![a-z])(?P<m>" + "|".join([*MONTHS, "sept", *(name[:3] for name in MONTHS)]) + ")(?![a-z])"
DAY = r"(?<!\d)(?P<d>\d\d?)(?:st|nd|rd|th)?(?!\d)"
YEAR = r"(?<!\d)(?P<y>(?:19|20)\d\d)"
GAP = r"[\s,._/-]{0,3}"
SPELT_OUT = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{MONTH}{GAP}{DAY}{GAP}{YEAR}(?!\d)",
        rf"{DAY}{GAP}(?:of )?{MONTH}{GAP}{YEAR}(?!\d)",
        rf"{YEAR}{GAP}{MONTH}{GAP}{DAY}",
        rf"{YEAR}([-_./ ])(?P<m>\d\d?)\2{DAY}(?![-/.]\d{{4}})",
        rf"{YEAR}(?P<m>\d\d)(?P<d>\d\d)(?:\d{{4}}|\d{{6}})?(?!\d)",
        rf"{YEAR} ?年 ?(?P<m>\d\d?) ?月 ?{DAY} ?日",
    )
]
# Excel's 17-Mar-26, and Mar-17-26. With spaces between them, the numbers might be anything.
SHORT_YEAR = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{DAY}(?P<mark>[-/._]?){MONTH}(?P=mark)(?P<y>\d\d)(?![\d:])",
        rf"{MONTH}(?P<mark>[-/._]){DAY}(?P=mark)(?P<y>\d\d)(?![\d:])",
        rf"^{DAY} {MONTH} (?P<y>\d\d)$",
        rf"^{MONTH}\.? {DAY}, '?(?P<y>\d\d)$",
    )
]
# The number in "Ward 3 March 2026" is the ward's.
NUMBERED_THING = re.compile(
    r"(?<![a-z])(ward|district|precinct|zone|region|area|division|community board|cb|item|part|phase|day|tape"
    rf"|no|number)[ ._#-]{{0,2}}\d\d?(?={GAP}{MONTH}{GAP}(?:19|20)\d\d| \d)|#\d\d?(?= )",
    re.I,
)
# Zoom names a recording GMT20261209-003005, and Teams 20261209_003005UTC.
UTC_STAMP = re.compile(
    r"(gmt|utc)?(20\d\d)-?(\d\d)-?(\d\d)[-_ t](\d\d)[:.-]?(\d\d)[:.-]?\d\d(?(1)| ?(?:utc|gmt|z)(?![a-z+]))"
)
YEARLESS = re.compile(rf"{MONTH}{GAP}{DAY}(?!{GAP}\d)")
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}
ERA_YEAR = re.compile(rf"({'|'.join(ERAS)}) ?(\d\d?|元) ?年")
NUMERIC = re.compile(r"(?<![\d:])(?=(\d\d?)([-_./ ])(\d\d?)\2((?:19|20)?\d\d)(?![\d:]))")
# Downloaders write these look-alikes where a title has a slash.
SLASHES = str.maketrans("⧸∕⁄–‐‑", "///---")


def find_date(text: str, *, order: Order | None = None, near: date | None = None) -> date | None:
    """Return the one date in `text`, or None.

    `6-11-26` needs the `order` of its parts, or a day `near` it.
    """
    found = possible_dates(text, order=order)
    if len(found) > 1 and near:
        found = {day for day in found if abs((day - near).days) <= 14}
    return found.pop() if len(found) == 1 else None


def meeting_date(title: str, published: date | None, order: Order | None = None) -> date | None:
    """Return the date in a title or, failing that, the platform's, which may be days after the meeting."""
    if found := find_date(title, order=order, near=published):
        return found
    if published and not possible_dates(title):
        for yearless in YEARLESS.finditer(_plain(title)):
            for year in (published.year, published.year - 1):
                for day in _valid(str(year), yearless["m"], yearless["d"]):
                    if -14 <= (published - day).days <= 60:
                        return day
    return published


def without_dates(text: str) -> str:
    """Return `text` with a `|` where each date stood."""
    text = unicodedata.normalize("NFKC", text).translate(SLASHES)
    for pattern in SPELT_OUT + SHORT_YEAR:
        text = pattern.sub("|", text)
    return re.sub(r"\d\d?([-_./])\d\d?\1\d{2,4}", "|", text)


def possible_dates(text: str, *, order: Order | None = None) -> set[date]:
    """Return every date that `text` might mean."""
    text = _plain(text)
    found = set()
    for pattern in SPELT_OUT + SHORT_YEAR:
        for match in pattern.finditer(text):
            found.update(_valid(match["y"], match["m"], match["d"]))
        text = pattern.sub("|", text)
    for readings in _numeric_readings(text):
        found.update([readings[order]] if order in readings and order else readings.values())
    return found


def date_order(titles: Iterable[str]) -> Order | None:
    """Return the order in which a publisher writes dates, if the titles that allow only one all agree."""
    dates = (readings for title in titles for readings in _numeric_readings(_plain(title)))
    orders = {order for readings in dates if len(readings) == 1 for order in readings}
    return orders.pop() if len(orders) == 1 else None


def iso_date(text: object) -> date | None:
    """Return the day of an ISO time stamp as written. Portals give local time, whatever zone they name."""
    with suppress(ValueError):
        return date.fromisoformat(str(text)[:10])
    return None


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(SLASHES).lower().strip()
    text = UTC_STAMP.sub(_local_day, NUMBERED_THING.sub("|", text))
    return ERA_YEAR.sub(lambda era: f"{ERAS[era[1]] + int(era[2].replace('元', '1'))}年", text)


def _local_day(stamp: re.Match[str]) -> str:
    """Return the day of a meeting from its time in UTC, or the stamp as it is if it is no real time.

    From Europe to Hawaii no meeting begins between midnight and 7:00 UTC but on an American evening, which
    is the day before. East of there, this computer's time zone is taken for the town's.
    """
    year, month, day, hour, minute = map(int, stamp.groups()[1:])
    try:
        moment = datetime(year, month, day, hour, minute, tzinfo=UTC)
    except ValueError:
        return stamp[0]
    is_east = (moment.astimezone().utcoffset() or timedelta()) > timedelta(hours=3)
    return f" {(moment.astimezone() if is_east else moment - timedelta(hours=7)).date()} "


def _numeric_readings(text: str) -> Iterator[dict[Order, date]]:
    """Yield, for each date written in numbers, the day that it means in each order that is possible."""
    for first, separator, second, last in NUMERIC.findall(text):
        if separator == " " and len(last) == 2:
            continue
        parts: dict[Order, tuple[str, str, str]] = {
            "mdy": (last, first, second),
            "dmy": (last, second, first),
        }
        # Whoever puts the year first does it so that names sort, and pads the month and the day.
        if len(first + second) == 4 and len(last) == 2 and int(first) > 12 and separator != "/":
            parts["ymd"] = (first, second, last)
        yield {order: day for order, ymd in parts.items() for day in _valid(*ymd)}


def _valid(year: str, month: str, day: str) -> list[date]:
    """Return a list with the date that these parts make, or an empty list if there is no such date."""
    number = int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3]) + 1
    full_year = int(year)
    if len(year) == 2:
        full_year += 1900 if full_year >= 90 else 2000
        if full_year > date.today().year + 1:
            return []
    try:
        return [date(full_year, number, int(day))]
    except ValueError:
        return []
