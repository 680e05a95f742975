"""Fit a `Scorer`: logistic regression on the cues, then boosted trees on its score and the measures."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import lightgbm
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from townvoice.scorer import Evidence, Scorer
from townvoice.trees import Forest
from training.folds import FOLDS, fold_of

FEWEST_PLACES = 3  # a cue must be heard in this many, so that no town's own words are learnt
TREES = {
    "objective": "binary", "learning_rate": 0.08, "num_leaves": 12, "max_depth": 5, "min_data_in_leaf": 20,
    "feature_fraction": 0.5, "lambda_l2": 3, "max_bin": 63, "num_iterations": 150,
    "num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1,
}  # fmt: skip


@dataclass(frozen=True)
class Lesson:
    """The things of one meeting, with the right answer for each."""

    place: str
    evidence: Evidence
    answers: Sequence[bool]
    weights: Sequence[float] | None = None


def fit_in_folds(lessons: Sequence[Lesson], **settings) -> dict[int | None, Scorer]:
    """Return a scorer for each fold that never saw it, and under None one that saw every lesson."""
    return {
        fold: fit_scorer([lesson for lesson in lessons if fold_of(lesson.place) != fold], **settings)
        for fold in (*FOLDS, None)
    }


def fit_scorer(lessons: Sequence[Lesson], rising: Mapping[str, int] = {}, **settings) -> Scorer:
    """Fit to the lessons. `rising` names measures that may only raise (1) or lower (-1) the chance."""
    lessons = [lesson for lesson in lessons if len(lesson.answers)]
    columns = tuple(lessons[0].evidence.measures)
    answers = np.concatenate([lesson.answers for lesson in lessons])
    weights = np.concatenate(
        [np.ones(len(each.answers)) if each.weights is None else each.weights for each in lessons]
    )
    places = np.repeat([lesson.place for lesson in lessons], [len(lesson.answers) for lesson in lessons])
    evidence = Evidence(
        [cues for lesson in lessons for cues in lesson.evidence.cues],
        {name: np.concatenate([lesson.evidence.measures[name] for lesson in lessons]) for name in columns},
    )
    vocabulary = _widespread_cues(lessons)
    counts = CountVectorizer(analyzer=list, vocabulary=vocabulary).transform(evidence.cues)

    def cue_weights(rows: np.ndarray) -> np.ndarray:
        regression = LogisticRegression(C=0.3, solver="liblinear", tol=0.01, random_state=0)
        return regression.fit(counts[rows], answers[rows], weights[rows]).coef_[0]

    # The trees must learn how far to trust the cues in a new place, so they get scores from unseen places.
    cue_scores, fits = np.zeros(len(answers)), []
    for known, unseen in GroupKFold(4).split(answers, groups=places):
        fits.append(cue_weights(known))
        cue_scores[unseen] = counts[unseen] @ fits[-1]
    monotone = [1, *(rising.get(name, 0) for name in columns)]
    table = lightgbm.Dataset(evidence.table(columns, cue_scores), answers, weight=weights)
    booster = lightgbm.train(TREES | {"monotone_constraints": monotone} | settings, table)
    kept = {
        cue: weight for cue, weight in zip(vocabulary, np.mean(fits, 0), strict=True) if abs(weight) > 0.02
    }
    return Scorer(kept, columns, Forest.from_lightgbm(booster))


def _widespread_cues(lessons: Sequence[Lesson]) -> list[str]:
    heard = defaultdict(set)
    for lesson in lessons:
        for cue in {cue for cues in lesson.evidence.cues for cue in cues}:
            heard[cue].add(lesson.place)
    return sorted(cue for cue, places in heard.items() if len(places) >= FEWEST_PLACES)
