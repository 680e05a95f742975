"""Rebuild the bundled topic model: python -m training.topics ../shared/data"""

import random
import sys
import tomllib
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from townvoice.embeddings import unit
from townvoice.topics import OTHER, Taxonomy, Topic, load_taxonomy
from townvoice.topics.evidence import Array, Evidence, Reading, gather
from townvoice.topics.model import (
    MODEL_FILE,
    TopicModel,
    further_features,
    softmax,
    trained_features,
    untrained_features,
)
from training.topics_data import Lesson, corpus_lessons, paper_lessons, read_comments

EXAMPLES = Path(__file__).with_name("topic_examples.toml")
# Catch-alls, unlike any topic that a user would add.
VAGUE = {OTHER, "General Community Organizing", "Governance and Civic Engagement"}
# The default topics are broad, and a user's are narrow. Using one of its keywords says more, and a remark
# that uses none is less likely to belong.
NO_KEYWORD, SOME_KEYWORD = -1.0, 1.0
PAPER_WEIGHT, EXAMPLE_WEIGHT = 0.5, 1.5  # against 1 for a remark of the corpus
FURTHER_SHARE = 0.4  # what a second or third label counts for, against 1 for the main one
PENALTY = 4.0


def fit(corpus: Sequence[Lesson], paper: Sequence[Lesson], taxonomy: Taxonomy) -> TopicModel:
    """Learn the taxonomy's topics from labelled meetings and from the invented example sentences."""
    invented = _invented(taxonomy.names)
    said = invented.reading.meanings
    means = [said[[topics == [name] for topics in invented.topics]].mean(axis=0) for name in taxonomy.names]
    examples = unit(np.array(means) - said.mean(axis=0))

    lessons = [*corpus, *paper, invented]
    evidence = [_evidence(lesson, taxonomy) for lesson in lessons]
    pairs = zip(lessons, evidence, strict=True)
    features = (trained_features(lesson.reading, own, examples) for lesson, own in pairs)
    by_remark, by_topic = map(np.concatenate, zip(*features, strict=True))
    answers = np.vstack([_answers(lesson, taxonomy) for lesson in lessons])
    by_lesson = [1.0] * len(corpus) + [PAPER_WEIGHT] * len(paper) + [EXAMPLE_WEIGHT]
    weights = np.repeat(by_lesson, [len(lesson.topics) for lesson in lessons]) * answers.any(axis=1)
    own, shared, bias = _fit_main(by_remark, by_topic, answers, weights)
    counts = answers[: -len(said)].sum(axis=0) + 30
    model = TopicModel(
        names=np.array(taxonomy.names),
        examples=examples,
        own=own,
        shared=shared,
        bias=bias,
        prior=counts / counts.sum(),
        centre=np.vstack([lesson.reading.meanings for lesson in lessons[:-1]]).mean(axis=0),
        untrained=_fit_untrained(lessons[:-1], evidence[:-1], taxonomy),
        further=np.zeros(0),
    )
    # The paper gives a comment one topic, so only the corpus can teach further ones.
    return replace(model, further=_fit_further(model, corpus, evidence[: len(corpus)], taxonomy))


@cache  # the benchmark fits many times over
def _evidence(lesson: Lesson, taxonomy: Taxonomy) -> Evidence:
    return gather(lesson.reading, taxonomy)


@cache
def _invented(names: tuple[str, ...]) -> Lesson:
    written = tomllib.loads(EXAMPLES.read_text(encoding="utf-8"))
    texts = [text for name in names for text in written[name]]
    return Lesson("", "", Reading.of(texts), [[name] for name in names for _ in written[name]])


def _answers(lesson: Lesson, taxonomy: Taxonomy) -> Array:
    """Return each topic's share of each remark's labels. A remark with none has a row of zeros."""
    answers = np.zeros((len(lesson.topics), len(taxonomy.names)), np.float32)
    for row, topics in enumerate(lesson.topics):
        for rank, topic in enumerate(topics):
            if topic in taxonomy.names:
                answers[row, taxonomy.names.index(topic)] = FURTHER_SHARE if rank else 1
    return answers / np.maximum(answers.sum(axis=1, keepdims=True), FURTHER_SHARE)


def _fit_main(by_remark: Array, by_topic: Array, answers: Array, importance: Array) -> list[Array]:
    """A conditional logit: weights of each topic's own, weights that all topics share, and biases."""
    (_, topics, sharing), width = by_topic.shape, by_remark.shape[1]
    penalty = np.r_[np.full(width * topics, PENALTY), np.full(sharing, 0.4), np.full(topics, 0.1)]
    mean = by_remark.mean(axis=0)
    centred = by_remark - mean  # converges in far fewer steps

    def unpack(weights: Array) -> list[Array]:
        own, shared, bias = np.split(weights.astype(np.float32), [width * topics, width * topics + sharing])
        return [own.reshape(width, topics), shared, bias]

    def loss(weights: Array) -> tuple[float, Array]:
        own, shared, bias = unpack(weights)
        predicted = softmax(centred @ own + by_topic @ shared + bias)
        error = (predicted - answers) * importance[:, None].astype(np.float32)
        slopes = centred.T @ error, np.tensordot(error, by_topic), error.sum(axis=0)
        value = -importance @ (answers * np.log(predicted + 1e-12)).sum(axis=1) + penalty @ weights**2 / 2
        return value, np.concatenate([slope.ravel() for slope in slopes]) + penalty * weights

    best = minimize(loss, np.zeros(len(penalty)), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    own, shared, bias = unpack(best.x)
    return [own, shared, bias - mean @ own]


def _fit_untrained(lessons: Sequence[Lesson], evidence: Sequence[Evidence], taxonomy: Taxonomy) -> Array:
    """Learnt on the default topics as a user might have typed them: a name and a few keywords."""
    pick = random.Random(0)
    typed = [
        Topic(topic.name, keywords=tuple(pick.sample(topic.keywords[:8], size)))
        for topic in taxonomy.topics
        for size in (3, 5)
        if topic.name not in VAGUE
    ]
    added, rows, truth = Taxonomy(tuple(typed)), [], []
    for lesson, built_in in zip(lessons, evidence, strict=True):
        features = untrained_features(lesson.reading, _evidence(lesson, added), built_in)
        for own, topics in zip(features, lesson.topics, strict=True):
            if topics:
                rows.append(own[: len(typed)])
                truth += [topic.name == topics[0] for topic in typed]
    weights = LogisticRegression(fit_intercept=False).fit(np.vstack(rows), truth).coef_[0]
    weights[:2] += NO_KEYWORD, SOME_KEYWORD
    return np.asarray(weights)


def _fit_further(
    model: TopicModel, lessons: Sequence[Lesson], evidence: Sequence[Evidence], taxonomy: Taxonomy
) -> Array:
    """Learn whether a topic that was not chosen as the main one is among a remark's labels."""
    rows, truth = [], []
    for lesson, own in zip(lessons, evidence, strict=True):
        chances = model.probabilities(lesson.reading, taxonomy, own)
        labelled = _answers(lesson, taxonomy) > 0
        rest = (chances < chances.max(axis=1, keepdims=True)) & labelled.any(axis=1, keepdims=True)
        rows.append(further_features(chances, own)[rest])
        truth.append(labelled[rest])
    return LogisticRegression(fit_intercept=False).fit(np.vstack(rows), np.concatenate(truth)).coef_[0]


def main() -> None:
    data = Path(sys.argv[1])
    model = fit(corpus_lessons(data), paper_lessons(read_comments(data)), load_taxonomy())
    np.savez_compressed(MODEL_FILE, **asdict(model))
    print(f"Wrote {MODEL_FILE}.")


if __name__ == "__main__":
    main()
