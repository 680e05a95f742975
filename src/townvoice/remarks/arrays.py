"""Arithmetic along a meeting: what came before, what comes next, and how far away it is."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def probability(log_odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * log_odds))


def log_odds(chance: Floats) -> Floats:
    bounded = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(bounded / (1 - bounded)))


def shifted(values: NDArray[Any], by: int, fill: float = np.nan) -> Floats:
    """At each position, the value `by` positions later."""
    source = np.arange(len(values)) + by
    inside = (source >= 0) & (source < len(values))
    inside = inside.reshape(-1, *[1] * (values.ndim - 1))
    return np.where(inside, values.take(source, axis=0, mode="clip"), fill)


def window_sums(values: NDArray[Any], positions: NDArray[Any], first: float, end: float) -> Floats:
    """At each position, the sum of the values whose positions lie in `[first, end)` from it."""
    running = np.concatenate([np.zeros((1, *values.shape[1:])), np.cumsum(values, axis=0)])
    low, high = np.searchsorted(positions, positions + first), np.searchsorted(positions, positions + end)
    return np.asarray(running[high] - running[low])


def since(events: NDArray[Any], positions: NDArray[Any], never: float) -> Floats:
    """The distance back to the last event before each position."""
    padded = np.concatenate([[-np.inf], events])
    return np.asarray(np.minimum(positions - padded[np.searchsorted(events, positions)], never))


def until(events: NDArray[Any], positions: NDArray[Any], never: float) -> Floats:
    """The distance to the next event at or after each position."""
    padded = np.concatenate([events, [np.inf]])
    return np.asarray(np.minimum(padded[np.searchsorted(events, positions)] - positions, never))


def group_means(values: NDArray[Any], groups: Integers, weights: NDArray[Any], count: int = 0) -> Floats:
    totals = np.bincount(groups, values * weights, count)
    return np.asarray(totals / np.maximum(np.bincount(groups, weights, count), 1e-9))


def commonest(values: Integers | Flags, sizes: Integers) -> Integers:
    """The commonest value in each stretch; 0 in one of no words."""
    distinct, codes = np.unique(values, return_inverse=True)
    pairs, counts = np.unique(
        np.repeat(np.arange(len(sizes)), sizes) * len(distinct) + codes, return_counts=True
    )
    stretch, code = np.divmod(pairs[np.argsort(counts, kind="stable")], max(len(distinct), 1))
    result = np.zeros(len(sizes), dtype=np.int64)
    result[stretch] = distinct[code]  # the last write wins, and that is the largest count
    return result
