"""Voices followed through overlapping ten-second windows, for as long as they keep talking."""

import math
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from townvoice.progress import Progress
from townvoice.spans import TimeSpan, clip, length, merge, true_runs
from townvoice.speech.audio import Audio
from townvoice.speech.journal import Journal
from townvoice.speech.networks import FIRST_FRAME, FRAME, Segmenter

WINDOW = 10.0
PAUSE = 0.5  # seconds; after a longer one it may be somebody else, whatever the segmenter thinks
SHORTEST = 0.1
SHORTEST_SAMPLE = 0.3  # seconds that tell anything about a voice


class Talk(NamedTuple):
    """A stretch of one voice with no pause in it."""

    start: float
    end: float
    speaker: int


def follow_voices(
    audio: Audio, segmenter: Segmenter, hop: float, journal: Journal, progress: Progress
) -> list[Talk]:
    """Return the talks in order. A voice that is silent for a few seconds comes back under a new number."""
    margin = (WINDOW - hop) / 2
    count = max(1, math.ceil((audio.duration - WINDOW) / hop) + 1)
    tracks: list[list[TimeSpan]] = []
    before: dict[int, list[TimeSpan]] = {}
    for number in range(count):
        start = number * hop
        voices = talking_spans(audio, (start, start + WINDOW), segmenter, journal)
        # A window answers for its middle. Its edges only tie its voices to its neighbours'.
        last = number == count - 1
        own = (start + margin if number else 0.0, audio.duration if last else start + WINDOW - margin)
        links, before = link_voices(before, voices), {}
        for at, heard in enumerate(voices):
            track = links.get(at, len(tracks))
            if at not in links:
                tracks.append([])
            tracks[track] += clip(heard, own)
            before[track] = heard
        progress("Finding speech", own[1], audio.duration)
    talks = (Talk(*span, track) for track, spans in enumerate(tracks) for span in merge(spans, PAUSE))
    return sorted(talk for talk in talks if talk.end - talk.start >= SHORTEST)


def talking_spans(
    audio: Audio, window: TimeSpan, segmenter: Segmenter, journal: Journal
) -> list[list[TimeSpan]]:
    """Return, for each voice that the segmenter hears in a window, the times at which it talks."""
    samples = audio.read(*window)
    step = ("voices", window, zlib.crc32(samples.tobytes()))
    voices: list[list[TimeSpan]] | None = journal.recall(*step)
    if voices is None:
        voices = [_runs(column, window[0]) for column in segmenter(samples).T if column.any()]
        journal.record(voices, *step)
    return voices


def link_voices(before: dict[int, list[TimeSpan]], voices: Sequence[list[TimeSpan]]) -> dict[int, int]:
    """Return, for each voice's position, the track of the window before that talks at the same moments."""
    shared = [
        (sum(length(clip(earlier, span)) for span in heard), at, track)
        for track, earlier in before.items()
        for at, heard in enumerate(voices)
    ]
    links: dict[int, int] = {}
    for seconds, at, track in sorted(shared, reverse=True):
        if seconds >= SHORTEST and at not in links and track not in links.values():
            links[at] = track
    return links


def clear_spans(talks: Sequence[Talk], at: int) -> list[TimeSpan]:
    """Return where nobody talks over one of the talks, or all of it if that leaves too little."""
    talk = talks[at]
    others = (other[:2] for other in talks[max(0, at - 20) : at + 20] if other.speaker != talk.speaker)
    edges = [talk.start, *(edge for span in merge(clip(others, talk[:2])) for edge in span), talk.end]
    clear = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
    return clear if length(clear) >= SHORTEST_SAMPLE else [talk[:2]]


def _runs(frames: NDArray[np.bool_], start: float) -> list[TimeSpan]:
    return list(map(tuple, (start + FIRST_FRAME + true_runs(frames) * FRAME).round(3).tolist()))
