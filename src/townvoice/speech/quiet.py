"""Speech that is far quieter than the rest, as when someone stands away from the microphone.

The segmenter and Whisper both judge sound against the loudest thing near it, so they would pass it over.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from townvoice.progress import Progress
from townvoice.spans import TimeSpan, clip, length, merge, true_runs
from townvoice.speech.audio import RATE, Audio, Samples
from townvoice.speech.journal import Journal
from townvoice.speech.networks import Segmenter
from townvoice.speech.voices import PAUSE, WINDOW, Talk, talking_spans

STAGE = "Looking for quiet speech"
MARGIN = 0.15  # seconds after and before loud speech in which its echo and breath are left alone
SHORTEST = 0.8  # seconds of quiet speech that are believed
FAINT = 1 / 16  # of the usual peak, or 24 dB down
SYLLABLE = RATE // 20  # samples
LIVELY = 3  # how much louder speech is at its peaks than between them; hum and hiss are even


def turn_up_quiet_speech(
    audio: Audio, talks: Sequence[Talk], segmenter: Segmenter, journal: Journal, progress: Progress
) -> bool:
    """Amplify the faint talks, and faint speech in the gaps between talks. Return whether there was any."""
    speech = merge(talk[:2] for talk in talks)
    if not speech:
        return False
    usual = float(np.quantile([_peak(audio, span) for span in speech], 0.75))
    for gap in list(_gaps_near_speech(speech, audio.duration)):
        progress(STAGE, gap[0], audio.duration)
        if _peak(audio, gap) < usual * FAINT and _is_lively(audio, gap):
            voices = talking_spans(audio, gap, segmenter, journal)
            heard = [span for spans in voices if length(spans) >= SHORTEST for span in spans]
            speech += clip(merge(((start - MARGIN, end + MARGIN) for start, end in heard), PAUSE), gap)
    faint = [
        run for span in speech for run in _runs_below(audio, span, usual * FAINT) if _is_lively(audio, run)
    ]
    for run in faint:
        if peak := _peak(audio, run):
            audio.amplify(run, usual / 4 / peak)
    progress(STAGE, audio.duration, audio.duration)
    return bool(faint)


def _runs_below(audio: Audio, span: TimeSpan, level: float) -> list[TimeSpan]:
    """Return the parts of a span that stay under a level for longer than a pause within speech lasts."""
    runs = (span[0] + true_runs(_levels(audio, span) < level) * SYLLABLE / RATE).tolist()
    return [(start, end) for start, end in runs if end - start >= SHORTEST]


def _gaps_near_speech(speech: Sequence[TimeSpan], duration: float) -> Iterator[TimeSpan]:
    """Yield the stretches without speech that shared a window of the segmenter's with speech."""
    edges = [-MARGIN, *(edge for span in speech for edge in span), duration + MARGIN]
    for after, before in zip(edges[::2], edges[1::2], strict=True):
        start, end = round(after + MARGIN, 3), round(before - MARGIN, 3)
        if end - start > WINDOW:
            reach = min(WINDOW, (end - start) / 2)
            yield from ((start, start + reach), (end - reach, end))
        elif end - start >= SHORTEST:
            yield start, end


def _peak(audio: Audio, span: TimeSpan) -> float:
    """Return the level of a span's loud parts, passing over a click or a knock."""
    levels = _levels(audio, span)
    return float(np.quantile(levels, 0.9)) if len(levels) else 0.0


def _is_lively(audio: Audio, span: TimeSpan) -> bool:
    trough, crest = np.quantile(_levels(audio, span), (0.05, 0.9))
    return bool(crest > LIVELY * trough)


def _levels(audio: Audio, span: TimeSpan) -> Samples:
    samples = audio.read(*span)
    syllables = samples[: len(samples) // SYLLABLE * SYLLABLE].reshape(-1, SYLLABLE)
    levels: Samples = np.abs(syllables).max(axis=1)
    return levels
