"""The check of a file's clock against the pace of its words, which every format goes through.

`1.33` may be seconds, minutes, or 1:33, and `19:01` may be minutes or a time of day. People speak at much
the same pace everywhere, so only one reading leaves the right amount of time for the words.
"""

import logging
import math
from collections.abc import Callable, Sequence
from itertools import groupby

from townvoice.meeting import Segment
from townvoice.readers.times import DAY, MORNING, SECONDS_PER_LETTER, retimed

# A pace is the time that the clock allows for some words, over the time that ordinary speech takes.
USUAL_PACE = 1.2
IMPOSSIBLE_PACE = 0.07
SLOWEST_PACE = 100  # a file of excerpts has long silences, but nothing like a thousand times its words
FEWEST_LETTERS = 500  # with less, an impossible pace may be chance
UNIX_TIME = 1e8
NUMBER_UNITS = (60, 3600, DAY, 1e-2, 1e-3, 1e-6, 1e-7, 1e-9)  # in seconds; Microsoft counts in ticks of 1e-7
Reading = Callable[[float], float]
log = logging.getLogger(__name__)


def checked_clock(
    segments: Sequence[Segment], *, bare_numbers: bool = False, time_of_day: bool | None = None
) -> list[Segment]:
    """Return the segments with their times in seconds, read in the way that fits the pace of the words.

    `bare_numbers` says that the times had no colons, and so may be in any unit. `time_of_day` says whether
    they are known to be on a wall clock, which then counts from its first stamp; None leaves that open.
    """
    if not _times(segments):
        return list(segments)
    reading = _best_reading(segments, bare_numbers)
    if reading is None:
        log.warning("A transcript's times leave no room for its words, so they are ignored. Export it again.")
        return [retimed(segment, None, None) for segment in segments]
    timed = _read_as(segments, lambda time: max(round(reading(time), 3), 0.0))
    if time_of_day is None:
        plain_count = bare_numbers and reading(1) <= 1  # seconds run from the recording's start
        in_hours = reading(1) == (3600 if bare_numbers else 60)  # `7:01` was hours and minutes
        time_of_day = _times(timed)[0] >= (UNIX_TIME if plain_count else 3600 if in_hours else MORNING)
    time_of_day = time_of_day or _passes_noon_or_midnight(_times(timed))
    to_the_minute = all(time % 60 == 0 for time in _times(timed))
    timed = _from_first_stamp(timed) if time_of_day else timed
    return _within_minutes(timed) if to_the_minute else timed


def paces(segments: Sequence[Segment]) -> list[float]:
    """Return the pace of the words under each stamp, from the fastest to the slowest."""
    stamps = _under_each_stamp(segments)
    found = []
    for run, following in zip(stamps, [*(run[0].start for run in stamps[1:]), None], strict=False):
        start, end = run[0].start, run[-1].end
        until = end if start is not None and end and end > start else following
        if start is not None and until is not None and until > start and (letters := _letters(run)):
            found.append((until - start) / letters / SECONDS_PER_LETTER)
    return sorted(found)


def _best_reading(segments: Sequence[Segment], bare_numbers: bool) -> Reading | None:
    """Return what turns the file's times into seconds, or None if no reading makes them possible."""
    found = paces(segments)
    if not found:
        all_alike = len(set(_times(segments))) == 1 and sum(s.start is not None for s in segments) > 4
        return None if all_alike and _letters(segments) > FEWEST_LETTERS else float
    too_fast = found[len(found) // 2] < IMPOSSIBLE_PACE
    too_slow = found[len(found) // 4] > SLOWEST_PACE  # silences stretch many rows, so judge by the faster
    if not (too_fast or (too_slow and bare_numbers)):
        return float
    readings = _number_readings(segments) if bare_numbers else [_in_unit(60)]
    misfits = [_misfit(_read_as(segments, reading)) for reading in readings]
    if min(misfits) < math.log(1 / IMPOSSIBLE_PACE) and (bare_numbers or _letters(segments) > FEWEST_LETTERS):
        return readings[misfits.index(min(misfits))]
    return None if too_fast and len(found) > 4 and _letters(segments) > FEWEST_LETTERS else float


def _number_readings(segments: Sequence[Segment]) -> list[Reading]:
    """Return the readings of bare numbers. If none ends in .60 or more, the point stands for a colon."""
    hundredths = [round(time % 1 * 100, 4) for time in _times(segments)]
    if any(hundredths) and all(part < 60 and part % 1 == 0 for part in hundredths):
        return [_point_as_colon, lambda time: 60 * _point_as_colon(time), _in_unit(DAY), _in_unit(1e-3)]
    return [_in_unit(unit) for unit in NUMBER_UNITS]


def _in_unit(seconds: float) -> Reading:
    return lambda time: time * seconds


def _point_as_colon(time: float) -> float:
    """Read 1.33 as 1:33. From 1.00.00 on, such a file's times have been read as hours already."""
    return time if time >= 3600 else time // 1 * 60 + round(time % 1 * 100)


def _misfit(segments: Sequence[Segment]) -> float:
    """Return how far the segments' pace is from ordinary speech, where 0 is a perfect fit."""
    found = paces(segments)
    return abs(math.log(found[len(found) // 4] / USUAL_PACE)) if found else math.inf


def _passes_noon_or_midnight(times: Sequence[float]) -> bool:
    """Say whether the clock reaches the hour before 1:00 or 0:00, and ends earlier than it began."""
    return max(times) // 3600 in (12, 23) and times[-1] < times[0] - 3600


def _from_first_stamp(segments: Sequence[Segment]) -> list[Segment]:
    """Count from the first stamp. A clock that falls back by hours has passed midnight, or one o'clock."""
    times = _times(segments)
    origin = min(times) if max(times) - min(times) < DAY / 3 else times[0]

    def elapsed(time: float) -> float:
        seconds = time - origin
        return round(seconds % (DAY / 2) if seconds < -3600 else max(seconds, 0), 3)

    return _read_as(segments, elapsed)


def _within_minutes(segments: Sequence[Segment]) -> list[Segment]:
    """Where several rows are stamped with one minute, start each when the words before it would end."""
    stamps = _under_each_stamp(segments)
    if not any(segment.start is not None for run in stamps for segment in run[1:]):
        return list(segments)
    found = paces(segments) or [1]
    usual_letter = SECONDS_PER_LETTER * min(max(found[len(found) // 2], 0.7), 2)  # pauses included
    placed: list[Segment] = []
    spoken_until = 0.0
    for run in stamps:
        if (minute := run[0].start) is None:
            placed += run
            continue
        latest = minute + 59
        start = min(max(spoken_until, minute), latest - len(run[1:]))
        letter = min(usual_letter, (latest - start) / max(_letters(run[:-1]), 1))
        for segment in run:
            placed.append(retimed(segment, round(max(start, minute), 3), None))
            start += len(segment.text) * letter
        spoken_until = start + len(run[-1].text) * (usual_letter - letter)
    return placed


def _under_each_stamp(segments: Sequence[Segment]) -> list[list[Segment]]:
    """Gather each segment with those after it that have the same start, or none."""
    latest = None

    def stamp(segment: Segment) -> float | None:
        nonlocal latest
        latest = latest if segment.start is None else segment.start
        return latest

    return [list(run) for _, run in groupby(segments, key=stamp)]


def _read_as(segments: Sequence[Segment], reading: Reading) -> list[Segment]:
    return [
        retimed(segment, *(None if time is None else reading(time) for time in (segment.start, segment.end)))
        for segment in segments
    ]


def _times(segments: Sequence[Segment]) -> list[float]:
    return [time for segment in segments for time in (segment.start, segment.end) if time is not None]


def _letters(segments: Sequence[Segment]) -> int:
    return sum(len(segment.text) for segment in segments)
