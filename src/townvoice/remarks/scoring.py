"""PC-F1 and Remark F1."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import numpy as np

from townvoice.meeting import KINDS, Kind, Meeting, Remark
from townvoice.remarks.arrays import commonest
from townvoice.remarks.labelled import Labelled, Span
from townvoice.remarks.truth import kinds, word_counts


@dataclass(frozen=True)
class Score:
    right: int = 0
    found: int = 0
    labelled: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def precision(self) -> float:
        return self.right / self.found if self.found else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.labelled if self.labelled else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.labelled) if self.right else 0.0


def utterance_kinds(labelled: Labelled, found: Meeting) -> list[Kind]:
    """For each labelled utterance, the kind that most of its words were given."""
    by_word = np.repeat(kinds(found.turns), word_counts(found.turns))
    return [KINDS[kind] for kind in commonest(by_word, labelled.sizes)]


def utterance_score(labelled: Labelled, answers: Sequence[Kind], kind: Kind = "comment") -> Score:
    """For comments, this is the paper's PC-F1."""
    pairs = [
        (each.kind == kind, answer == kind) for each, answer in zip(labelled.utterances, answers, strict=True)
    ]
    return Score(pairs.count((True, True)), sum(found for _, found in pairs), sum(true for true, _ in pairs))


def overlap(remark: Remark, span: Span) -> float:
    """The time that they share, as a part of their union."""
    if remark.start is None or remark.end is None:
        return 0.0
    shared = min(remark.end, span.end) - max(remark.start, span.start)
    return shared / (max(remark.end, span.end) - min(remark.start, span.start)) if shared > 0 else 0.0


def matches(remarks: Sequence[Remark], spans: Sequence[Span]) -> list[tuple[Remark, Span]]:
    """One to one, closest first, among the pairs that share at least half of their union."""
    pairs = [
        (overlap(remark, span), r, s) for r, remark in enumerate(remarks) for s, span in enumerate(spans)
    ]
    taken: dict[int, int] = {}
    for share, r, s in sorted(pairs, reverse=True):
        if share >= 0.5 and r not in taken and s not in taken.values():
            taken[r] = s
    return [(remarks[r], spans[s]) for r, s in sorted(taken.items())]


def remark_score(remarks: Sequence[Remark], spans: Sequence[Span]) -> Score:
    """Remark F1. Unsure labels, and what matches them, are left out."""
    sure = [span.sure for _, span in matches(remarks, spans)]
    return Score(sure.count(True), len(remarks) - sure.count(False), sum(span.sure for span in spans))


def scores(labelled: Labelled, found: Meeting) -> dict[str, Score]:
    """The scores that this meeting's kind of labels allows."""
    if not labelled.utterances:
        return {"Remark F1": remark_score(found.remarks, labelled.spans)}
    answers = utterance_kinds(labelled, found)
    return {
        "PC-F1": utterance_score(labelled, answers),
        "PH-F1": utterance_score(labelled, answers, "hearing"),
    }
