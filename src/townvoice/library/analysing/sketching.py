"""Tell whether two transcripts are of the same speech, from a small sample that holds no readable words."""

import hashlib
import zlib
from array import array
from functools import lru_cache

from townvoice.meeting import Meeting
from townvoice.revision.words import tokens

PHRASE = 5  # words
SAMPLE = 1024  # phrases


def fingerprint(meeting: Meeting) -> str:
    """Return a digest of the words, whatever their case, punctuation and layout."""
    return hashlib.sha256(" ".join(_words(meeting)).encode()).hexdigest()


@lru_cache(maxsize=1)  # adding asks for it to look for a copy, and then to store it
def sketch(meeting: Meeting) -> bytes:
    """Return the smallest hashes of a meeting's phrases, which other transcripts of it will mostly share."""
    words = _words(meeting)
    phrases = (" ".join(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1))
    return array("I", sorted({zlib.crc32(phrase.encode()) for phrase in phrases})[:SAMPLE]).tobytes()


def shared_phrases(one: bytes, other: bytes) -> float:
    """Estimate the share of two transcripts' phrases that both have, from 0 to 1."""
    sketches = [array("I", one), array("I", other)]
    limit = min((hashes[-1] for hashes in sketches if len(hashes) == SAMPLE), default=2**32)
    first, second = ({each for each in hashes if each <= limit} for hashes in sketches)
    return 2 * len(first & second) / max(len(first) + len(second), 1)


@lru_cache(maxsize=1)
def _words(meeting: Meeting) -> list[str]:
    text = " ".join(segment.text for segment in meeting.segments)
    return [token for token in tokens.__wrapped__(text) if token.isalnum()]
