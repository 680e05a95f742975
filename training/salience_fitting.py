"""Fit reference probability: the mean of a logistic regression's log odds and a few small networks'."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from townvoice.salience.features import describe, matrix
from townvoice.salience.probability import RECENCY, Coefficients, Weights
from townvoice.salience.tables import Floats
from training.salience_corpora import Discourse

Doubles = NDArray[np.float64]

FRESH = 3  # sentences after a mention; of older pairs that are not referred to, ever fewer are fitted
SPOKEN_WEIGHT = 3  # meetings are speech, and most of the training text is not
MOST_REGRESSED = 200_000  # pairs; more would only cost memory


@dataclass(frozen=True)
class Recipe:
    """The defaults suit a small corpus."""

    kept: float = 1  # a further share, of all pairs that are not referred to
    networks: int = 4
    units: int = 12
    epochs: int = 14
    batches: int = 75
    decay: float = 0.003  # the networks' L2 penalty, against a mean loss
    regression_share: float = 0.5  # of the log odds


SMALL_CORPUS = Recipe()
COUNCILS = Recipe(kept=0.07, networks=3, units=24, epochs=6, batches=500, decay=0.0002, regression_share=0.2)


@dataclass(frozen=True)
class Pairs:
    names: list[str]
    columns: Floats
    recency: Floats
    referred: NDArray[np.bool_]
    weights: Doubles


def regress(rows: Floats, referred: NDArray[np.bool_], weights: Doubles, c: float) -> Doubles:
    """By maximum likelihood, with an L2 penalty of 1 / `c`."""
    model = LogisticRegression(C=c, solver="newton-cholesky", fit_intercept=False)
    return np.asarray(model.fit(rows.astype(np.float64), referred, weights).coef_[0])


def sample_pairs(one: Discourse, recipe: Recipe) -> Pairs:
    """Take every pair whose term is referred to next, and a weighted sample of the others."""
    features = describe(one.mentions, one.context)
    has_next = features.sentence + 1 < len(one.sentences)
    truth = one.referred[np.where(has_next, features.sentence + 1, 0), features.term]
    weights = np.where(truth, 1, np.maximum((features.lag + 1) / FRESH, 1))
    chance = np.random.default_rng(len(truth)).random(len(truth))
    kept = has_next & (truth | (chance < recipe.kept / weights))
    sample = features.only(kept)
    columns = [
        matrix(sample.of_visit)[sample.visit],
        matrix(sample.of_sentence)[sample.sentence],
        matrix(sample.of_pair),
    ]
    weights *= SPOKEN_WEIGHT if one.spoken else 1
    return Pairs(features.names, np.hstack(columns), sample.recency(), truth[kept], weights[kept])


def joined(samples: Iterable[Pairs]) -> Pairs:
    names, *arrays = zip(*(vars(sample).values() for sample in samples), strict=True)
    return Pairs(names[0], *map(np.concatenate, arrays))


def fit_network(pairs: Pairs, recipe: Recipe, seed: int) -> tuple[Doubles, Doubles, float]:
    """The hidden layer, for features as they come and then RECENCY; the output layer; and its bias."""
    rows = np.hstack([pairs.columns, pairs.recency])
    centre, scale = rows.mean(axis=0, dtype=float), np.maximum(rows.std(axis=0, dtype=float), 0.3)
    batch = len(rows) // recipe.batches + 1
    network = MLPClassifier(
        (recipe.units,),
        alpha=recipe.decay * batch,
        batch_size=batch,
        learning_rate_init=0.004,
        max_iter=recipe.epochs,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        rows -= centre
        rows /= scale
        network.fit(rows, pairs.referred, (pairs.weights / pairs.weights.mean()).astype(np.float32))
    hidden = network.coefs_[0] / scale[:, None]
    hidden[len(pairs.names)] += network.intercepts_[0] - centre @ hidden  # "always" is 1
    return hidden, network.coefs_[1][:, 0], network.intercepts_[1][0]


def fit(discourses: Iterable[Discourse], recipe: Recipe = SMALL_CORPUS) -> Coefficients:
    return fit_pairs(joined(sample_pairs(one, recipe) for one in discourses), recipe)


def fit_pairs(pairs: Pairs, recipe: Recipe) -> Coefficients:
    some = slice(None, None, len(pairs.referred) // MOST_REGRESSED + 1)
    crossed = pairs.columns[some, :, None] * pairs.recency[some, None, :]
    linear = regress(crossed.reshape(len(crossed), -1), pairs.referred[some], pairs.weights[some], c=0.02)
    linear = recipe.regression_share * linear.reshape(len(pairs.names), -1)
    networks = (fit_network(pairs, recipe, seed) for seed in range(recipe.networks))
    hidden, output, biases = zip(*networks, strict=True)
    network_share = 1 - recipe.regression_share
    # Leaving out pairs that are not referred to raised all the odds alike.
    linear[pairs.names.index("constant"), 0] += network_share * np.mean(biases) + np.log(recipe.kept)
    return {
        "linear": by_name(pairs.names, linear),
        "hidden": by_name([*pairs.names, *RECENCY], np.hstack(hidden)),
        "output": by_name(["units"], network_share * np.hstack(output)[None] / recipe.networks),
    }


def by_name(names: Sequence[str], rows: Doubles) -> Weights:
    return dict(zip(names, rows.round(4).tolist(), strict=True))
