"""Find which lines of a plain text carry the time, and in what layout."""

import re
from bisect import bisect
from collections.abc import Collection, Sequence
from itertools import pairwise

from townvoice.readers.times import DAY, MERIDIEM, STAMP, clock_seconds
from townvoice.readers.voices import NAME, looks_like_name

TIME = rf"(?:{STAMP}(?: ?{MERIDIEM})?|\d{{1,6}}\.\d{{1,3}}s?|\d{{1,6}}s)"
SPAN = rf"(?P<start>{TIME})(?: ?(?:-->|->|[-–—]|to) ?(?P<end>{TIME}))?"
SPOKEN_TIME = r"(?:\d+ (?:hours?|minutes?|seconds?)(?:, )?){1,3}"
# Each layout is the whole of a line that carries a time.
LAYOUTS = [
    re.compile(pattern)
    for pattern in (
        rf"[\[(]?(?=\d+:){SPAN}[\])]?[ |–—-]+(?P<name>{NAME})(?P<text>)",
        rf"[\[(] ?{SPAN} ?[\])][ :–—-]*(?P<text>.*)",
        rf"(?=\d+:){SPAN}(?:$|[ |:–—-]+(?:{SPOKEN_TIME}$)?)(?P<text>.*)",
        rf"(?P<start>\d+:\d\d(?::\d\d)?){SPOKEN_TIME}(?P<text>.*)",
        rf"\[?(?P<name>{NAME})\]?:? ?[\[(]{SPAN}[\])]:? ?(?P<text>.*)",
        rf"\[?(?P<name>{NAME})\]?:? (?:[|–—-] )?(?=\d+:){SPAN}:?(?P<text>)",
        rf"(?P<name>{NAME})(?:: (?=\d+:)| (?=\d+:\d\d:\d\d)){SPAN}:? (?P<text>.+)",
    )
]
# A count of seconds, milliseconds or some other unit, which the pace of the words settles.
COUNT = r"\d{1,13}(?:\.\d{1,6})?(?: ?m?s\b)?"
COUNTS = rf"(?P<start>{COUNT})(?:(?: ?(?:-->|->|[-–—,]|to) ?| )(?P<end>{COUNT}))?"
COUNT_LAYOUTS = [
    re.compile(pattern)
    for pattern in (
        rf"[\[(]? ?{COUNTS}(?: ?[\])][ :–—-]*|[ |:–—-]+|$)(?P<text>.*)",
        rf"\[?(?P<name>{NAME})\]?:? ?[\[(]{COUNTS}[\])]:? ?(?P<text>.*)",
    )
]
SPOKEN_TIME_LINE = re.compile(SPOKEN_TIME)
LEADING_STAMP = re.compile(rf"[\[(]?{STAMP}[\])]?(?: |$)")
# People call themselves anything in Zoom and Teams, and Rev leaves the name out when a speaker goes on.
ANY_HEADING = re.compile(rf"(?:(?P<name>.{{1,100}}?) )??[\[(]?(?=\d+:){SPAN}[\])]?:?(?P<text>)")
NEARBY = 600  # seconds before the first stamp or after the last
Stamps = dict[int, re.Match[str]]


def find_stamps(lines: Sequence[str]) -> Stamps:
    """Return the lines that carry a time, by position, in the layout that fits the file best.

    Speech mentions times too, but seldom, and in no order.
    """
    candidates = [(at, line) for at, line in enumerate(lines) if any(map(line[:120].__contains__, ":[("))]
    written = sum(map(bool, lines))
    best: Stamps = {}
    headings = 0
    for layout in LAYOUTS:
        found = {at: match for at, line in candidates if (match := layout.fullmatch(line))}
        if "name" in layout.groupindex:
            found = {at: match for at, match in found.items() if _heads_speech(match, lines[at + 1 : at + 3])}
            headings = max(headings, sum(not match["text"] for match in found.values()))
        else:
            found = _without_strays(found)
        if len(found) > len(best) and _is_clock(found.values(), written):
            best = found
    if len(best) < written / 5 and len(counted := _counted_stamps(lines, written)) > len(best):
        return counted
    return _with_odd_headings(best, candidates) if best and headings > len(best) / 10 else best


def _counted_stamps(lines: Sequence[str], written: int) -> Stamps:
    """Return the lines stamped with a bare number. Many must be, and they must rise, but not by one."""
    for layout in COUNT_LAYOUTS:
        found = {at: match for at, line in enumerate(lines) if (match := layout.fullmatch(line))}
        found = _without_strays(found) if "name" not in layout.groupindex else found
        times = [stamp_seconds(match["start"]) or 0 for match in found.values()]
        steps = [later - earlier for earlier, later in pairwise(times)]
        only_counts = sum(step in (0, 1) for step in steps) >= len(steps) / 2
        is_rising = sum(step >= 0 for step in steps) >= 0.9 * len(steps)
        if len(found) >= max(3, written / 5) and is_rising and not only_counts:
            return found
    return {}


def _with_odd_headings(stamps: Stamps, lines: Sequence[tuple[int, str]]) -> Stamps:
    """Return the stamps, with any other short line that ends in a time which fits between them."""
    places, times = list(stamps), [stamp_seconds(stamp["start"]) or 0 for stamp in stamps.values()]
    odd = {}
    for at, line in lines:
        if at not in stamps and len(line) < 130 and (found := ANY_HEADING.fullmatch(line)):
            after, time = bisect(places, at), stamp_seconds(found["start"]) or 0
            earliest = times[after - 1] if after else times[0] - NEARBY
            latest = times[after] if after < len(times) else times[-1] + NEARBY
            in_sentence = (found["name"] or "").endswith((" at", " by", " to", " until", " is"))
            if earliest <= time <= latest and not in_sentence:
                odd[at] = found
    return dict(sorted((stamps | odd).items()))


def _is_clock(stamps: Collection[re.Match[str]], lines: int) -> bool:
    """Return whether these stamps rise, and are many enough, to be the file's clock."""
    times = [stamp_seconds(stamp["start"]) or 0 for stamp in stamps]
    rising = sum((later - earlier) % DAY < DAY / 2 for earlier, later in pairwise(times)) >= 0.7 * (
        len(times) - 1
    )
    set_apart = sum(not s["text"] or s.string[0] in "[(" or s["start"].count(":") > 1 for s in stamps)
    if set_apart:
        return rising and (len(stamps) >= lines / 5 or set_apart >= max(2, lines / 200))
    return rising and len(stamps) >= max(2, lines / 5)


def _heads_speech(heading: re.Match[str], following: Sequence[str]) -> bool:
    words = heading["text"] or next(filter(None, following), "")
    named = looks_like_name(heading["name"]) or len(heading["name"].split()) < 3
    return named and bool(words) and not LEADING_STAMP.match(words)


def _without_strays(found: Stamps) -> Stamps:
    """Where most stamps stand alone on their lines, drop the lines that merely begin with a time."""
    alone = {at: match for at, match in found.items() if not match["text"] or match.string[0] == "["}
    return alone if len(alone) > len(found) / 2 else found


def stamp_seconds(stamp: str | None) -> float | None:
    """Return a stamp's seconds. A number with no unit is taken for seconds until the clock is checked."""
    if not stamp:
        return None
    return float(stamp) if stamp.replace(".", "").isdigit() else clock_seconds(stamp)
