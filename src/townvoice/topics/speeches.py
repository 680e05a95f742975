"""A remark word by word, and the sentences of it that could stand alone as a quote."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from townvoice.encoder import COLUMNS, WordScores, score_words
from townvoice.meeting import CUT, Meeting, Remark
from townvoice.sentences import ends_sentence
from townvoice.spans import Span

FEWEST_WORDS, MOST_WORDS = 5, 50  # of a quote
RUN_ON = range(10, 36)  # the lengths into which speech with no full stops is cut


@dataclass(frozen=True)
class Speech:
    """A remark's text, and what the encoder makes of each of its words."""

    text: str
    scores: WordScores
    other_voices: tuple[range, ...] = ()  # words that the transcript gives to an official

    @cached_property
    def spans(self) -> list[Span]:
        return [word.span() for word in re.finditer(r"\S+", self.text)]

    @cached_property
    def words(self) -> list[str]:
        return self.text.split()

    def span_of(self, words: range) -> Span:
        """Return where some of the words lie in the text."""
        return self.spans[words.start][0], self.spans[words.stop - 1][1]

    def sentences(self) -> list[range]:
        """Return the sentences that are of a length to quote. None crosses a cut or a change of voice."""
        edges = {
            0,
            len(self.words),
            *(edge for words in self.other_voices for edge in (words.start, words.stop)),
        }
        for at, word in enumerate(self.words):
            if CUT in word:
                edges |= {at, at + 1}
            elif not word[-1].isalnum() and ends_sentence(word):
                edges.add(at + 1)
        parts = (part for first, stop in pairwise(sorted(edges)) for part in self._parts(first, stop))
        return [part for part in parts if len(part) >= FEWEST_WORDS]

    def _parts(self, first: int, stop: int) -> Iterator[range]:
        """Cut a sentence that is too long where the encoder most expects a new one to start."""
        opens = self.scores["sentence_start"]
        runs_on = stop - first > MOST_WORDS
        while runs_on and stop - first >= RUN_ON.stop:
            earliest, too_late = first + RUN_ON.start, min(first + RUN_ON.stop, stop - FEWEST_WORDS + 1)
            cut = earliest + int(np.argmax(opens[earliest:too_late]))
            yield range(first, cut)
            first = cut
        yield range(first, stop)


def speech_alone(text: str) -> Speech:
    """Read a remark whose meeting is not at hand."""
    return Speech(text, score_words([text])[0])


def speeches_in(meeting: Meeting, remarks: Sequence[Remark]) -> list[Speech]:
    """Read remarks where they stand in their meeting, which shows better whose words are whose."""
    turns, speeches = meeting.turns, []
    scores = score_words([turn.text for turn in turns])
    officials = officials_of(meeting)
    for remark in remarks:
        texts: list[str] = []
        tables, other_voices, count = [], [], 0
        for at in remark.turns:
            if texts and at - 1 not in remark.turns:
                texts.append(CUT)
                tables.append(np.zeros((1, len(COLUMNS)), np.float32))
                count += 1
            texts.append(turns[at].text)
            tables.append(scores[at].table)
            if turns[at].speaker != remark.speaker and turns[at].speaker in officials:
                other_voices.append(range(count, count + len(scores[at])))
            count += len(scores[at])
        speeches.append(Speech(" ".join(texts), WordScores(np.vstack(tables)), tuple(other_voices)))
    return speeches


def officials_of(meeting: Meeting) -> set[str]:
    """Return the speaker labels that are heard more outside the public's remarks than in them."""
    inside = {at for remark in meeting.remarks for at in remark.turns}
    balance: dict[str, int] = {}
    for at, turn in enumerate(meeting.turns):
        if turn.speaker:
            balance[turn.speaker] = balance.get(turn.speaker, 0) + len(turn.text) * (
                -1 if at in inside else 1
            )
    return {speaker for speaker, outside in balance.items() if outside > 0}
