"""The recency effect: sums and means in which what was said long ago counts for less."""

import numpy as np
from numpy.typing import NDArray

from townvoice.salience.tables import Rows


def fading_sum(amounts: NDArray[np.generic], times: Rows, half_life: float) -> NDArray[np.float64]:
    """Return the running total of `amounts`, in which each one halves with every `half_life` of time."""
    age = times * (np.log(2) / half_life)
    logs = np.log(np.maximum(amounts.astype(np.float64), 1e-12))
    return np.asarray(np.exp(np.logaddexp.accumulate(logs + age) - age))


def fading_mean(amounts: NDArray[np.generic], half_life: float) -> NDArray[np.float64]:
    """Return the running mean of one amount per sentence, each counting half after `half_life` more."""
    order = np.arange(len(amounts))
    decay = np.log(2) / half_life
    weights = np.expm1(-decay * (order + 1)) / np.expm1(-decay)  # the sum of a geometric series
    return np.asarray(fading_sum(amounts, order, half_life) / weights)
