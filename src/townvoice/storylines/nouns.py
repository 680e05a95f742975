"""Whether a phrase is the English name of a thing, which only the sentences that it is in can tell."""

from collections.abc import Sequence

import numpy as np

from townvoice.meeting import Meeting, Turn
from townvoice.salience import measure
from townvoice.storylines.terms import passage_with, term_key
from townvoice.words import FUNCTION_WORDS, stems

MOST_PASSAGES = 6
ONLY_ENGLISH = FUNCTION_WORDS - {"a", "an", "as", "i", "in", "is", "me", "no", "on", "so"}
LEAST_ENGLISH = 0.12  # the share of a passage that is such words; about a third is usual


def names_a_thing(phrase: str, texts: Sequence[str]) -> bool:
    """Return whether most of the texts use the phrase in English and, if it is one word, as a noun.

    The parser is not asked about longer phrases, as it misreads names such as "Vision Zero".
    """
    passages = list(filter(None, (passage_with([phrase], text) for text in texts[:MOST_PASSAGES])))
    english = list(filter(_is_english, passages))  # the parser takes any foreign word for a noun
    uses = len(english) if " " in phrase or not english else _uses_as_a_noun(phrase, english)
    return uses >= len(passages) / 2 > 0


def _is_english(passage: str) -> bool:
    words = stems(passage)
    return sum(word in ONLY_ENGLISH for word in words) >= LEAST_ENGLISH * len(words)


def _uses_as_a_noun(word: str, passages: Sequence[str]) -> int:
    """Return how many of the passages have the word as a noun, and not as procedure or a name."""
    parsed = measure(Meeting(word, turns=tuple(map(Turn, passages))))
    terms = [at for at, term in enumerate(parsed.terms) if term_key(term) == term_key(word)]
    mentions = parsed.mention_table[np.isin(parsed.mention_table["term"], terms)]
    sentences = mentions["sentence"][parsed.weights()[mentions["term"]] > 0]
    return len(set(parsed.sentence_table["turn"][sentences]))
