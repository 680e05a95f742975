"""Samples of voices to speakers, by a threshold that the recording itself sets."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from townvoice.speech.audio import Samples

NOISE = 1.0  # seconds: an embedding of so little speech is half voice and half noise
FOUNDING = 1.5  # seconds of speech in a turn for it to be a new speaker's
# Thresholds, from the likeness of two people (0) to that of one person a moment later (1).
SAME_SPEAKER = 0.65
SAME_TURN = 0.55
STRANGER = 0.3
USUAL = (0.15, 0.85)  # those two likenesses, where the recording is too short to show its own
LEAST_CONTRAST = 0.5  # between them; it seems less when only one person talks
MOST_CLUSTERED = 3000  # turns, which bounds the memory; any shorter ones join the nearest speaker


class Sample(NamedTuple):
    track: int  # the segmenter takes samples of one track for one voice, and is often wrong across a pause
    embedding: Samples | None  # of unit length
    seconds: float


def cluster(samples: Sequence[Sample]) -> list[int]:
    """Return the number of each sample's speaker. The samples must be in order of time."""
    # Noise shrinks a short sample's likeness to everything. Lengthen it, so that one threshold fits all.
    voices = {
        at: sample.embedding * (1 + NOISE / sample.seconds) ** 0.5
        for at, sample in enumerate(samples)
        if sample.embedding is not None
    }
    if not voices:
        return [0] * len(samples)
    different, same = _calibrate(samples, voices)

    def mean(turn: list[int]) -> Samples:
        weights = np.array([samples[at].seconds for at in turn], np.float32)
        return weights @ np.stack([voices[at] for at in turn]) / weights.sum()  # type: ignore[no-any-return]

    turns: list[list[int]] = []
    latest: dict[int, list[int]] = {}
    for at, voice in voices.items():
        turn = latest.get(samples[at].track)
        if turn is None or mean(turn[-5:]) @ voice < different + SAME_TURN * (same - different):
            turns.append(turn := [])
            latest[samples[at].track] = turn
        turn.append(at)

    seconds = np.array([sum(samples[at].seconds for at in turn) for turn in turns], np.float32)
    threshold = different + SAME_SPEAKER * (same - different)
    labels, likeness = _gather(np.stack([mean(turn) for turn in turns]), seconds, threshold)
    # A lone "Here" in a voice like no other is a stranger's, not the nearest speaker's.
    lone = Counter(sample.track for sample in samples)
    for number, turn in enumerate(turns):
        if lone[samples[turn[0]].track] == 1 and likeness[number] < different + STRANGER * (same - different):
            labels[number] = len(turns) + number
    return _fill(samples, {at: label for turn, label in zip(turns, labels, strict=True) for at in turn})


def _calibrate(samples: Sequence[Sample], voices: dict[int, Samples]) -> tuple[float, float]:
    """Return how alike two people sound with this embedder in this room, and how alike one does."""
    changed, kept = [USUAL[0]] * 2, [USUAL[1]] * 2
    for one, other in pairwise(at for at in voices if samples[at].seconds >= FOUNDING):
        pairs = kept if samples[one].track == samples[other].track else changed
        pairs.append(float(voices[one] @ voices[other]))
    same = float(np.median(kept))
    # The lower third, since a new track is often the same person after a pause.
    return min(float(np.quantile(changed, 1 / 3)), same - LEAST_CONTRAST), same


def _gather(turns: Samples, seconds: Samples, threshold: float) -> tuple[list[int], Samples]:
    """Return each turn's speaker and its likeness to them. Long turns are clustered; short ones join."""
    founders = np.argsort(-seconds)[: np.clip((seconds >= FOUNDING).sum(), 1, MOST_CLUSTERED)]
    points, founded = turns[founders], np.zeros(1, int)
    if len(founders) > 1:
        tree = linkage(squareform(np.maximum(0, 2 - points @ points.T), checks=False), "average")
        founded = fcluster(tree, 2 - threshold, "distance") - 1
    centres = np.stack([points[founded == label].sum(axis=0) for label in range(founded.max() + 1)])
    likeness = turns @ centres.T / np.linalg.norm(centres, axis=1)
    labels = likeness.argmax(axis=1)
    labels[founders] = founded
    return labels.tolist(), likeness.max(axis=1)


def _fill(samples: Sequence[Sample], speakers: dict[int, int]) -> list[int]:
    """Return every sample's speaker. One too short to embed gets its track's, or else the last one."""
    of_track = {samples[at].track: speakers[at] for at in sorted(speakers, reverse=True)}
    filled = [speakers[min(speakers)]]
    for at, sample in enumerate(samples):
        of_track[sample.track] = speakers.get(at, of_track.get(sample.track, filled[-1]))
        filled.append(of_track[sample.track])
    return filled[1:]
