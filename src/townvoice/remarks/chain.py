"""Sections as a chain: a conditional random field whose every change of section reads the turns beside it."""

from math import isqrt

import numpy as np

from townvoice.remarks.arrays import Flags, Floats

STATES = 3
BARRED = 1e-9
ROUNDS = 80


def steps(features: Floats, weights: Floats, first: Flags, allowed: Floats) -> Floats:
    """For each turn, how well each (section before, section now) pair fits. A meeting starts from "other"."""
    scores = (features @ weights).reshape(-1, STATES, STATES)
    scores[first] = scores[first, :1]
    return np.asarray(np.exp(np.clip(scores, -20, 20)) * np.maximum(allowed, BARRED)[:, None, :])


def sweep(matrices: Floats) -> Floats:
    """The normalised state after each matrix. Blocks are multiplied side by side, to keep the loops short."""
    width = isqrt(len(matrices)) + 1
    padding = np.broadcast_to(np.eye(STATES), (width * width - len(matrices), STATES, STATES))
    blocks = np.concatenate([matrices, padding]).reshape(width, width, STATES, STATES)
    for at in range(1, width):
        product = blocks[:, at - 1] @ blocks[:, at]
        blocks[:, at] = product / product.sum(axis=(1, 2), keepdims=True)
    entering = np.ones((width, STATES))
    for at in range(1, width):
        state = entering[at - 1] @ blocks[at - 1, -1]
        entering[at] = state / state.sum()
    states = np.einsum("bi,btij->btj", entering, blocks).reshape(-1, STATES)[: len(matrices)]
    return np.asarray(states / states.sum(axis=1, keepdims=True))


def pair_chances(matrices: Floats) -> tuple[Floats, Floats]:
    """The chance of each (section before, section now) pair, and each turn's share of the log normaliser."""
    ones = np.ones((1, STATES))
    before = np.concatenate([ones, sweep(matrices)[:-1]])
    after = np.concatenate([sweep(matrices[::-1].transpose(0, 2, 1))[::-1][1:], ones])
    reached = before[:, :, None] * matrices
    pairs = reached * after[:, None, :]
    return pairs / pairs.sum(axis=(1, 2), keepdims=True), np.log(reached.sum(axis=(1, 2)))


def section_chances(features: Floats, weights: Floats, allowed: Floats) -> Floats:
    first = np.arange(len(features)) == 0
    return np.asarray(pair_chances(steps(features, weights, first, allowed))[0].sum(axis=1))


def fit_chain(
    features: Floats, first: Flags, allowed: Floats, start: Floats, pull: float, prior: Floats | None = None
) -> Floats:
    """Return the weights under which the `allowed` states are likeliest. Labels may leave a state open.

    `prior` is what another model already makes of each state, so that the chain learns only what that misses.
    """
    from scipy import optimize

    scale = 1 / np.sqrt(0.002 * (features**2).sum(axis=0) + pull)[:, None]
    anything = np.ones_like(allowed) if prior is None else prior

    def loss(step: Floats) -> tuple[float, Floats]:
        change = step.reshape(start.shape) * scale
        free = steps(features, start + change, first, anything)
        (expected, total), (seen, fitting) = map(
            pair_chances, (free, free * np.maximum(allowed, BARRED)[:, None, :])
        )
        surplus = expected - seen
        surplus[first, 0] = surplus[first].sum(axis=1)
        surplus[first, 1:] = 0
        slope = features.T @ surplus.reshape(len(features), -1) + pull * change
        return float((total - fitting).sum() + pull * (change**2).sum() / 2), (slope * scale).ravel()

    best = optimize.minimize(
        loss, np.zeros(start.size), jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS}
    )
    return np.asarray(start + best.x.reshape(start.shape) * scale)
