"""Without an embedder: the changes of speaker across a pause, which the segmenter often misses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.fft import dct

from townvoice.speech.audio import Audio, Samples
from townvoice.speech.networks import filterbank
from townvoice.speech.voices import Talk, clear_spans

SHORTEST, LONGEST = 1.0, 6.0  # seconds compared on each side of a pause
CHANGE = 0.1  # the distance from which it is somebody else
CHANCE = 150  # frames; in so few, the choice of words alone doubles the distance


class Timbre(NamedTuple):
    mean: Samples
    variance: Samples
    frames: int


def split_at_changes(audio: Audio, talks: Sequence[Talk]) -> list[Talk]:
    """Return the talks, with a new number wherever a voice comes back from a pause sounding different."""
    numbers: dict[int, int] = {}
    latest: dict[int, Timbre] = {}
    split = []
    for at, (start, end, track) in enumerate(talks):
        if clear := [(first, last) for first, last in clear_spans(talks, at) if last - first >= SHORTEST]:
            first, last = clear[0]
            opening = _timbre(audio.read(first, min(last, first + LONGEST)))
            if track in latest and _distance(latest[track], opening) > CHANGE:
                numbers[track] = at
            first, last = clear[-1]
            latest[track] = _timbre(audio.read(max(first, last - LONGEST), last))
        split.append(Talk(start, end, numbers.setdefault(track, at)))
    return split


def _timbre(samples: Samples) -> Timbre:
    """Return the shape of the spectrum in the louder frames, whatever the volume."""
    bands = filterbank(samples)
    loudness = bands.mean(axis=1)
    cepstra = dct(bands[loudness >= np.quantile(loudness, 0.3)], norm="ortho")[:, 1:25]
    return Timbre(cepstra.mean(axis=0), cepstra.var(axis=0) + 1e-3, len(cepstra))


def _distance(one: Timbre, other: Timbre) -> float:
    apart = np.mean(2 * (one.mean - other.mean) ** 2 / (one.variance + other.variance))
    return float(apart) / (1 + CHANCE / one.frames + CHANCE / other.frames)
