"""A meeting as one run of words, so that a position in it does not depend on where the turns are cut.

Here a punctuation mark counts as a word, and so does each Japanese character.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain

from townvoice.meeting import Turn
from townvoice.spans import Span, TurnSpan

JAPANESE = "々\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
LETTER = re.compile(rf"[^\W{JAPANESE}]")
TOKEN = re.compile(rf"{LETTER.pattern}+|\S")
SPACED_TOKEN = re.compile(rf" ?(?:{TOKEN.pattern})")


@lru_cache(maxsize=4096)
def tokens(text: str) -> tuple[str, ...]:
    """Return the words of a text, in lower case."""
    return tuple(map(str.lower, TOKEN.findall(text)))


@lru_cache(maxsize=4096)
def spellings(text: str) -> tuple[str, ...]:
    """Return the words of a text as written, each with the space before it. The first always has one."""
    return tuple(SPACED_TOKEN.findall(f" {' '.join(text.split())}"))


@lru_cache(maxsize=20_000)  # the cues of a long meeting
def token_count(text: str) -> int:
    return len(TOKEN.findall(text))


@lru_cache(maxsize=256)
def token_spans(text: str) -> list[Span]:
    return [match.span() for match in TOKEN.finditer(text)]


class Words:
    """Converts between turns, spans of their characters, and ranges of positions among the words."""

    def __init__(self, turns: Sequence[Turn]) -> None:
        self.turns = tuple(turns)
        by_turn = [tokens(turn.text) for turn in turns]
        self.tokens = tuple(chain.from_iterable(by_turn))
        self.starts = [0, *accumulate(map(len, by_turn))]

    @cached_property
    def spellings(self) -> list[str]:
        return list(chain.from_iterable(spellings(turn.text) for turn in self.turns))

    def of_turns(self, first: int, last: int) -> range:
        """Return the positions of the words in the turns from `first` to `last`."""
        return range(self.starts[first], self.starts[last + 1])

    def of_span(self, span: TurnSpan) -> range:
        """Return every word that the span touches."""
        places, base = token_spans(self.turns[span.turn].text), self.starts[span.turn]
        first = bisect_right(places, span.start, key=lambda place: place[1])
        return range(base + first, base + bisect_left(places, span.end, key=lambda place: place[0]))

    def begins_word(self, at: int) -> bool:
        """Return whether a turn may begin at that position: after a space, or at a Japanese character."""
        return at == len(self.tokens) or bool(re.match(f"[ {JAPANESE}]", self.spellings[at]))

    def turn_at(self, word: int) -> int:
        """Return the turn that holds the word at a position."""
        return min(bisect_right(self.starts, word), len(self.turns)) - 1

    def turns_of(self, words: range) -> range:
        """Return the turns that hold any of these words."""
        return range(self.turn_at(words[0]), self.turn_at(words[-1]) + 1) if words else range(0)

    def covered_turns(self, words: range) -> list[int]:
        """Return the turns that lie mostly inside a range or, if none does, the one with most of it."""
        inside = {turn: len(overlap(words, self.of_turns(turn, turn))) for turn in self.turns_of(words)}
        mostly = [turn for turn, count in inside.items() if 2 * count >= len(self.of_turns(turn, turn))]
        return mostly or sorted(inside, key=inside.__getitem__)[-1:]

    def spans(self, words: range) -> list[TurnSpan]:
        """Return the span of characters that these words cover in each turn."""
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
        """Return when the word at a position is spoken, or None if the transcript has no times."""
        span = self.spans(range(word, word + 1))[0]
        return self.turns[span.turn].time_at(span.start)

    def clip(self, start: int, stop: int) -> range:
        """Return the positions from `start` to `stop` that the meeting has."""
        return range(max(start, 0), min(stop, len(self.tokens)))

    def occurrences(self, typed: str) -> list[range]:
        """Return each place where those words are said, in any letter case and with any punctuation."""
        wanted = [token for token in tokens(typed) if token.isalnum()]
        positions = [at for at, token in enumerate(self.tokens) if token.isalnum()]
        spoken = [self.tokens[at] for at in positions]
        return [
            range(positions[at], positions[at + len(wanted) - 1] + 1)
            for at, token in enumerate(spoken)
            if wanted and token == wanted[0] and spoken[at : at + len(wanted)] == wanted
        ]


def overlap(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
