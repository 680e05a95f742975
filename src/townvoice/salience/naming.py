"""Names that are said often without being a topic: the town's own, and people's."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

import numpy as np

from townvoice.salience.tables import Table, Trait

BODY = (
    r"(?:(?:city|town|village|county|district|borough|community) (?:council|commission|board)"
    r"|police department|residents?)\b"
)
HOME = re.compile(rf"\b(?:(?:city|town|village|borough|township) of (\w+(?: \w+)?)|(\w+ \w+) {BODY})")
JAPANESE_PLACE = re.compile(r".{2,5}[市町村区都県]")


def mostly(traits: int, terms: Sequence[str], mentions: Table) -> set[str]:
    """Return the terms that have these traits more often than not."""
    votes = np.bincount(mentions["term"], np.where(mentions["traits"] & traits == traits, 1, -1), len(terms))
    return {terms[number] for number in np.flatnonzero(votes > 0).tolist()}


@lru_cache(maxsize=4096)  # a fix leaves most turns as they were
def _town_phrases(text: str) -> list[tuple[str, str]]:
    return HOME.findall(text.lower())


def home_town(texts: Iterable[str], terms: Sequence[str], mentions: Table) -> list[str]:
    """Return the words of the town's name: what most often follows "city of" or precedes "city council"."""
    proper = mostly(Trait.PROPER, terms, mentions)
    votes = Counter[tuple[str, ...]]()
    for number, text in enumerate(texts):
        for after, before in _town_phrases(text):
            step = 1 if after else -1
            if name := tuple(takewhile(proper.__contains__, (after or before).split()[::step]))[::step]:
                votes[name] += 1 if number else 2  # the opening words are evidence enough
    for term, count in zip(terms, np.bincount(mentions["term"]).tolist(), strict=True):
        if term in proper and JAPANESE_PLACE.fullmatch(term):
            votes[term, term[:-1]] = count
    return [word for name, count in votes.most_common(1) if count > 1 for word in name]


def people(terms: Sequence[str], mentions: Table, common: Collection[str]) -> set[str]:
    """Return the terms that are people's names.

    One that ends in a `common` word, as "Vega Park", is a place.
    """
    names = mostly(Trait.PERSON | Trait.PROPER, terms, mentions)
    return {
        term
        for term in mostly(Trait.PROPER, terms, mentions)
        if term not in common
        and (term in names or (names.intersection(term.split()) and term.split()[-1] not in common))
    }
