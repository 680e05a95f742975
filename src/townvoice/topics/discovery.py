"""Propose topics from the remarks themselves: embed, cluster, and name by class-based TF-IDF."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from townvoice.embeddings import Vectors, embed_long, unit
from townvoice.errors import TownVoiceError
from townvoice.topics.comparison import Record, with_people
from townvoice.topics.evidence import Array
from townvoice.topics.gist import gists
from townvoice.topics.speeches import speech_alone
from townvoice.topics.taxonomy import OTHER, Topic
from townvoice.words import is_vague, phrases, stems

FEWEST_WORDS = 12  # shorter remarks are greetings
FEWEST_REMARKS = 10
MOST_REMARKS = 3_000  # an even sample of this many is read, in under a minute
FEWEST_PEOPLE = 3  # who must use a phrase for it to be a keyword
KEYWORDS = 8
PAIR_BONUS = 1.3
EXAMPLES = 3
WORD_BUDGET = 600_000


@dataclass(frozen=True, slots=True)
class Proposal:
    topic: Topic
    members: tuple[int, ...]  # positions in the records that were given, the most typical first
    speakers: int
    examples: tuple[str, ...]
    now_under: str | None  # the topic that most of its remarks have at present

    def to_toml(self) -> str:
        """The topic as a block for a taxonomy, under comments that help to judge it."""
        now = f", now mostly under {self.now_under}" if self.now_under else ""
        notes = [f"{len(self.members)} remarks by {self.speakers} speakers{now}."]
        notes += [f"“{example}”" for example in self.examples]
        lines = (re.sub(r"[\x00-\x20\x7f-\x9f]+", " ", note) for note in notes)
        return "".join(f"# {line}\n" for line in lines) + self.topic.to_toml()


def discover(records: Sequence[Record], *, count: int | None = None) -> list[Proposal]:
    """Up to `count` topics, the one with most speakers first. By default the count suits the data's size."""
    usable = [at for at, record in enumerate(records) if len(record.text.split()) >= FEWEST_WORDS]
    if len(usable) < FEWEST_REMARKS:
        raise TownVoiceError(
            f"Discovery needs at least {FEWEST_REMARKS} remarks of {FEWEST_WORDS} words or more, and there "
            f"are {len(usable)}. Give it more meetings."
        )
    if len(usable) > MOST_REMARKS:
        usable = [usable[at * len(usable) // MOST_REMARKS] for at in range(MOST_REMARKS)]
    sample = [records[at] for at in usable]
    people = [person for person, _ in with_people(sample)]
    places = {word for record in sample for word in stems(record.town)}
    used = [
        [each for each in phrases(record.text) if not places.issuperset(each[0].split())] for record in sample
    ]
    meanings = embed_long([record.text for record in sample], word_budget=WORD_BUDGET, merit=len)
    meanings = unit(meanings - meanings.mean(axis=0))
    labels = _cluster(meanings, min(count or round(math.sqrt(len(sample)) * 0.7) + 1, len(sample) // 2))

    everywhere = Counter(key for each in used for key in dict(each))
    proposals: dict[str, Proposal] = {}
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        rows = rows[np.argsort(-meanings[rows] @ meanings[rows].mean(axis=0), kind="stable")]
        # One remark for each person, the most typical, so that a regular cannot name a topic alone.
        voices = sorted({people[row]: at for at, row in reversed(list(enumerate(rows)))}.values())
        keywords = _keywords([used[rows[at]] for at in voices], everywhere, len(sample))
        name = " / ".join(keywords[:2])
        if len(keywords) < 2 or name.casefold() in proposals:
            continue
        topic = Topic(name[0].upper() + name[1:], keywords=tuple(keywords))
        examples = gists([speech_alone(sample[rows[at]].text) for at in voices[:EXAMPLES]], even_unclear=True)
        now_under = Counter(sample[row].topic for row in rows).most_common(1)[0][0]
        members = tuple(usable[row] for row in rows)
        proposals[name.casefold()] = Proposal(
            topic, members, len(voices), tuple(filter(None, examples)), now_under
        )
    proposals.pop(OTHER.casefold(), None)
    return sorted(proposals.values(), key=lambda proposal: -proposal.speakers)


def _cluster(meanings: Vectors, count: int) -> Array:
    """Return a cluster's number for each remark, by k-means that starts from Ward's clusters."""
    from scipy.cluster.hierarchy import fcluster, ward
    from scipy.cluster.vq import kmeans2

    # Averaging each remark with its nearest neighbours tightens the clusters, as UMAP does for BERTopic.
    likeness = meanings @ meanings.T
    nearest = np.argsort(-likeness, axis=1)[:, : min(10, max(2, len(meanings) // (3 * count)))]
    smoothed = unit(meanings[nearest].mean(axis=1))
    count = min(count, len(np.unique(smoothed.round(4), axis=0)))
    first = fcluster(ward(smoothed), count, "maxclust")
    centres = np.array([smoothed[first == label].mean(axis=0) for label in np.unique(first)])
    return np.asarray(kmeans2(smoothed, centres, minit="matrix")[1])


def _keywords(voices: list[list[tuple[str, str]]], everywhere: Counter[str], total: int) -> list[str]:
    """Class-based TF-IDF, among the phrases that several of the people use, and more than others do."""
    people = Counter(key for used in voices for key in dict(used))
    fewest = max(FEWEST_PEOPLE, len(voices) / 8)
    spellings: dict[str, Counter[str]] = {
        key: Counter()
        for key, count in people.items()
        if count >= fewest and count / len(voices) > 1.2 * everywhere[key] / total and not is_vague(key)
    }
    frequency: dict[str, float] = dict.fromkeys(spellings, 0)
    for used in voices:
        for (key, spelling), uses in Counter(each for each in used if each[0] in spellings).items():
            spellings[key][spelling] += uses
            frequency[key] += math.sqrt(uses)

    def score(key: str) -> float:
        return frequency[key] * math.log(total / everywhere[key]) * (PAIR_BONUS if " " in key else 1)

    chosen: list[str] = []
    for key in sorted(spellings, key=score, reverse=True):
        if len(chosen) < KEYWORDS and all(set(key.split()).isdisjoint(other.split()) for other in chosen):
            chosen.append(key)
    return [spellings[key].most_common(1)[0][0] for key in chosen]
