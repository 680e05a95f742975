"""Speech cut at its pauses and packed densely, since Whisper's encoder costs the same for silence."""

from collections.abc import Iterator, Sequence

import numpy as np

from townvoice.spans import TimeSpan, merge
from townvoice.speech.audio import RATE, Audio, Samples

PADDING = 0.2  # kept on both sides of speech, so a long pause shrinks to twice this
CAPACITY = 28.0  # seconds; Whisper leaves out a last sentence that comes nearer to the end of its 30
LONGEST_PIECE = 14.0
SHORTEST_CUT = 1.0
BREATH = 0.15  # how loud a pause may be, next to the speech around it


def speech_pieces(audio: Audio, speech: Sequence[TimeSpan]) -> list[TimeSpan]:
    """Return the speech as pieces that start and end in pauses."""
    padded = ((max(0.0, start - PADDING), min(audio.duration, end + PADDING)) for start, end in speech)
    return [piece for span in merge(padded, 0.1) for piece in _split(audio, *span)]


def pack(pieces: Sequence[TimeSpan], capacity: float, audio: Audio | None = None) -> list[list[TimeSpan]]:
    """Group the pieces in windows of `capacity` seconds. Given the audio, cut at a breath to fill one."""
    windows: list[list[TimeSpan]] = []
    room = 0.0
    for start, end in pieces:
        if end - start > room:
            if audio and (cut := _breath(audio, start, min(start + room, end - SHORTEST_CUT))):
                windows[-1].append((start, cut))
                start = cut
            windows.append([])
            room = capacity
        windows[-1].append((start, end))
        room -= end - start
    return windows


def _split(audio: Audio, start: float, end: float) -> Iterator[TimeSpan]:
    """Yield a long span in parts, cut at its quietest moments whether or not they are pauses."""
    while end - start > LONGEST_PIECE:
        first = start + LONGEST_PIECE / 3
        cut = first + int(_loudness(audio, first, min(start + LONGEST_PIECE, end - 2)).argmin()) / 100 + 0.15
        yield round(start, 2), round(cut, 2)
        start = cut
    yield round(start, 2), round(end, 2)


def _breath(audio: Audio, start: float, end: float) -> float | None:
    """Return the moment of the last short pause between two times, if there is one."""
    first = start + SHORTEST_CUT
    if end - first < 1:
        return None
    loudness = _loudness(audio, first, end)
    quiet = np.flatnonzero(loudness < BREATH * np.quantile(loudness, 0.75))
    if not len(quiet):
        return None
    last = quiet[quiet > quiet[-1] - 30]
    return round(first + int(last[loudness[last].argmin()]) / 100 + 0.15, 2)


def _loudness(audio: Audio, start: float, end: float) -> Samples:
    """Return the loudness of each 0.3 s between two times, in steps of a hundredth of a second."""
    samples = audio.read(start, end)
    steps = samples[: len(samples) // (RATE // 100) * (RATE // 100)].reshape(-1, RATE // 100)
    return np.convolve(steps.std(axis=1), np.hanning(31), "valid").astype(np.float32)
