"""Judge whether a platform's captions can stand in for a transcription."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.sources import hls
from townvoice.sources.addresses import RefusedError
from townvoice.sources.listing import Listing
from townvoice.sources.web import ForbiddenError, ReplyError, Web

LANGUAGES = ("en", "ja")
FEWEST_WORDS = 20
CUE_CAP = 36_000  # where Granicus appears to cut a file off
LEAST_COVERAGE = 0.6  # streams begin with a title card and may run on after the gavel
FEWEST_WORDS_A_MINUTE = 20
WORD = re.compile(r"[^\W\d_\u3040-\u9fff]{2,}|[\u3040-\u9fff]{1,2}")


@dataclass(frozen=True, slots=True)
class Track:
    """A downloaded caption file, with how much of the recording it covers and its fault, if it has one."""

    path: Path
    words: int = 0  # none, unless the track is of some use
    coverage: float = 0.0
    fault: str = ""
    refusal: ForbiddenError | None = None


def fetch_track(web: Web, url: str, path: Path, listing: Listing, read: Callable[[str], bytes]) -> Track:
    """Save the captions that `read` finds at `url`, as `path` with a fitting suffix, and judge them.

    A busy server is an error and not a fault of the captions: waiting beats hours of transcribing.
    """
    try:
        content = read(url)
        if content.lstrip().startswith(b"#EXTM3U"):
            content = hls.joined_captions(web, url, content.decode(errors="replace")).encode()
    except (ReplyError, RefusedError) as error:
        refusal = error if isinstance(error, ForbiddenError) else None
        return Track(path, fault=f"could not be fetched: {error}", refusal=refusal)
    path = path.with_suffix(".vtt" if b"WEBVTT" in content[:20] else ".srt" if b"-->" in content else ".txt")
    path.write_bytes(content)
    marks = [item.start for item in listing.agenda if item.start]
    return judge(path, listing.duration or max(marks, default=None))


def judge(path: Path, duration: float | None) -> Track:
    """Read a caption file, and return its coverage and any fault that makes it unfit to use."""
    cues = path.read_bytes().count(b"-->")
    try:
        meeting = readers.read(path)
    except TownVoiceError:
        return Track(path, fault="are empty or unreadable")
    text = " ".join(segment.text for segment in meeting.segments)
    words = Counter(WORD.findall(text.lower()))
    times = [
        time for segment in meeting.segments for time in (segment.start, segment.end) if time is not None
    ]
    if not times or words.total() < FEWEST_WORDS:
        return Track(path, fault="are empty or unreadable")
    if (
        sum(len(word) * count for word, count in words.items()) < 0.45 * len(text)
        or len(words) < FEWEST_WORDS / 2
    ):
        return Track(path, fault="are garbled")
    if meeting.language not in LANGUAGES:
        return Track(path, fault=f"are in another language ({meeting.language})")
    span = max(times) - min(times)
    coverage = min(span / duration, 1.0) if duration else 1.0
    faults = {
        f"stop at the platform's limit of {CUE_CAP:,} cues": cues == CUE_CAP,
        f"cover {coverage:.0%} of the recording": coverage < LEAST_COVERAGE,
        "have too few words for their length": words.total() < FEWEST_WORDS_A_MINUTE * span / 60,
    }
    return Track(path, words.total(), coverage, next((fault for fault, holds in faults.items() if holds), ""))


def best(tracks: list[Track]) -> Track | None:
    """Return the first track with no fault, unless a later one covers clearly more of the recording."""
    sound = [track for track in tracks if not track.fault]
    widest = max((track.coverage for track in sound), default=0.0)
    return next((track for track in sound if track.coverage >= widest - 0.05), None)
