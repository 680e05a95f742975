"""The probability of each topic, for the topics that were trained and for those that a user adds."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from townvoice.embeddings import Vectors, unit
from townvoice.meeting import TOPIC_RANKS
from townvoice.topics.evidence import Array, Evidence, Reading, gather
from townvoice.topics.taxonomy import OTHER, Taxonomy, Topic, load_taxonomy

MODEL_FILE = Path(__file__).with_name("model.npz")
PEER_WEIGHT = 1.5  # how far a remark leans to the topics of like remarks at the same meeting


class Choice(NamedTuple):
    topics: list[str]  # the main one first
    confidence: float | None  # in the main one
    runner_up: str | None


@dataclass(frozen=True)
class TopicModel:
    """Three logistic regressions: for the main topic, for one that a user adds, and for further ones."""

    names: Array
    examples: Array  # for each topic, the mean meaning of invented sentences on it
    own: Array  # remark features x topics
    shared: Array  # a weight for each of the features that every topic has
    bias: Array
    prior: Array
    centre: Array  # the mean remark's meaning
    untrained: Array
    further: Array

    def choose(self, reading: Reading, taxonomy: Taxonomy) -> list[Choice]:
        """Return each remark's main topic, and up to two more that it more likely raises than not."""
        evidence = gather(reading, taxonomy)
        chances = self.probabilities(reading, taxonomy, evidence)
        raised = further_features(chances, evidence) @ self.further
        names, choices = taxonomy.names, []
        for own_chances, log_odds in zip(chances, raised, strict=True):
            main, *rest = (-own_chances).argsort(kind="stable")
            likely = (at for at in rest if log_odds[at] > 0 and names[at] != OTHER)
            ranked = [main, *sorted(likely, key=lambda at: -log_odds[at])][: len(TOPIC_RANKS)]
            runner_up = names[rest[0]] if rest else None
            choices.append(
                Choice([names[at] for at in ranked], round(float(own_chances[main]), 3), runner_up)
            )
        return choices

    def probabilities(self, reading: Reading, taxonomy: Taxonomy, evidence: Evidence) -> Array:
        """Return each topic's chance of being the main one: a row for each remark of one meeting."""
        defaults = {topic.name: topic for topic in load_taxonomy().topics}
        trained = Taxonomy(tuple(defaults[name] for name in self.names))
        evidence = evidence if trained == taxonomy else gather(reading, trained)
        by_remark, by_topic = trained_features(reading, evidence, self.examples)
        logits = by_remark @ self.own + by_topic @ self.shared + self.bias
        built_in = softmax(logits + PEER_WEIGHT * self._peers(softmax(logits), reading.meanings))

        # A built-in topic that the user has deleted still competes, and what it wins is "Other".
        odds = np.zeros((len(built_in), len(taxonomy.topics)))
        for name, column in zip(trained.names, built_in.T, strict=True):
            odds[:, taxonomy.names.index(name if name in taxonomy.names else OTHER)] += column
        # An added topic is weighed against all the built-in ones together, so that a narrow one ("Bike
        # lanes") can win remarks from the broad one that holds it.
        if added := _additions(taxonomy, trained):
            features = untrained_features(reading, gather(reading, Taxonomy(tuple(added.values()))), evidence)
            odds[:, list(added)] += np.exp(features[:, : len(added)] @ self.untrained)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def _peers(self, probabilities: Array, meanings: Vectors) -> Array:
        centred = unit(meanings - self.centre)
        likeness = np.maximum(centred @ centred.T, 0) ** 2
        np.fill_diagonal(likeness, 0)
        return np.asarray(np.log1p(likeness @ probabilities / self.prior))


@cache
def bundled_model() -> TopicModel:
    with np.load(MODEL_FILE) as arrays:
        return TopicModel(**arrays)


def trained_features(reading: Reading, evidence: Evidence, examples: Array) -> tuple[Array, Array]:
    """Return remarks x features, and remarks x topics x features."""
    # The scales set how hard training holds each feature back.
    lengths = reading.lengths[:, None]
    by_remark = [np.log1p(lengths) / 3, lengths < np.array([10, 25, 50]), 2 * reading.meanings]
    by_topic = [
        np.log1p(evidence.hits),
        3 * evidence.shares,
        np.log1p(evidence.opening_hits),
        5 * evidence.closeness,
        5 * reading.meanings @ examples.T,
        5 * reading.title_meanings @ examples.T,
    ]
    return np.hstack(by_remark, dtype=np.float32), np.stack(by_topic, axis=-1, dtype=np.float32)


def untrained_features(reading: Reading, added: Evidence, built_in: Evidence) -> Array:
    """Return remarks x added topics x features."""
    # A few words are close to any list of a few keywords, so closeness counts in full only for a speech.
    closeness = added.closeness - built_in.closeness.mean(axis=1, keepdims=True)
    features = [
        added.hits == 0,
        added.hits > 0,
        np.minimum(added.hits / (built_in.hits.sum(axis=1, keepdims=True) + 1), 1),
        added.opening_hits > 0,
        5 * closeness * np.minimum(reading.lengths[:, None] / 40, 1),
    ]
    return np.stack(features, axis=-1)


def further_features(chances: Array, evidence: Evidence) -> Array:
    """Return remarks x topics x features, for whether a remark raises a topic beside its main one."""
    features = [
        np.ones_like(chances),
        np.log(chances + 1e-4),
        np.log1p(evidence.hits),
        evidence.shares,
        5 * evidence.closeness,
    ]
    return np.stack(features, axis=-1)


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _additions(taxonomy: Taxonomy, trained: Taxonomy) -> dict[int, Topic]:
    """By position in the taxonomy: each topic that was not trained, and the new keywords of each that was."""
    known = {topic.name: topic.keywords for topic in trained.topics}
    additions = {}
    for column, topic in enumerate(taxonomy.topics):
        if topic.name not in known:
            additions[column] = topic
        elif new := tuple(keyword for keyword in topic.keywords if keyword not in known[topic.name]):
            additions[column] = Topic(new[0], keywords=new)
    return additions
