"""A meeting as one run of words, so that a place in it does not depend on where the turns are cut."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, chain

from townvoice.meeting import Turn
from townvoice.spans import TurnSpan

JAPANESE = "々\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
# A word, a Japanese character or a punctuation mark.
TOKEN = re.compile(rf"[^\W{JAPANESE}]+|\S")


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    return tuple(token.lower() for token in TOKEN.findall(text))


@lru_cache(maxsize=64)
def token_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in TOKEN.finditer(text)]


class Words:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self.turns = tuple(turns)
        by_turn = [tokens(turn.text) for turn in turns]
        self.tokens = tuple(chain.from_iterable(by_turn))
        self.starts = [0, *accumulate(map(len, by_turn))]

    def of_turns(self, first: int, last: int) -> range:
        return range(self.starts[first], self.starts[last + 1])

    def of_span(self, span: TurnSpan) -> range:
        """Every word that the span touches."""
        places, base = token_spans(self.turns[span.turn].text), self.starts[span.turn]
        first = bisect_right(places, span.start, key=lambda place: place[1])
        return range(base + first, base + bisect_left(places, span.end, key=lambda place: place[0]))

    def turn_at(self, word: int) -> int:
        return min(bisect_right(self.starts, word), len(self.turns)) - 1

    def turns_of(self, words: range) -> range:
        return range(self.turn_at(words[0]), self.turn_at(words[-1]) + 1) if words else range(0)

    def spans(self, words: range) -> list[TurnSpan]:
        found = []
        for turn in self.turns_of(words):
            text, whole = self.turns[turn].text, self.of_turns(turn, turn)
            inside = overlap(words, whole)
            if inside == whole:
                found.append(TurnSpan(turn, 0, len(text)))
            else:
                places = token_spans(text)[inside.start - whole.start : inside.stop - whole.start]
                found.append(TurnSpan(turn, places[0][0], places[-1][1]))
        return found

    def text(self, words: range) -> str:
        return " ".join(self.turns[turn].text[start:end] for turn, start, end in self.spans(words))

    def seconds(self, word: int) -> float | None:
        span = self.spans(range(word, word + 1))[0]
        return self.turns[span.turn].time_at(span.start)

    def clip(self, start: int, stop: int) -> range:
        return range(max(start, 0), min(stop, len(self.tokens)))


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


class Alignment:
    """Where the words of an old text stand in a new one."""

    def __init__(self, old: Sequence[str], new: Sequence[str]) -> None:
        # Only the part that differs is compared: the comparison is quadratic.
        head = common_length(old, new)
        tail = common_length(old[head:][::-1], new[head:][::-1])
        middle = SequenceMatcher(
            None, old[head : len(old) - tail], new[head : len(new) - tail], autojunk=False
        )
        blocks = [
            (0, 0, head),
            *((head + a, head + b, size) for a, b, size in middle.get_matching_blocks()),
            (len(old) - tail, len(new) - tail, tail),
        ]
        self.kept = {a + step: b + step for a, b, size in blocks for step in range(size)}
        self._olds, self._length = list(self.kept), len(new)

    def carry(self, words: range) -> range:
        """The new words between the nearest unchanged neighbours: whatever replaced a word is included."""
        before, after = bisect_left(self._olds, words.start), bisect_left(self._olds, words.stop)
        start = self.kept[self._olds[before - 1]] + 1 if before else 0
        return range(start, self.kept[self._olds[after]] if after < len(self._olds) else self._length)


def common_length(one: Sequence[str], other: Sequence[str]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
