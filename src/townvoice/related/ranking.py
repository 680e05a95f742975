"""Put a shortlist of passages in order, and find the sentence that matters in each."""

from collections.abc import Sequence

import numpy as np

from townvoice.embeddings import Vectors, unit
from townvoice.related.passages import Array, Passage

# The part of a score that shared terms make up. They count for more where there is no embedding.
TERM_SHARE, TERM_SHARE_ALONE = 0.25, 0.7
SENTENCE_WEIGHT = 0.5
STRONG = 0.8  # a match is strong if its score and its shared terms add up to this
FEW_TERMS = 3  # one word in common makes a passage with so few look very alike


def focus(passage: Passage, sentence: int) -> Vectors:
    """Return the passage's term weights, shifted towards the terms that are salient at one sentence."""
    weights = passage.weights.astype(np.float32)
    return unit(weights + SENTENCE_WEIGHT * unit(weights * passage.salience[sentence - passage.first]))


def scores(
    here: Passage, point: Array, asked: Vectors, others: Sequence[Passage], points: Sequence[Array]
) -> tuple[Array, Array]:
    """Return how alike `here`, with the term weights `asked`, is to each other passage, and which are strong.

    Some passage is always the nearest. A strong one is near and also shares terms that matter in both.
    """
    closeness = unit(np.array(points, np.float32)) @ unit(point.astype(np.float32))
    shared = np.array([other.weights @ _wanted(other, here, asked) for other in others])
    if not here.meaning.any():
        return (1 - TERM_SHARE_ALONE) * closeness + TERM_SHARE_ALONE * shared, shared > 0
    likeness = (1 - TERM_SHARE) * closeness + TERM_SHARE * shared
    by_chance = [
        len(other.terms) <= FEW_TERMS and np.isin(other.terms, here.terms).sum() < 2 for other in others
    ]
    return likeness, (likeness + shared >= STRONG) & ~np.array(by_chance)


def best_sentence(passage: Passage, here: Passage, asked: Vectors) -> int:
    """Return the position of the passage's sentence in which the asked-for terms are most salient.

    If it has none of them, its own terms are used.
    """
    weights = passage.weights * (_wanted(passage, here, asked) + 0.01)
    return passage.first + int(np.argmax(passage.salience @ weights))


def _wanted(passage: Passage, here: Passage, asked: Vectors) -> Array:
    """Return, for each of a passage's terms, its weight in the query, or zero if the query lacks it."""
    return np.asarray((passage.terms[:, None] == here.terms) @ asked)
