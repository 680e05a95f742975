"""Rank search results. A subject runs on for minutes, so a passage also scores by the matches around it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]  # ascending; within a meeting, their differences are distances in words
Scores = NDArray[np.float64]

# A match keeps this much of its weight a hundred words later, and a hundred words earlier. Later counts for
# more because answers follow questions. These and the next two were chosen on QMSum's training and validation
# queries.
ONWARD, BACKWARD = 0.8, 0.6
SATURATION = 2.0
PAIR_WEIGHT = 0.5
NEIGHBOURS = 8  # on each side
CONTEXT_WEIGHT = 0.5


def rank_strict(keys: Keys, bm25: Scores, *, in_context: bool) -> Keys:
    """Return passages that hold every word, ordered by BM25. With `in_context`, nearby matches count too."""
    if in_context and len(keys):
        around = _density(keys, keys) - 1
        bm25 = bm25 * (1 + CONTEXT_WEIGHT * around / (around + SATURATION))
    return _best_first(keys, bm25)


def rank_loose(
    words: Sequence[Keys], pairs: Sequence[Keys], rows: int, most: int, *, in_context: bool
) -> Keys:
    """Return the best `most` passages that hold any of a query's words.

    `words` and `pairs` give the keys at which each word and each pair of words occurs, among `rows` passages
    in all.
    """
    weights = [_rarity(len(keys), rows) for keys in words]
    found, where = np.unique(np.concatenate(words), return_inverse=True)
    own = np.bincount(where, np.repeat(weights, [len(keys) for keys in words]), len(found))
    candidates = np.sort(_best_first(found, own)[:most])
    weights += [PAIR_WEIGHT * _rarity(len(keys), rows) for keys in pairs]
    scores = np.zeros(len(candidates))
    for weight, keys in zip(weights, [*words, *pairs], strict=True):
        if len(keys):
            density = _density(candidates, keys) if in_context else np.isin(candidates, keys)
            scores += weight * density / (density + SATURATION)
    return _best_first(candidates, scores)


def _rarity(matches: int, rows: int) -> float:
    return float(np.log1p((max(rows - matches, 0) + 0.5) / (matches + 0.5)))


def _density(at: Keys, matches: Keys) -> Scores:
    """Return, for each key in `at`, the sum of the matches around it, each weighted by how near it is."""
    near = np.searchsorted(matches, at)[:, None] + np.arange(-NEIGHBOURS, NEIGHBOURS + 1)
    distance = (at[:, None] - matches[near.clip(0, len(matches) - 1)]).clip(-10_000, 10_000) / 100
    weight = np.where(distance > 0, ONWARD, BACKWARD) ** np.abs(distance)
    return np.asarray((weight * ((near >= 0) & (near < len(matches)))).sum(axis=1))


def _best_first(keys: Keys, scores: NDArray[np.number]) -> Keys:
    """Return the keys by falling score, with the newer first of any two that tie."""
    return keys[np.argsort(scores, kind="stable")[::-1]]
