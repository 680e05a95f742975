"""The full-text tables. They hold published words only, so a masked word can never be matched."""

import datetime
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from django.db import connection
from numpy.typing import NDArray

from townvoice.library.models import Meeting, Remark, Turn
from townvoice.privacy import MASK
from townvoice.revision.masking import Masks, excerpt
from townvoice.revision.words import JAPANESE
from townvoice.sentences import ends_sentence

SPEECH, REMARKS = "library_speech_index", "library_remark_index"

# A row's key packs its day, its meeting and its place in the meeting. So the newest matches come first
# without sorting, and a span of dates or one meeting is a range of keys.
WORD_BITS, MEETING_BITS, DAY_BITS = 24, 22, 17
FIRST_DAY = datetime.date(1800, 1, 1)

PASSAGE_WORDS = 100
NEAREST_FIRST = sorted(range(-30, 30), key=abs)  # words by which a cut may move to the end of a sentence
OVERLAP_WORDS = 8  # where no sentence ends, so that a phrase across the cut is still found
PIECE = re.compile(rf"[{JAPANESE}]{{1,2}}[。？！]?|[^\s{JAPANESE}]+")

# The stemmer would confuse these with park, house, office and so on. A private-use letter in front keeps them
# apart.
OWN_WORD = re.compile(
    r"\b(?=(?:parking|housing|hearings?|meetings?|training|marketing|officers?|officials?|communit(?:y|ies)"
    r"|transit|utilit(?:y|ies)|universit(?:y|ies)|organic|generators?|news|busing|developers?)\b)",
    re.IGNORECASE,
)
APART = "\ue000"
SEPARATOR, HIDDEN = "\u200b", "█"
CHARACTER = re.compile(f"[{JAPANESE}]")
NARROW = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}
AS_INDEXED = NARROW | dict.fromkeys(range(32), " ")


def day_key(date: datetime.date | None) -> int:
    """Return the lowest key that a row on this date can have. Undated meetings come before all others."""
    day = min(max((date - FIRST_DAY).days, 1), 2**DAY_BITS - 2) if date else 0
    return day << (MEETING_BITS + WORD_BITS)


def count_by_day(keys: NDArray[np.int64]) -> dict[datetime.date | None, int]:
    """Count rows by the date of their meeting, which is None if it has none."""
    days, counts = np.unique(keys >> (MEETING_BITS + WORD_BITS), return_counts=True)
    dates = (FIRST_DAY + datetime.timedelta(day) if day else None for day in days.tolist())
    return dict(zip(dates, counts.tolist(), strict=True))


def meeting_keys(meeting: Meeting) -> range:
    """Return the range of keys that belongs to a meeting's rows."""
    first = day_key(meeting.date) | meeting.pk << WORD_BITS
    return range(first, first + 2**WORD_BITS)


def meeting_id(key: int) -> int:
    return key >> WORD_BITS & ((1 << MEETING_BITS) - 1)


def segmented(text: str) -> str:
    """Return text as it is indexed.

    Each Japanese character becomes a word, so any word is found as a phrase.
    """
    text = OWN_WORD.sub(APART, text.translate(AS_INDEXED))
    return CHARACTER.sub(rf"{SEPARATOR}\g<0>{SEPARATOR}", text)


def readable(indexed: str) -> str:
    """Return indexed text as it is published, undoing `segmented`."""
    return indexed.replace(SEPARATOR, "").replace(APART, "").replace(HIDDEN, MASK)


def word_count(text: str) -> int:
    """Return the number of words in a text, counting two Japanese characters as one word."""
    return len(PIECE.findall(text)) if CHARACTER.search(text) else len(text.split())


def passages(text: str) -> Iterator[tuple[int, int, int]]:
    """Cut a turn into passages of about a hundred words, at the end of a sentence where possible.

    Yields each passage's first word, first character and end.
    """
    pieces = list(PIECE.finditer(text))
    first = 0
    while len(pieces) - first > 1.4 * PASSAGE_WORDS:
        ideal = first + PASSAGE_WORDS
        near = (ideal + step for step in NEAREST_FIRST)
        sentence_end = next((at for at in near if ends_sentence(pieces[at - 1][0])), None)
        stop = sentence_end or ideal
        yield first, pieces[first].start(), pieces[stop - 1 + (0 if sentence_end else OVERLAP_WORDS)].end()
        first = stop
    if pieces:
        yield first, pieces[first].start(), len(text)


def write_index(meeting: Meeting, turns: Sequence[Turn], remarks: Sequence[Remark]) -> None:
    """Add a meeting's published turns and remarks to the full-text tables."""
    speech, key = [], meeting_keys(meeting).start
    for turn in turns:
        if turn.withheld:
            continue
        for first, start, words in _indexed_passages(turn.original, tuple(map(tuple, turn.masks))):
            speech.append((key + first, words, turn.position, start, turn.speaker))
        key += word_count(turn.original)
    with connection.cursor() as cursor:
        columns = "rowid, words, turn, start, speaker"
        cursor.executemany(f"INSERT INTO {SPEECH} ({columns}) VALUES (%s, %s, %s, %s, %s)", speech)
        rows = [(remark.key, _indexed(remark.text)) for remark in remarks if not remark.withheld]
        cursor.executemany(f"INSERT INTO {REMARKS} (rowid, words) VALUES (%s, %s)", rows)


def clear_index(meeting: Meeting) -> None:
    keys = meeting_keys(meeting)
    with connection.cursor() as cursor:
        for table in (SPEECH, REMARKS):
            cursor.execute(f"DELETE FROM {table} WHERE rowid BETWEEN %s AND %s", [keys[0], keys[-1]])


@lru_cache(maxsize=4096)  # a fix leaves most turns as they were
def _indexed_passages(text: str, masks: Masks) -> list[tuple[int, int, str]]:
    """Return each of a turn's passages as its first word, its first character and its indexed text."""
    return [
        (first, start, _indexed(excerpt(text, masks, start, end))) for first, start, end in passages(text)
    ]


def _indexed(published: str) -> str:
    return segmented(published.replace(MASK, HIDDEN))
