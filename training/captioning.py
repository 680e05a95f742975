"""A transcript redone as the poorest files that users have, to learn from."""

import re
from collections.abc import Sequence

from townvoice.meeting import Segment

CUE_WORDS = 12
PUNCTUATION = re.compile(r"^\W+|\W+$")


def without_punctuation(word: str) -> str:
    return PUNCTUATION.sub("", word) or word


def as_plain_words(words: Sequence[str]) -> list[str]:
    """Return the words with no punctuation, and no capitals to open a sentence."""
    return [
        without_punctuation(word.lower() if before[-1] in ".?!" and word != "I" else word)
        for before, word in zip([".", *words], words, strict=False)
    ]


def in_cues(words: Sequence[str]) -> list[Segment]:
    """Return the words in even cues, with no times or speakers."""
    return [Segment(" ".join(words[at : at + CUE_WORDS])) for at in range(0, len(words), CUE_WORDS)]


def as_captions(segments: Sequence[Segment]) -> list[Segment]:
    """Return the same words in even cues, with no times, speakers, punctuation or opening capitals."""
    return in_cues(as_plain_words(" ".join(segment.text for segment in segments).split()))
