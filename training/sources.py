"""Every meeting that the encoder and the remarks model learn from, with its fold and its weight."""

import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from townvoice.meeting import Meeting
from townvoice.remarks.labelled import Labelled, Span, read_labelled
from townvoice.remarks.words import split_words
from townvoice.spans import true_runs
from training import fictional, meetings
from training.captioning import in_cues
from training.encoder.examples import Example
from training.encoder.targets import from_corpus, from_remarks
from training.encoder.variations import keeping, without_the_chair
from training.folds import fold_of

# These have many long meetings, and Ann Arbor has most of them twice, as captions and with speakers.
PLENTIFUL = ("AA_", "ann-arbor", "SEA_", "austin")
LEAST_CALLERS, MOST_CALLERS_WORDS, LEAD_IN = 4, 5000, 150


@dataclass(frozen=True)
class Source:
    labelled: Labelled
    example: Example
    weight: float
    fictional: bool = False

    @property
    def fold(self) -> int:
        return fold_of(self.labelled.meeting.name)


def fully_labelled(folder: Path, weight: float, invented: bool) -> list[Source]:
    """Read a folder in the corpus' format. A place with many meetings counts a little less for each."""
    paths = sorted(folder.glob("*.csv"))
    counts = Counter(path.name.split("_")[0] for path in paths)
    return [
        Source(
            *read_labelled(path),
            from_corpus(path),
            weight * counts[path.name.split("_")[0]] ** -0.2,
            invented,
        )
        for path in paths
    ]


def partly_labelled(labelled: Labelled) -> Source:
    """A meeting counts for more if we have labelled its items, and for less if its place has many."""
    example = from_remarks(labelled)
    weight = 0.15 if labelled.meeting.name.startswith(PLENTIFUL) else 0.6
    return Source(labelled, example, weight + 0.4 * (example["item_start"] == 1).any())


def as_chairless(source: Source) -> Source | None:
    """Return a meeting's first long runs of remarks, with little of the chair, or None if it has none."""
    example, kept = source.example, np.zeros(len(source.example.words), dtype=bool)
    for first, end in true_runs(example["period"] != 0):
        if len(true_runs(example["remark_start"][first:end] == 1)) >= LEAST_CALLERS:
            kept[max(first - LEAD_IN, 0) : end + LEAD_IN] = True
    kept &= np.cumsum(kept) <= MOST_CALLERS_WORDS
    if not kept.any():
        return None
    words, answers = without_the_chair(*keeping(example.words, example.answers, kept), Random(0))
    example = Example(Meeting(example.meeting.name, segments=tuple(in_cues(words))), words, answers)
    # Spans without times count runs of letters, not words split at white space.
    counted = np.cumsum([0, *(len(split_words(word)) for word in words)]).tolist()
    starts = [first for first, _ in true_runs(example["remark_start"] == 1)]
    spans = [
        Span(counted[first], counted[end], "comment", False)
        for first, end in true_runs(example["public"] < 0)
    ]
    for first, end in true_runs(example["public"] == 1):
        edges = [first, *(at for at in starts if first < at < end), end]
        for start, stop in pairwise(edges):
            kind = "hearing" if example["hearing"][start] == 1 else "comment"
            spans.append(Span(counted[start], counted[stop], kind, True))
    labelled = Labelled(example.meeting, source.labelled.place, spans=tuple(spans))
    return replace(source, labelled=labelled, example=example, weight=0.6 * source.weight)


def all_sources(data: Path) -> list[Source]:
    """Return the corpus, the other real meetings that have their words in order, and the fictional ones."""
    others = [partly_labelled(each) for each in meetings.trainable(data) if each.ordered]
    with tempfile.TemporaryDirectory() as scratch:
        fictional.convert(fictional.SCRIPTS, Path(scratch))
        return fully_labelled(data / "corpus", 1.3, False) + others + fully_labelled(Path(scratch), 1.0, True)
