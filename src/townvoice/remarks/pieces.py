"""A meeting cut into pieces of about a sentence: the places at which a turn could begin."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from townvoice.meeting import Segment
from townvoice.remarks.arrays import Flags, Floats, Integers, shifted
from townvoice.remarks.labelled import word_times
from townvoice.remarks.phrases import Phrases
from townvoice.remarks.words import WORD
from townvoice.sentences import SENTENCE_END

SPACED_WORD = re.compile(r"\S+")
OPENERS = ("Greeting", "Introduction", "Call", "Thanks")
SHORTEST, USUAL, LONGEST = 3, 8, 24  # words
NOTABLE_PAUSE = 1.0  # seconds


@dataclass(frozen=True)
class Pieces:
    """`words` are runs of letters or digits, as the lexical scorers read them. `positions` alone counts the
    meeting's words as everything else does, split at white space."""

    words: Sequence[str]
    cues: Mapping[str, Integers]  # the words at which each list's phrases begin
    first: Integers  # each piece's first word
    positions: Integers  # where each piece begins among the meeting's words, and where the last one ends
    segment: Integers  # the segment in which it begins
    offset: Integers  # and the character
    time: Floats
    pause: Floats  # silence before it, where the file shows any
    marked: Flags  # the file says that the speaker changes here
    sentence: Flags  # a sentence ends just before it

    @property
    def sizes(self) -> Integers:
        return np.diff(self.first, append=len(self.words))

    @cached_property
    def lengths(self) -> Integers:
        """How many of the meeting's words each piece holds."""
        return np.diff(self.positions)

    def means(self, by_word: Floats) -> Floats:
        """Average a table with a row for each of the meeting's words over each piece."""
        return np.asarray((np.add.reduceat(by_word, self.positions[:-1]).T / self.lengths).T)


def find_all(pattern: re.Pattern[str], text: str) -> tuple[list[str], Integers]:
    """Return the pattern's matches, and the character at which each begins. It is quicker than `finditer`."""
    parts = re.split(f"({pattern.pattern})", text)
    return parts[1::2], np.fromiter(map(len, parts), np.int64, len(parts)).cumsum()[:-1:2]


def cut(segments: Sequence[Segment], phrases: Phrases, breaks: Flags | None = None) -> Pieces:
    """Cut at sentences, marks, pauses and greetings, and before each of the meeting's words in `breaks`.

    The segments must hold at least one letter or digit.
    """
    text = " ".join(segment.text for segment in segments)
    written, begins = find_all(WORD, text)
    words = list(map(str.lower, written))
    segment_begins = np.cumsum([0] + [len(segment.text) + 1 for segment in segments])
    owner = np.searchsorted(segment_begins, begins, side="right") - 1
    heads = np.diff(owner, prepend=-1) > 0

    voices = np.cumsum(
        [
            now.marked or now.speaker != last.speaker
            for last, now in zip([*segments[:1], *segments], segments, strict=False)
        ]
    )
    marked = np.diff(voices[owner], prepend=voices[owner[0]]) > 0
    starts, ends = (
        np.array([getattr(each, edge) for each in segments], dtype=float) for edge in ("start", "end")
    )
    pause = np.where(heads, starts[owner] - shifted(ends[owner], -1), 0 * starts[owner])

    sentence = np.zeros(len(words) + 1, dtype=bool)
    sentence[np.searchsorted(begins, [match.start() for match in SENTENCE_END.finditer(text)])] = True
    sentence = sentence[:-1]
    _, spaced = find_all(SPACED_WORD, text)
    position = np.searchsorted(spaced, begins, side="right") - 1
    hinted = np.zeros(len(words), dtype=bool) if breaks is None else breaks[position]

    cues = phrases.find(words)
    opener = np.zeros(len(words), dtype=bool)
    for name in OPENERS:
        opener[cues.get(name, [])] = True
    # The fewest words that the piece before must have, for a new piece to begin at each word.
    needs = np.select(
        [marked | sentence | hinted | (pause >= NOTABLE_PAUSE), opener, heads],
        [1, SHORTEST, USUAL],
        default=LONGEST,
    )
    first, needed = [0], needs.tolist()
    for at in (np.flatnonzero(np.diff(position)) + 1).tolist():
        if at - first[-1] >= needed[at]:
            first.append(at)
    positions = np.array([0, *position[first[1:]], len(spaced)])
    begins_at = spaced[positions[:-1]]
    segment = np.searchsorted(segment_begins, begins_at, side="right") - 1
    times = word_times(segments, np.bincount(owner, minlength=len(segments)))
    return Pieces(
        words,
        cues,
        np.array(first),
        positions,
        segment,
        begins_at - segment_begins[segment],
        times[first],
        pause[first],
        marked[first],
        sentence[first],
    )
