"""A transcript as the text of a file."""

import html
import json
from collections.abc import Callable

from townvoice.clock import cue_times
from townvoice.meeting import Meeting, Segment


def to_json(meeting: Meeting) -> str:
    """Return the transcript as JSON in WhisperX's shape."""
    segments = [
        {"start": segment.start, "end": segment.end, "speaker": segment.speaker, "text": _marked(segment)}
        for segment in meeting.segments
    ]
    document = {"language": meeting.language, "model": meeting.origin, "segments": segments}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def to_vtt(meeting: Meeting) -> str:
    cues = (
        f"{_times(segment, '.')}\n"
        f"{f'<v {segment.speaker}>' if segment.speaker else ''}{html.escape(_marked(segment), quote=False)}\n"
        for segment in meeting.segments
    )
    return "\n".join(["WEBVTT\n", *cues])


def to_srt(meeting: Meeting) -> str:
    return "\n".join(
        f"{number}\n{_times(segment, ',')}\n"
        f"{f'[{segment.speaker}]: ' if segment.speaker else ''}{_marked(segment)}\n"
        for number, segment in enumerate(meeting.segments, 1)
    )


FORMATS: dict[str, Callable[[Meeting], str]] = {"json": to_json, "vtt": to_vtt, "srt": to_srt}


def _marked(segment: Segment) -> str:
    """Return a segment's text on one line, with the captioners' `>>` at a change to an unknown speaker."""
    return " ".join([">>"] * segment.marked + segment.text.split())


def _times(segment: Segment, point: str) -> str:
    return cue_times(segment.start or 0, segment.end or 0, point)
