"""Read times as files spell them, and fill in the times that they leave out."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from townvoice.meeting import Segment

DAY = 86_400
FRAMES_PER_SECOND = 30
SECONDS_PER_LETTER = 1 / 15  # ordinary speech
MERIDIEM = r"[AaPp]\.?[Mm]\.?"
STAMP = r"\d{1,4}:\d{1,2}(?::\d{1,2}(?:[:;]\d{2,3})?)?(?:[.,]\d{1,9})?"
DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d{2,4}|\d\d?\.\d\d?\.\d{4}")
CLOCK = re.compile(
    r"(?:(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4})[T ,]+)?"
    r"(?:(?P<hours>\d{1,4}):)?(?P<minutes>\d{1,4}):(?P<seconds>\d{1,2})(?:[:;](?P<frames>\d{2,3}))?"
    rf"(?:[.,](?P<fraction>\d{{1,9}}))?\s*(?P<meridiem>{MERIDIEM})?(?:Z|\s?UTC|[+-]\d\d:?\d\d)?"
)
AMOUNT = r"(\d{1,9}(?:[.,]\d{1,9})?)\s*"
UNITS = re.compile(
    rf"(?:pt)?(?:{AMOUNT}h[a-z]*[ ,]*)?(?:{AMOUNT}m(?:in[a-z]*)?(?!s)[ ,]*)?"
    rf"(?:{AMOUNT}s[a-z]*[ ,]*)?(?:{AMOUNT}ms)?",
    re.IGNORECASE,
)
BLANKS = frozenset(("", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "none", "null", "unknown"))
DROP_FRAME = re.compile(r"\b(\d\d);(\d\d);(\d\d);(?=\d\d\b)")
DOTTED = re.compile(r"(\d\d?)\.([0-5]\d)\.([0-5]\d)")
MORNING = 8 * 3600  # a clock that begins later than this tells the time of day


def with_colons(text: str) -> str:
    """Rewrite Premiere's timecodes, such as `00;01;23;15`, with colons."""
    return DROP_FRAME.sub(r"\1:\2:\3:", text) if ";" in text else text


def clock_seconds(text: str, frame_rate: float = FRAMES_PER_SECOND) -> float | None:
    """Return the seconds in `1:02:03.5`, `62:03`, `7:05 PM` or `1h 2m 3s`, and None for anything else."""
    if found := CLOCK.fullmatch(text):
        date, hours, minutes, seconds, frames, fraction, meridiem = found.groups()
        if hours is None and (meridiem or date):
            hours, minutes, seconds = minutes, seconds, "0"
        hour = int(hours or 0)
        if meridiem:
            hour = hour % 12 + (12 if meridiem[0] in "Pp" else 0)
        part = int(frames) / (frame_rate if len(frames) == 2 or frame_rate > 100 else 1000) if frames else 0
        return round(hour * 3600 + int(minutes) * 60 + int(seconds) + part + float(f"0.{fraction or 0}"), 3)
    if found := DOTTED.fullmatch(text):
        return clock_seconds(":".join(found.groups()))
    if (found := UNITS.fullmatch(text)) and any(found.groups()):
        amounts = (float((amount or "0").replace(",", ".")) for amount in found.groups())
        return sum(amount * unit for amount, unit in zip(amounts, (3600, 60, 1, 0.001), strict=True))
    return None


def is_time_of_day(text: str) -> bool | None:
    """Say whether a stamp with a date, AM or PM is a time of day, or return None for any other stamp.

    Spreadsheets show the first hour of a recording as `12:05:00 AM`, which is not one.
    """
    found = CLOCK.fullmatch(text)
    if not found or not (found["meridiem"] or found["date"]):
        return None
    is_real_day = bool(found["date"]) and not re.search("1899|190[04]|1970", found["date"])
    return is_real_day or (clock_seconds(text) or 0) >= 3600


def frame_rate_of(stamps: Iterable[str]) -> float:
    """Return the frames per second of timecodes that do not state it: 30, unless they count higher."""
    frames = (
        found["frames"] or ""
        for stamp in stamps
        if stamp.count(":") > 2 and (found := CLOCK.fullmatch(stamp))
    )
    highest = max((int(count) for count in frames if len(count) == 2), default=0)
    return next(rate for rate in (FRAMES_PER_SECOND, 50, 60, 100) if highest < rate)


def fill_times(segments: Sequence[Segment]) -> list[Segment]:
    """Share the time between two stamps among the text between them, by length."""
    segments = [_started(segments, at) if s.start is None else s for at, s in enumerate(segments)]
    stamped = [at for at, segment in enumerate(segments) if segment.start is not None]
    if not stamped:
        return list(segments)
    opening, first_stamp = segments[: stamped[0]], segments[stamped[0]].start or 0.0
    filled = spread(opening, max(first_stamp - _spoken(opening), 0), first_stamp) if opening else []
    for first, after in pairwise([*stamped, len(segments)]):
        head, run = segments[first], segments[first:after]
        start = head.start or 0.0
        if head.end is not None and head.end >= start:
            filled.append(head)
            start, run = head.end, run[1:]
        if run:
            spoken = _spoken(run)
            following = segments[after].start if after < len(segments) else None
            # A gap far longer than the words need is a silence after them.
            fits = following is not None and start <= following <= start + 3 * spoken + 5
            filled += spread(run, start, following if fits and following is not None else start + spoken)
    return filled


def _spoken(segments: Sequence[Segment]) -> float:
    return sum(len(segment.text) + 1 for segment in segments) * SECONDS_PER_LETTER


def _started(segments: Sequence[Segment], at: int) -> Segment:
    """Return a segment that has only an end with a start, worked out from the length of its text."""
    own = segments[at]
    if own.end is None:
        return own
    start = max(own.end - len(own.text) * SECONDS_PER_LETTER, (segments[at - 1].end or 0.0) if at else 0.0)
    return retimed(own, round(min(start, own.end), 3), own.end)


def spread(segments: Sequence[Segment], start: float, end: float) -> list[Segment]:
    """Return the segments timed one after another from `start` to `end`, each by its length."""
    pace = (end - start) / sum(len(segment.text) + 1 for segment in segments)
    timed = []
    for segment in segments:
        until = start + pace * (len(segment.text) + 1)
        timed.append(retimed(segment, round(start, 3), round(until, 3)))
        start = until
    return timed


def retimed(segment: Segment, start: float | None, end: float | None) -> Segment:
    return Segment(segment.text, start, end, segment.speaker, segment.marked, segment.labels)
