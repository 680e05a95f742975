"""Logistic regressions and boosted trees, fitted in folds.

Each stage of the model learns from the scores of the stage before, which must look as they will in a town
never seen. So each fit is made once per fold, scores the fold that it did not see, and is kept as the mean.
"""

from dataclasses import dataclass, replace

import lightgbm
import numpy as np
from scipy import optimize, sparse

from townvoice.remarks.arrays import Floats, Integers, probability
from townvoice.trees import Forest

FOLDS = 4
ALL = -1  # in place of a fold: the mean of the folds' fits


@dataclass(frozen=True)
class Task:
    """A yes-or-no question about some rows. Rows of no weight are scored but not learnt from."""

    truth: Floats
    weight: Floats
    fold: Integers

    def lessons(self) -> dict[int, tuple[Integers, Integers]]:
        """The rows to learn from and the rows to score, for each fold."""
        folds = np.unique(self.fold)
        return {
            int(fold): (
                np.flatnonzero((self.weight > 0) & ((self.fold != fold) | (len(folds) == 1))),
                np.flatnonzero(self.fold == fold),
            )
            for fold in folds
        }


def fit_linear(
    rows: sparse.csr_array, task: Task, start: Floats, pull: float, steps: int = 30
) -> tuple[dict[int, Floats], Floats]:
    """Return the weights that never saw each fold, pulled toward `start`, and each row's held-out score."""
    fits, scores = {}, np.zeros(len(task.truth))
    for fold, (learn, score) in task.lessons().items():
        fits[fold] = regress(rows[learn], task.truth[learn], task.weight[learn], start, pull, steps)
        scores[score] = rows[score] @ fits[fold]
    return fits | {ALL: np.mean(list(fits.values()), axis=0, dtype=np.float32)}, scores


def regress(
    rows: sparse.csr_array,
    truth: Floats,
    weight: Floats,
    start: Floats,
    pull: float,
    steps: int,
    offset: Floats | float = 0,
) -> Floats:
    # Steps scaled by each feature's curvature reach in tens of rounds what plain ones do in hundreds.
    curvature = (rows * rows).T @ weight.astype(np.float32)
    used = np.flatnonzero(curvature)
    scale = 1 / np.sqrt(0.05 * curvature[used] + pull)
    base, rows = rows @ start + offset, rows[:, used]

    def loss(step: Floats) -> tuple[float, Floats]:
        change = step * scale
        odds = base + rows @ change.astype(np.float32)
        slope = rows.T @ (weight * (probability(odds) - truth)).astype(np.float32) + pull * change
        return weight @ (np.logaddexp(0, odds) - truth * odds) + pull * change @ change / 2, slope * scale

    weights = start.astype(np.float32)
    if len(used):
        options = {"maxiter": steps, "maxcor": 5}
        weights[used] += (
            optimize.minimize(loss, 0 * scale, jac=True, method="L-BFGS-B", options=options).x * scale
        )
    return weights


def fit_forest(
    features: Floats, task: Task, start: Forest | None, trees: int, **settings: object
) -> tuple[dict[int, Forest], Floats]:
    """Return the trees that never saw each fold, added to `start`, and each row's held-out score."""
    defaults = {
        "objective": "binary", "learning_rate": 0.1, "num_leaves": 16, "max_depth": 5, "min_data_in_leaf": 30,
        "lambda_l2": 10, "feature_fraction": 0.3, "max_bin": 31, "num_threads": 1, "force_col_wise": True,
        "deterministic": True, "verbose": -1,
    }  # fmt: skip
    features = features.astype(np.float32)
    base = start.predict(features) if start else np.zeros(len(features))
    scores, lessons = base.copy(), task.lessons()
    fits = dict.fromkeys([*lessons, ALL], start) if start else {}
    for fold, (learn, score) in lessons.items():
        if start and len(np.unique(task.truth[learn])) < 2:
            continue
        data = lightgbm.Dataset(
            features[learn],
            task.truth[learn],
            weight=task.weight[learn],
            init_score=base[learn] if start else None,
        )
        booster = lightgbm.train(defaults | settings | {"seed": fold}, data, trees)
        scores[score] += booster.predict(features[score], raw_score=True, num_threads=1)
        whole = Forest.from_lightgbm(booster)
        share = replace(whole, value=(whole.value / len(lessons)).astype(np.float32))
        for key, part in ((fold, whole), (ALL, share)):
            fits[key] = fits[key] + part if key in fits else part
    return fits, scores
