"""Who talks when: the voices that the segmenter followed, embedded and gathered into speakers."""

import math
from collections import defaultdict
from itertools import pairwise

import numpy as np

from townvoice.progress import Progress
from townvoice.spans import TimeSpan, length, merge
from townvoice.speech.audio import RATE, Audio, Samples
from townvoice.speech.clustering import Sample, cluster
from townvoice.speech.journal import Journal
from townvoice.speech.networks import Embedder, Segmenter
from townvoice.speech.quiet import turn_up_quiet_speech
from townvoice.speech.timbre import split_at_changes
from townvoice.speech.voices import PAUSE, SHORTEST_SAMPLE, Talk, clear_spans, follow_voices

HOP = 8.0
HOP_WITHOUT_EMBEDDER = 5.0  # the windows' overlap is then all that carries a voice across a pause
LONGEST_TALK = 8.0  # seconds that one embedding answers for
EMBEDDED = 4.0  # seconds of those that are worth their cost


def diarize(
    audio: Audio, segmenter: Segmenter, embedder: Embedder | None, journal: Journal, progress: Progress
) -> list[Talk]:
    """Return who talks when, in order. Without an embedder, the numbers only show changes of speaker."""
    hop = HOP if embedder else HOP_WITHOUT_EMBEDDER
    talks = follow_voices(audio, segmenter, hop, journal, progress)
    if turn_up_quiet_speech(audio, talks, segmenter, journal, progress):
        # Only the windows that changed are heard again: the journal has the others.
        talks = follow_voices(audio, segmenter, hop, journal, progress)
    if embedder is None:
        return split_at_changes(audio, talks)
    talks = sorted(part for talk in talks for part in _parts(talk))
    samples = []
    for at, talk in enumerate(talks):
        samples.append(Sample(talk.speaker, *_embed(audio, clear_spans(talks, at), embedder, journal)))
        progress("Telling speakers apart", talk.start if at + 1 < len(talks) else talk.end, talks[-1].end)
    spoken: dict[int, list[TimeSpan]] = defaultdict(list)
    for talk, speaker in zip(talks, cluster(samples), strict=True):
        spoken[speaker].append((talk.start, talk.end))
    return sorted(Talk(*span, speaker) for speaker, spans in spoken.items() for span in merge(spans, PAUSE))


def _parts(talk: Talk) -> list[Talk]:
    cuts = np.linspace(talk.start, talk.end, math.ceil((talk.end - talk.start) / LONGEST_TALK) + 1)
    return [Talk(start, end, talk.speaker) for start, end in pairwise(cuts.round(3).tolist())]


def _embed(
    audio: Audio, spans: list[TimeSpan], embedder: Embedder, journal: Journal
) -> tuple[Samples | None, float]:
    """Return the embedding of the voice in some spans, and the seconds of speech behind it."""
    if length(spans) < SHORTEST_SAMPLE:
        return None, 0.0
    step = ("embedding", embedder.name, spans)
    vector = journal.recall(*step)
    if vector is None:
        samples = audio.splice(spans)
        spare = max(0, len(samples) - int(EMBEDDED * RATE)) // 2
        vector = embedder(samples[spare : len(samples) - spare]).astype(np.float16).tobytes().hex()
        journal.record(vector, *step)
    return np.frombuffer(bytes.fromhex(vector), np.float16).astype(np.float32), min(length(spans), EMBEDDED)
