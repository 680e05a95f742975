"""Weigh how much a term says about a meeting."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache

import numpy as np

from townvoice.salience.naming import home_town, mostly, people
from townvoice.salience.probability import MODELS
from townvoice.salience.search import search_words
from townvoice.salience.spelling import singular
from townvoice.salience.tables import Floats, Table, Trait
from townvoice.salience.wordlists import wordlist

RAREST = 0.004  # the share of passages assumed for a term that the background lacks
BODIES = ("board", "commission", "committee", "council")  # a body's name is who speaks, and not of what
PEOPLE = 0.5  # "my husband" and "the owner" hold the attention long, but say little of the subject


@cache
def background(language: str) -> dict[str, float]:
    """Return, for each common term, the share of passages in other towns' meetings that hold it."""
    lines = (MODELS / f"background_{language}.tsv").read_text(encoding="utf-8").splitlines()
    return {term: float(share) for term, share in (line.split("\t") for line in lines)}


@lru_cache(maxsize=50_000)
def is_procedure(word: str) -> bool:
    return (
        word in wordlist("procedure") or singular(word) in wordlist("procedure") or word in wordlist("titles")
    )


def term_weights(
    texts: Iterable[str], terms: Sequence[str], mentions: Table, names: Collection[str], language: str
) -> Floats:
    """Return each term's inverse document frequency, or 0 for procedure, the town's name and people's names.

    `names` are words seen to be names in this meeting, of which those that are also common words still count.
    """
    shares = background(language)
    named = {name for name in names if singular(name) not in shares and not is_procedure(name)}
    unranked = people(terms, mentions, shares)
    home = home_town(texts, terms, mentions)

    crowds = mostly(Trait.PERSON, terms, mentions)

    def weight(term: str) -> float:
        words = search_words(term, language)
        if term in unranked or is_procedure(term) or named.intersection(words):
            return 0
        if len(words) > 1 and words[-1] in BODIES:
            return 0
        if term in home or all(word in home or is_procedure(word) for word in words):
            return 0
        return -math.log(max(shares.get(term, 0), RAREST)) * (PEOPLE if term in crowds else 1)

    return np.array([weight(term) for term in terms], np.float32)
