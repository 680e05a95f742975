"""Reference probability: the chance that the next sentence refers to a term.

The log odds are those of a logistic regression, plus a small network's for what features do together.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

import numpy as np

from townvoice.salience.context import Context
from townvoice.salience.features import WINDOW, Features, describe, matrix
from townvoice.salience.tables import Columns, Floats, Rows, Table

MODELS = Path(__file__).parent / "models"
FADE = 25  # over this many last sentences of the window, a curve comes smoothly down to zero
BLOCK = 4096  # pairs at a time, so that the hidden layer stays in the processor's cache
MOST_PAIRS = 200_000  # whose features are held at once
Weights = Mapping[str, Sequence[float]]


class Coefficients(TypedDict):
    linear: Weights  # for each feature, one for each column of Features.recency
    hidden: Weights  # for each feature and each name in RECENCY, one for each hidden unit
    output: Weights  # under "units", one for each hidden unit


class Models(NamedTuple):
    general: Coefficients
    council: Coefficients  # for the sentences at which the talk so far is a council's


RECENCY = ("always", "at the visit", "log sentences since")


@cache
def bundled_coefficients(name: str) -> Coefficients:
    coefficients: Coefficients = json.loads((MODELS / f"reference_{name}.json").read_bytes())
    return coefficients


def bundled_models(language: str) -> Models:
    """Return a language's models. English has one for council meetings, and one for all other talk."""
    general = bundled_coefficients(language)
    return Models(general, bundled_coefficients("en_council") if language == "en" else general)


def probabilities(
    mentions: Table, context: Context, models: Models, window: int = WINDOW, floor: float = 0
) -> tuple[Rows, Rows, Floats]:
    """Return the sentence, the term and the salience of each pair within `window` sentences of a mention.

    A pair whose salience is below the `floor` is left out, unless the term is in that very sentence.
    """
    # A few terms at a time, since the features of all of a long meeting's pairs would take a gigabyte.
    terms = mentions["term"]
    cuts = np.unique(np.searchsorted(terms, terms[:: max(MOST_PAIRS // window, 1)]))[1:]
    described = (describe(some, context, window) for some in np.split(mentions, cuts))
    parts = [_scored(features, context, models, floor) for features in described]
    sentence, term, probability = map(np.concatenate, zip(*parts, strict=True))
    return sentence, term, probability


def _scored(features: Features, context: Context, models: Models, floor: float) -> tuple[Rows, Rows, Floats]:
    in_council = context.in_council[features.sentence]
    probability = np.empty(len(in_council), np.float32)
    for pairs, coefficients in ((~in_council, models.general), (in_council, models.council)):
        if pairs.any():
            probability[pairs] = reference_probability(features.only(pairs), coefficients)
    kept = (probability >= floor) | (features.lag == 0)
    return features.sentence[kept], features.term[kept], probability[kept]


def reference_probability(features: Features, coefficients: Coefficients) -> Floats:
    """Return, for each pair of a term and a sentence, the chance that the next sentence refers to it."""
    linear, hidden = coefficients["linear"], coefficients["hidden"]

    def weights(columns: Columns) -> Floats:
        return np.array([[*linear[name], *hidden[name]] for name in columns], np.float32)

    of_visit = matrix(features.of_visit) @ weights(features.of_visit)
    of_sentence = matrix(features.of_sentence) @ weights(features.of_sentence)
    pairs, recency = matrix(features.of_pair), features.recency()
    pair_weights = weights(features.of_pair)
    recency_weights = np.array([hidden[name] for name in RECENCY], np.float32)
    output = np.array(coefficients["output"]["units"], np.float32)
    log_odds = np.empty(len(pairs), np.float32)
    for first in range(0, len(pairs), BLOCK):
        rows = slice(first, first + BLOCK)
        sums = pairs[rows] @ pair_weights
        sums += of_visit[features.visit[rows]]
        sums += of_sentence[features.sentence[rows]]
        units = np.maximum(sums[:, len(RECENCY) :] + recency[rows] @ recency_weights, 0)
        log_odds[rows] = np.einsum("ij,ij->i", sums[:, : len(RECENCY)], recency[rows]) + units @ output
    fade = np.minimum((WINDOW - features.lag) / FADE, 1, dtype=np.float32)
    probability: Floats = fade / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return probability
