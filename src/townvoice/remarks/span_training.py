"""Fitting the span model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from townvoice.meeting import Segment
from townvoice.remarks.arrays import Flags, Floats, Integers, since, until
from townvoice.remarks.fitting import Task, fit_forest, fit_linear
from townvoice.remarks.labelled import Labelled
from townvoice.remarks.pieces import Pieces
from townvoice.remarks.spans import OUTSIDE, QUESTIONS, SIDES, SpanModel, context, nearby_runs, word_runs
from townvoice.remarks.truth import Truth
from townvoice.remarks.words import Vocabulary

PLACES_PER_RUN = 6
FAR_FROM_REMARKS = 300  # words
FAR_SHARE = 0.2  # of the pieces that far away, the share that is learnt from


@dataclass(frozen=True)
class View:
    """A labelled meeting as one kind of file would show it."""

    segments: Sequence[Segment]
    pieces: Pieces
    truth: Truth  # of its words
    changes: Integers  # the words at which the speaker is known to change
    labelled: Labelled
    fold: int = 0
    weight: float = 1.0


def targets(view: View, random: np.random.Generator) -> tuple[Floats, Floats]:
    """For each piece and question, the answer and its weight."""
    at, truth = view.pieces.first, view.truth.over(view.pieces.sizes)
    before = np.concatenate([[OUTSIDE], truth.remark[:-1]])
    inside, edge = truth.remark != OUTSIDE, truth.remark != before
    changes = np.zeros(len(at), dtype=bool)
    changes[np.abs(until(view.changes, at - 2, 99) - 2) <= 2] = True
    answers = np.column_stack([inside, edge & inside, edge & (before != OUTSIDE), changes])

    near = (
        np.minimum(since(at[inside], at, FAR_FROM_REMARKS), until(at[inside], at, FAR_FROM_REMARKS))
        < FAR_FROM_REMARKS
    )
    sampled = np.where(near, 1, (random.random(len(at)) < FAR_SHARE) / FAR_SHARE)
    weights = np.tile(
        (view.weight * sampled * (truth.sure & np.roll(truth.sure, 1)))[:, None], len(QUESTIONS)
    )
    # Changes of speaker are learnt where they are known but hidden, or from the wording beside their marks.
    weights[:, 3] *= len(view.changes) * 500 > len(view.pieces.words)
    return answers.astype(float), weights


def snapped(task: Task, scores: Floats, loose: Flags) -> Task:
    """A labelled time may miss its edge by a piece or two, so the likeliest one close by stands in."""
    truth, weight = task.truth.copy(), task.weight.copy()
    for at in np.flatnonzero((truth > 0) & loose).tolist():
        close = np.arange(max(at - 2, 0), min(at + 3, len(truth)))
        best = close[(scores[close] - 0.7 * np.abs(close - at)).argmax()]
        truth[at], weight[at] = 0, 0
        truth[best], weight[best] = 1, task.weight[at]
    return Task(truth, weight, task.fold)


def common_runs(views: Sequence[View], runs: Sequence[Integers], places_needed: int) -> Integers:
    by_place = [
        np.unique(
            np.concatenate(
                [own.ravel() for view, own in zip(views, runs, strict=True) if view.labelled.place == place]
            )
        )
        for place in {view.labelled.place for view in views}
    ]
    distinct, counts = np.unique(np.concatenate(by_place), return_counts=True)
    return np.asarray(distinct[counts >= min(places_needed, len(by_place))])


def fit_spans(
    views: Sequence[View], vocabulary: Vocabulary, start: SpanModel | None
) -> tuple[dict[int, SpanModel], list[Floats]]:
    """Return the scorer that never saw each fold, their mean as `ALL`, and each view's held-out answers."""
    runs = [word_runs(vocabulary.encode(view.pieces.words), len(vocabulary.words)) for view in views]
    known = start.runs if start else common_runs(views, runs, PLACES_PER_RUN)
    columns = np.vstack(
        [nearby_runs(own, known, view.pieces.first) for view, own in zip(views, runs, strict=True)]
    )
    used = columns != 1
    rows = sparse.csr_array(
        (
            np.ones(used.sum(), np.float32),
            columns[used],
            np.concatenate([[0], np.cumsum(used.sum(axis=1))]).astype(np.int32),
        ),
        shape=(len(columns), 2 + SIDES * len(known)),
    )
    random = np.random.default_rng(0)
    answers, weights = map(np.vstack, zip(*(targets(view, random) for view in views), strict=True))
    lengths = [len(view.pieces.first) for view in views]
    fold = np.repeat([view.fold for view in views], lengths)
    tasks = [Task(answers[:, at], weights[:, at], fold) for at in range(len(QUESTIONS))]
    splits = np.cumsum(lengths)[:-1]

    begin = start.weights if start else np.zeros((rows.shape[1], len(QUESTIONS)), np.float32)
    pulls = (25, 5, 5, 20)
    linear = [fit_linear(rows, task, begin[:, at], pulls[at], steps=15) for at, task in enumerate(tasks)]
    scores = np.split(np.column_stack([score for _, score in linear]), splits)
    features = np.vstack([context(view.pieces, own) for view, own in zip(views, scores, strict=True)])

    loose = np.repeat([bool(view.labelled.spans) for view in views], lengths)
    for at in (1, 2):
        tasks[at] = snapped(tasks[at], linear[at][1], loose)
    hidden = np.repeat([view.pieces.marked.sum() * 2 < len(view.changes) for view in views], lengths)
    tasks[3] = replace(tasks[3], weight=tasks[3].weight * hidden)
    sizes = (5, 5, 5, 5) if start else (70, 70, 50, 15)
    rates = (0.05,) * 4 if start else (0.12, 0.15, 0.15, 0.3)
    fitted = [
        fit_forest(
            features,
            task,
            start.forests[question] if start else None,
            trees,
            learning_rate=rate,
            max_delta_step=3,
            lambda_l2=5,
            max_depth=4,
        )
        for question, task, trees, rate in zip(QUESTIONS, tasks, sizes, rates, strict=True)
    ]
    models = {
        fold: SpanModel(
            known,
            np.column_stack([weights[fold] for weights, _ in linear]),
            {question: forests[fold] for question, (forests, _) in zip(QUESTIONS, fitted, strict=True)},
        )
        for fold in linear[0][0]
    }
    return models, np.split(np.column_stack([score for _, score in fitted]), splits)
