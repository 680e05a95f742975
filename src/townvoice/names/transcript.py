"""A meeting's words in one run, with what the lexicon and the encoder say of each."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from townvoice import encoder
from townvoice.meeting import Remark
from townvoice.names.lexicon import Traits, look_up
from townvoice.scorer import Column
from townvoice.spans import Span, merge

ENCODER_COLUMNS = (
    "name",
    "private",
    "discussed",
    "public",
    "call",
    "period",
    "remark_start",
    "speaker_change",
)
NOTE = re.compile(r"\[[A-Za-z ]{1,30}\]")
WORD = re.compile(r"\S+")
RECENT = 4  # meetings whose results are kept, since most of an editor's fixes leave the words as they are


class Transcript:
    """Words are counted from the meeting's start, and characters in `text`, which has a line a turn."""

    def __init__(self, turns: Sequence[str]) -> None:
        self.turns = turns
        self.text = "\n".join(re.sub(r"[^\S ]", " ", turn) for turn in turns)
        self.written = self.text.split()
        self.words = list(map(look_up, self.written))
        self.turn_starts = [0, *accumulate(len(turn.split()) for turn in turns)]  # in words

    @cached_property
    def starts(self) -> list[int]:
        """The character at which each word starts."""
        return [word.start() for word in WORD.finditer(self.text)]

    @cached_property
    def spoken(self) -> str:
        """`text` with spaces in place of notes such as "[cough]", which may split an address."""
        return NOTE.sub(lambda note: " " * len(note[0]), self.text)

    @cached_property
    def cues(self) -> list[str]:
        return [word.cue for word in self.words]

    @cached_property
    def traits(self) -> Mapping[str, Column]:
        """A column for each field of `Traits`, with a value for each word."""
        rows = {written: row for row, written in enumerate(dict.fromkeys(self.written))}
        table = np.array([look_up(written).traits for written in rows], dtype=np.float32)
        table = table.reshape(-1, len(Traits._fields))[[rows[written] for written in self.written]]
        return dict(zip(Traits._fields, table.T, strict=True))

    @cached_property
    def scores(self) -> Mapping[str, Column]:
        """The encoder's log odds for each word."""
        by_turn = encoder.score_words(self.turns)
        return {
            column: np.concatenate([np.empty(0), *(turn[column] for turn in by_turn)], dtype=np.float32)
            for column in ENCODER_COLUMNS
        }

    def cue_at(self, position: int) -> str:
        return self.cues[position] if 0 <= position < len(self.cues) else "<edge>"

    def extent(self, remark: Remark) -> range:
        """Return the positions of a remark's words, with any interruptions among them."""
        return range(self.turn_starts[remark.turns[0]], self.turn_starts[remark.turns[-1] + 1])

    def letters_of(self, position: int) -> Span:
        """Return the characters of a word, without its punctuation."""
        start, word = self.starts[position], self.words[position]
        return start + word.first, start + word.end

    def words_in(self, span: Span) -> range:
        """Return the positions of the words that these characters touch."""
        start, end = span
        return range(max(bisect_right(self.starts, start) - 1, 0), bisect_right(self.starts, end - 1))

    def by_turn(self, spans: Iterable[Span]) -> list[list[Span]]:
        """Return spans of `text` as spans of each turn's own text, in order and apart."""
        starts = [0, *accumulate(len(turn) + 1 for turn in self.turns)]
        found: list[list[Span]] = [[] for _ in self.turns]
        for start, end in merge(spans, bridge=1):
            for turn in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
                first, last = max(start - starts[turn], 0), min(end - starts[turn], len(self.turns[turn]))
                if first < last:
                    found[turn].append((first, last))
        return found


def transcript_of(turns: Iterable[str]) -> Transcript:
    """Return the transcript of these turns' texts, which names and masks then share."""
    return _recent_transcript(tuple(turns), encoder.version())


@lru_cache(maxsize=RECENT)
def _recent_transcript(turns: tuple[str, ...], _encoder_version: str) -> Transcript:
    return Transcript(turns)
