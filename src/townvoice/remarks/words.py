"""Text as words, stems and numbers that the signals can count."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from townvoice.remarks.arrays import Integers

WORD = re.compile(r"[^\W_]+")
MID_SENTENCE_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z]+")
RARE, NUMBER = 0, 1

# The paper's data has no function words, so the word sets leave them out everywhere.
FUNCTION_WORDS = frozenset(
    """a about above after again against all am an and any are aren as at be because been before being below
    between both but by ca can cannot couldn did didn do does doesn doing don done down during each few for
    from further gon gonna had hasn has have haven having he her here herself him himself his how i if in into
    is isn it its itself just me more most my myself na no nor not now nt of off on once only or other our
    ours ourselves out over own same she should shouldn so some such t than that the their them themselves
    then there these they this those through to too under until up very was wasn we were weren what when where
    which while who whom why will with wo won wouldn you your yours yourself""".split()  # noqa: SIM905
)
TITLES = frozenset(
    {"mr", "mrs", "ms", "miss", "dr", "madam", "mayor", "president", "street", "avenue", "road"}
)
IRREGULAR = {
    "brought": "bring", "built": "build", "came": "come", "found": "find", "gave": "give", "given": "give",
    "goes": "go", "going": "go", "gone": "go", "got": "get", "heard": "hear", "held": "hold", "kept": "keep",
    "known": "know", "left": "leave", "made": "make", "met": "meet", "paid": "pay", "said": "say",
    "seen": "see", "sent": "send", "spent": "spend", "spoke": "speak", "spoken": "speak", "taken": "take",
    "thought": "think", "told": "tell", "took": "take", "used": "use", "using": "use", "went": "go",
}  # fmt: skip
ENDING = re.compile(r"(?<=...)(?:ings?|i?ed|i?es|(?<![su])s|e|y)$")


def split_words(text: str) -> list[str]:
    return list(map(str.lower, WORD.findall(text)))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Crude, but the same for a word and for the lemma that the paper's data gives in its place."""
    if word[0].isdigit():
        return "#"
    root = ENDING.sub("", IRREGULAR.get(word, word))
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root


@dataclass(frozen=True)
class Vocabulary:
    """Common words only. Names count as `RARE`, which keeps them private and lets patterns cross towns."""

    words: Sequence[str]

    @classmethod
    def gather(cls, texts: Iterable[tuple[str, str]], procedure: Iterable[str], places_needed: int) -> Self:
        """From (place, text) pairs: the words used in several places and not written as names."""
        places: dict[str, set[str]] = defaultdict(set)
        spellings: Counter[str] = Counter()
        for place, text in texts:
            places[place].update(split_words(text))
            if not text.islower():
                spellings.update(MID_SENTENCE_WORD.findall(text))
        spread = Counter(word for words in places.values() for word in words)
        common = {
            word
            for word, count in spread.items()
            if count >= places_needed and word.isalpha() and spellings[word] > spellings[word.capitalize()]
        }
        contractions = {"s", "m", "d", "ll", "re", "ve"}
        known = common | FUNCTION_WORDS | TITLES | contractions | set(filter(str.isalpha, procedure))
        return cls(("<rare>", "<number>", *sorted(known)))

    @cached_property
    def positions(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    @cached_property
    def stems(self) -> Integers:
        """For each word, the position of the first word with its stem, or `RARE` for a function word."""
        first: dict[str, int] = {}
        return np.array(
            [
                RARE if word in FUNCTION_WORDS else first.setdefault(stem(word), at)
                for at, word in enumerate(self.words)
            ]
        )

    def encode(self, words: Sequence[str]) -> Integers:
        known = self.positions
        return np.array([known.get(word) or word[0].isdigit() for word in words], dtype=np.int64)
