"""The main terms of a meeting: those that hold the attention in one chapter and not in the others."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from townvoice.salience.spelling import lookup_key
from townvoice.salience.tables import Floats, Table, Trait

SAME_TOPIC = 0.4  # a compound stands for a word when it accounts for this share of the word's mentions
FRAGMENT = 0.85  # a word so often just a part of longer terms, as "new" is of names, says nothing alone
NEXT_OF_CHAPTER = 0.2  # what is left of a chapter's claim each time that it gets a term
SHARED_WORD = 0.3  # what is left of a term's claim when a chosen term has one of its words
COMPOUND = 1.5  # "dress code" tells a reader more than "dress"
TWO_LETTERS = 0.3  # mostly a piece of a word that the captions broke
CANDIDATES = 2000


def holds(longer: str, shorter: str) -> bool:
    """Whether one term is part of another: in whole words, if the language has spaces."""
    return f" {shorter} " in f" {longer} " if shorter.isascii() else shorter in longer


def rank(terms: Sequence[str], scores: Floats, mentions: Table, chapters: Table, n: int) -> list[str]:
    """Return the `n` best terms, given each one's score over the whole meeting. None repeats another."""
    best = np.argsort(-scores, kind="stable")[: min(CANDIDATES, np.count_nonzero(scores > 0))]
    chapter = (np.searchsorted(chapters["first"], mentions["sentence"], side="right") - 1).clip(0)
    counts = np.zeros((len(terms), len(chapters)))
    np.add.at(counts, (mentions["term"], chapter), 1)
    inside = mentions["traits"] & (Trait.MODIFIER | Trait.OBLIQUE) == Trait.MODIFIER
    is_fragment = np.bincount(mentions["term"], inside, len(terms)) >= FRAGMENT * counts.sum(axis=1)
    # Only the part of a score that is earned in the chapter counts, and for less if it is a small part.
    shares = counts[best] / counts[best].sum(axis=1, keepdims=True)
    names = [terms[at] for at in best.tolist()]
    claims = (scores[best] * list(map(clarity, names)))[:, None] * shares**2 * chapters["weight"]
    return list(islice(_in_turn(names, claims, counts[best], is_fragment[best]), n))


def clarity(term: str) -> float:
    """Return how much a term tells a reader, judged by its form alone."""
    return COMPOUND if " " in term else TWO_LETTERS if len(term) < 3 and term.isascii() else 1


def _in_turn(terms: list[str], claims: Table, counts: Table, is_fragment: Table) -> Iterator[str]:
    """Yield the term with the highest claim, and lower the claims of its chapter and of terms like it."""
    chosen: list[str] = []
    with_word = defaultdict(list)
    for at, term in enumerate(terms):
        for word in term.split():
            with_word[word].append(at)
    while claims.any():
        at, chapter = divmod(int(claims.argmax()), claims.shape[1])
        claims[at] = 0
        rivals = np.flatnonzero(counts[:, chapter] > SAME_TOPIC * counts[at, chapter]).tolist()
        term = max((terms[other] for other in rivals if holds(terms[other], terms[at])), key=len)
        key = lookup_key(term)
        if (term == terms[at] and is_fragment[at]) or any(_repeats(key, other) for other in chosen):
            continue
        chosen.append(key)
        yield term
        claims[:, chapter] *= NEXT_OF_CHAPTER
        claims[[other for word in term.split() for other in with_word[word]]] *= SHARED_WORD


def _repeats(key: str, chosen: str) -> bool:
    """Whether a term adds nothing to a chosen one, as "housing" to "affordable housing"."""
    return holds(chosen, key) or (" " in chosen and holds(key, chosen))
