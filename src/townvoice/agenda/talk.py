"""A meeting's words in one row, with their times, their sentences and what the encoder makes of each."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

import numpy as np

from townvoice import encoder
from townvoice.meeting import Meeting, Remark
from townvoice.sentences import ends_sentence

EDGE_MARKS = "\"'“”‘’()[]{}<>.,;:!?…—–-*#"
LONGEST_CALL = 40  # words
LONGEST_SENTENCE = 45  # words


def phrase(pattern: str) -> re.Pattern[str]:
    """Compile a pattern over whole words, which are in lower case and have no punctuation at their edges."""
    return re.compile(f" (?:{pattern})(?= )")


@lru_cache(maxsize=100_000)
def plain(word: str) -> str:
    """Return a word as phrases see it."""
    return word.strip(EDGE_MARKS).lower().replace("’", "'").replace("–", "-")


class Passage:
    """Some of a meeting's words, in which phrases can be looked for."""

    def __init__(self, talk: "Talk", positions: Iterable[int]) -> None:
        self.positions = [at for at in positions if talk.plain[at]]
        self.words = [talk.plain[at] for at in self.positions]
        self.text = f" {' '.join(self.words)} "

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate([len(word) + 1 for word in self.words])]

    def words_of(self, match: re.Match[str], group: int | str = 0) -> range:
        """Return the positions in the meeting of the words that a match, or one group of it, covers."""
        first, last = (
            bisect_right(self._offsets, at) - 1 for at in (match.start(group), match.end(group) - 1)
        )
        return range(self.positions[first], self.positions[last] + 1)

    def find(self, pattern: re.Pattern[str]) -> list[range]:
        """Return the words of each match of a `phrase`."""
        return [self.words_of(match) for match in _matches(pattern, self.text)]

    def place_of(self, quote: str) -> range | None:
        """Return where the passage has the quoted words, whatever their case and punctuation."""
        wanted = " ".join(filter(None, map(plain, quote.split())))
        match = re.search(f" {re.escape(wanted)}(?= )", self.text) if wanted else None
        return self.words_of(match) if match else None

    def matches(self, pattern: re.Pattern[str]) -> tuple[re.Match[str], ...]:
        return _matches(pattern, self.text)


@lru_cache(maxsize=4096)  # after a correction, all items but one are searched again for the same phrases
def _matches(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str], ...]:
    return tuple(pattern.finditer(text))


class Talk:
    """The words of a meeting that has turns. Positions count words from the meeting's start."""

    def __init__(self, meeting: Meeting) -> None:
        by_turn = [turn.text.split() for turn in meeting.turns]
        self.turns = meeting.turns
        self.turn_starts = list(accumulate(map(len, by_turn), initial=0))
        self.words = [word for words in by_turn for word in words]
        self.plain = list(map(plain, self.words))
        self.remarks = meeting.remarks
        self.names = {plain(word) for remark in meeting.remarks for word in (remark.name or "").split()}
        self._official: dict[range, Passage] = {}
        self.public = [False] * len(self.words)
        for remark in meeting.remarks:
            for at in self.spoken_in(remark):
                self.public[at] = True

    def __len__(self) -> int:
        return len(self.words)

    def spoken_in(self, remark: Remark) -> list[int]:
        """Return the positions of a remark's own words, without the interruptions."""
        return [at for turn in remark.turns for at in range(*self.turn_starts[turn : turn + 2])]

    def span_of(self, remark: Remark) -> range:
        """Return the positions from a remark's first word to its last."""
        return range(self.turn_starts[remark.turns[0]], self.turn_starts[remark.turns[-1] + 1])

    def official(self, words: range) -> Passage:
        """Return what is said in these words by anyone but the public."""
        if words not in self._official:
            self._official[words] = Passage(self, [at for at in self.within(words) if not self.public[at]])
        return self._official[words]

    def names_a_speaker(self, word: int) -> bool:
        """Whether a word seems to be part of the name of someone from the public who is called to speak."""
        is_called = self.plain[word] in self.names and any(self.public[word : word + LONGEST_CALL])
        return is_called or self.scores["name"][word] > 0

    def within(self, words: range) -> range:
        return range(max(words.start, 0), min(words.stop, len(self)))

    def quote(self, words: range) -> str:
        return " ".join(self.words[words.start : words.stop])

    def time_of(self, word: int) -> float | None:
        """Return the second at which a word is spoken, or the meeting's end if it is past the last."""
        if word >= len(self):
            return self.turns[-1].end
        at = bisect_right(self.turn_starts, word) - 1
        seconds = self.turns[at].time_at(word_offsets(self.turns[at].text)[word - self.turn_starts[at]])
        return None if seconds is None else round(seconds, 2)

    def word_at(self, seconds: float) -> int:
        """Return the position of the first word spoken at or after that second."""
        return bisect_left(range(len(self)), seconds - 0.01, key=lambda word: self.time_of(word) or 0)

    @cached_property
    def scores(self) -> encoder.WordScores:
        """The encoder's log odds for each word."""
        return encoder.score_words([" ".join(self.words)])[0]

    def highest(self, column: str, words: range) -> float:
        """Return the encoder's highest score in a column over these words, or NaN if there are none."""
        words = self.within(words)
        return float(self.scores[column][words.start : words.stop].max()) if words else np.nan

    def mean(self, column: str, words: range) -> float:
        """Return the encoder's mean score in a column over these words, or NaN if there are none."""
        words = self.within(words)
        return float(self.scores[column][words.start : words.stop].sum() / len(words)) if words else np.nan

    def peaks(self, column: str, words: range, least: float, apart: int) -> list[int]:
        """Return where each run of high scores begins. Runs within `apart` words are one."""
        odds = self.scores[column][words.start : words.stop]
        high = np.flatnonzero(odds > least)
        runs = np.split(high, np.flatnonzero(np.diff(high) > apart) + 1) if len(high) else []
        # The encoder marks the first few words of a thing, so its start is where the score nears its top.
        return [words[run[np.argmax(odds[run] > odds[run].max() - 1)]] for run in runs]

    @cached_property
    def sentence_starts(self) -> list[int]:
        """Where each sentence begins, and then the end. Unpunctuated speech is cut by its wording."""
        endings = {word for word in set(self.words) if not word[-1].isalnum() and ends_sentence(word)}
        marked = {at for at, word in enumerate(self.words, 1) if word in endings}
        edges = sorted(marked | set(self.turn_starts))
        return [*(at for edge in pairwise(edges) for at in self._cuts(*edge)), len(self)]

    def _cuts(self, first: int, stop: int) -> list[int]:
        # Looking no further than one sentence ahead keeps hours without a full stop linear.
        cuts = [first]
        while stop - cuts[-1] > LONGEST_SENTENCE:
            low, high = cuts[-1] + 8, min(cuts[-1] + LONGEST_SENTENCE, stop - 5)
            best = np.argmax(self.scores["sentence_start"][low:high])
            cuts.append(low + int(best))
        return cuts

    def sentence_at(self, word: int) -> range:
        """Return the sentence that holds a word."""
        after = bisect_right(self.sentence_starts, word)
        return range(self.sentence_starts[after - 1], self.sentence_starts[after])

    def sentences_in(self, words: range) -> list[range]:
        """Return the sentences of these words, cut short at their edges."""
        starts = self.sentence_starts
        edges = [words.start, *starts[bisect_right(starts, words.start) : bisect_left(starts, words.stop)]]
        return [range(*edge) for edge in zip(edges, [*edges[1:], words.stop], strict=True)]


@lru_cache(maxsize=1024)
def word_offsets(text: str) -> list[int]:
    """Return the character at which each word of a text begins."""
    return [word.start() for word in re.finditer(r"\S+", text)]
