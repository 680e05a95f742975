"""A transcript redone as the poorest files that users have, to learn from."""

import re
from collections.abc import Sequence

from townvoice.meeting import Segment

CUE_WORDS = 12
PUNCTUATION = re.compile(r"^\W+|\W+$")


def without_punctuation(word: str) -> str:
    return PUNCTUATION.sub("", word) or word


def as_captions(segments: Sequence[Segment]) -> list[Segment]:
    """Return the same words in even cues, with no times, speakers, punctuation or opening capitals."""
    words = " ".join(segment.text for segment in segments).split()
    plain = [
        without_punctuation(word.lower() if before[-1] in ".?!" and word != "I" else word)
        for before, word in zip([".", *words], words, strict=False)
    ]
    return [Segment(" ".join(plain[at : at + CUE_WORDS])) for at in range(0, len(plain), CUE_WORDS)]
