"""pLSA by expectation-maximisation, which is NMF under Kullback-Leibler loss."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from townvoice.related.passages import Array, Passage

ASPECTS = 32
MOST_VOCABULARY = 8_000
FIT_STEPS = 30
FOLD_STEPS = 3  # stopping early keeps a short passage from collapsing onto one aspect
MIXTURE_PRIOR, ASPECT_PRIOR = 0.03, 0.02


def fit(passages: Sequence[Passage]) -> tuple[Array, Array]:
    """Fit pLSA to the passages, and return the vocabulary and the aspects.

    The vocabulary is the sorted hashes of the terms that passages share. The aspects are P(term | aspect),
    with a row per term.
    """
    terms, uses = np.unique(np.concatenate([passage.terms for passage in passages]), return_counts=True)
    vocabulary = np.sort(terms[np.argsort(-uses, kind="stable")[: min(MOST_VOCABULARY, (uses > 1).sum())]])
    counts = term_weights(passages, vocabulary)
    random = np.random.RandomState(0)
    mixtures = _shares(random.rand(len(passages), ASPECTS) + 1, axis=1)
    aspects = _shares(random.rand(len(vocabulary), ASPECTS) + 0.1, axis=0)
    for _ in range(FIT_STEPS):
        ratios = _ratios(counts, mixtures, aspects)
        mixtures, aspects = (
            _shares(mixtures * (ratios @ aspects) + MIXTURE_PRIOR, axis=1),
            _shares(aspects * (ratios.T @ mixtures) + ASPECT_PRIOR, axis=0),
        )
    return vocabulary, aspects


def fold_in(passages: Sequence[Passage], vocabulary: Array, aspects: Array) -> Array:
    """Return each passage's mixture of aspects, without changing the aspects."""
    counts = term_weights(passages, vocabulary)
    mixtures = np.full((len(passages), ASPECTS), 1 / ASPECTS, np.float32)
    for _ in range(FOLD_STEPS):
        mixtures = _shares(mixtures * (_ratios(counts, mixtures, aspects) @ aspects) + MIXTURE_PRIOR, axis=1)
    return mixtures


def term_weights(passages: Sequence[Passage], vocabulary: Array) -> Any:
    """Return a sparse matrix of weights, with a row per passage and a column per term in the vocabulary."""
    from scipy.sparse import csr_matrix

    rows = np.repeat(np.arange(len(passages)), [len(passage.terms) for passage in passages])
    terms = np.concatenate([passage.terms for passage in passages])
    weights = np.concatenate([passage.weights for passage in passages], dtype=np.float32)
    known = np.isin(terms, vocabulary)
    cells = rows[known], np.searchsorted(vocabulary, terms[known])
    return csr_matrix((weights[known], cells), shape=(len(passages), len(vocabulary)))


def _ratios(counts: Any, mixtures: Array, aspects: Array) -> Any:
    """Return each non-zero count divided by what the model expects there, as a sparse matrix."""
    ratios = counts.copy()
    expected = np.repeat(mixtures, np.diff(counts.indptr), axis=0), aspects[counts.indices]
    ratios.data /= np.einsum("ij,ij->i", *expected)
    return ratios


def _shares(values: Array, axis: int) -> Array:
    return np.asarray(values / values.sum(axis=axis, keepdims=True), np.float32)
