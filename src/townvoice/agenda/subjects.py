"""What passages are about, as the words that set them apart within one meeting."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import hypot, log

from townvoice.words import VAGUE_WORDS, WORD, is_content, stem

Subject = dict[str, float]  # a weight for each term, scaled to length one
ENDINGS = ("ation", "ment", "ing", "ed", "al", "e")


@lru_cache(maxsize=100_000)
def term(word: str) -> str:
    """Return what "rezone" and "rezoning" share, or nothing for a word that names no subject."""
    root = stem(found[0]) if (found := WORD.search(word)) else ""
    if root.isdecimal():
        return root if len(root) > 2 else ""
    if not is_content(root) or root in VAGUE_WORDS:
        return ""
    return next(
        (root[: -len(end)] for end in ENDINGS if root.endswith(end) and len(root) > len(end) + 3), root
    )


def terms(words: Iterable[str]) -> Counter[str]:
    """Count the terms in these words."""
    return _terms_of(tuple(words)).copy()


@lru_cache(maxsize=2048)  # a fix leaves most remarks and items as they were
def _terms_of(words: tuple[str, ...]) -> Counter[str]:
    return Counter(filter(None, map(term, words)))


def terms_by_passage(words: Sequence[str], length: int = 250) -> list[Counter[str]]:
    """Count the terms in each run of so many words."""
    return [terms(words[at : at + length]) for at in range(0, len(words), length)]


class Rarity:
    """How few of a meeting's passages use each term."""

    def __init__(self, passages: Sequence[Counter[str]]) -> None:
        using = Counter(each for passage in passages for each in passage)
        self.most = log(len(passages) + 2)  # of a term that none uses
        self.weights = {each: self.most - log(count + 1) for each, count in using.items()}

    def __getitem__(self, term: str) -> float:
        return self.weights.get(term, self.most)

    def subject(self, counts: Counter[str]) -> Subject:
        """Return the subject of a passage with these counts of terms."""
        weights, most = self.weights, self.most
        return _unit({each: (1 + log(count)) * weights.get(each, most) for each, count in counts.items()})


def together(subjects: Iterable[Subject]) -> Subject:
    """Return the subject of several passages as a whole."""
    total: Subject = defaultdict(float)
    for subject in subjects:
        for each, weight in subject.items():
            total[each] += weight
    return _unit(total)


def _unit(weights: Subject) -> Subject:
    length = hypot(*weights.values()) or 1
    return {each: weight / length for each, weight in weights.items()}


def likeness(one: Subject, other: Subject) -> float:
    """Return the cosine of two subjects: 0 if they share no term, and 1 if they are the same."""
    return sum(one[each] * other[each] for each in one.keys() & other.keys())
