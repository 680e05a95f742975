"""What a meeting's remarks say for each topic: keywords, and closeness in meaning."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from townvoice.embeddings import Vectors, embed, embed_long
from townvoice.topics.taxonomy import Taxonomy, load_taxonomy
from townvoice.words import WORD, stems

Array = NDArray[Any]

OPENING = 80  # words, in which speakers say what they came about
WORD_BUDGET = 11_000  # words embedded for one meeting, which keeps it under a second


@dataclass(frozen=True)
class Reading:
    """A meeting's remarks as the topic model reads them. Each field has an entry for each remark."""

    words: list[list[str]]  # the stems of its item's title, then its own
    meanings: Vectors
    title_meanings: Vectors  # zero for a remark that is about no item

    @classmethod
    def of(cls, texts: Sequence[str], titles: Sequence[str] | None = None) -> Self:
        """Read remarks and their items' titles. Of a crowded meeting, only topical parts are embedded."""
        texts, titles = list(map(bare_words, texts)), list(map(bare_words, titles or [""] * len(texts)))
        return cls(
            words=[stems(f"{title} {text}") for title, text in zip(titles, texts, strict=True)],
            meanings=embed_long(texts, word_budget=WORD_BUDGET, merit=_keyword_count),
            title_meanings=embed(titles) * np.array(list(map(bool, titles)))[:, None],
        )

    @property
    def lengths(self) -> Array:
        return np.array([len(words) for words in self.words])


@dataclass(frozen=True)
class Evidence:
    """Arrays with a row for each remark and a column for each topic."""

    hits: Array  # uses of its keywords; each further use of the same one counts for less
    opening_hits: Array
    closeness: Array  # in meaning, to its name, description and keywords

    @property
    def shares(self) -> Array:
        """Each topic's share of the keywords that the remark uses."""
        return np.asarray(self.hits / (self.hits.sum(axis=1, keepdims=True) + 1))


def gather(reading: Reading, taxonomy: Taxonomy) -> Evidence:
    """Return the evidence in each remark for each topic of a taxonomy."""
    found = [map(Counter, taxonomy.keywords_in(words)) for words in reading.words]
    described = [
        f"{topic.name}. {topic.description} {', '.join(topic.keywords)}" for topic in taxonomy.topics
    ]
    return Evidence(
        hits=np.array([[sum(uses**0.5 for uses in hits.values()) for hits in topics] for topics in found]),
        opening_hits=np.array(
            [list(map(len, taxonomy.keywords_in(words[:OPENING]))) for words in reading.words]
        ),
        closeness=reading.meanings @ embed(described).T,
    )


def bare_words(text: str) -> str:
    """Return a text in lower case and without punctuation, so that neither can change its topic."""
    return " ".join(WORD.findall(text.lower().replace("’", "'")))


@lru_cache(maxsize=4096)  # a fix leaves most remarks as they were
def _keyword_count(text: str) -> int:
    return sum(map(len, load_taxonomy().keywords_in(stems(text))))
