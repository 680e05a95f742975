"""A transcript with speakers, redone as the poorer files that users mostly have, to learn from."""

from collections.abc import Sequence

import numpy as np

from townvoice.meeting import Segment
from townvoice.remarks.words import WORD

SECONDS_PER_WORD = 0.38


def as_captions(segments: Sequence[Segment], random: np.random.Generator) -> list[Segment]:
    """The same words in short cues with no speakers. Punctuation, times and marks are each kept or lost."""
    punctuated, timed, gapless, by_sentence = random.random(4) < (0.75, 0.85, 0.4, 0.4)
    marks = random.choice([0, 0, 0, 0.6, 0.95])
    gap_scale = random.uniform(0.5, 3)
    cues: list[Segment] = []
    words: list[str] = []
    now, opened, marked = 0.0, 0.0, False

    def close_cue() -> None:
        if words:
            cues.append(Segment(" ".join(words), opened, now, marked=marked))
            words.clear()

    for last, segment in zip([segments[0], *segments], segments, strict=False):
        said = segment.text.split() if punctuated else WORD.findall(segment.text)
        changed = segment.marked or segment.speaker != last.speaker
        if segment.start is not None and last.end is not None:
            gap = max(segment.start - last.end, 0) + random.random() * 0.5
        else:
            gap = gap_scale * random.lognormal(0, 1.1)
        mark = bool(changed and random.random() < marks)
        if mark or gap > 1.5 or by_sentence:
            close_cue()
        now += gap
        # People pause within a speech too, and a speech's own times do not show where.
        for word, pause in zip(said, random.lognormal(-1.3, 1, len(said)).tolist(), strict=True):
            if not words:
                opened, marked, mark = now, mark, False
            words.append(word)
            now += SECONDS_PER_WORD
            if len(words) >= (25 if by_sentence and punctuated else 7) or (by_sentence and word[-1] in ".?!"):
                close_cue()
                now += pause
    close_cue()
    if not timed:
        return [Segment(cue.text, marked=cue.marked) for cue in cues]
    ends = [cue.start for cue in cues[1:]] + [now] if gapless else [cue.end for cue in cues]
    return [Segment(cue.text, cue.start, end, marked=cue.marked) for cue, end in zip(cues, ends, strict=True)]
