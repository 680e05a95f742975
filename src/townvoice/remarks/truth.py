"""Labels carried over to other turns than the labellers', by way of the words that both share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from townvoice.meeting import KINDS, Turn
from townvoice.remarks.arrays import Flags, Integers, commonest
from townvoice.remarks.assembly import group_turns
from townvoice.remarks.labelled import Labelled, word_times
from townvoice.remarks.spans import OUTSIDE
from townvoice.remarks.words import WORD

UNKNOWN = -1


@dataclass(frozen=True)
class Truth:
    """A value for each word, or for each stretch of words. Kinds and sections are positions in `KINDS`."""

    kind: Integers
    section: Integers  # UNKNOWN outside the remarks of a meeting labelled by spans
    remark: Integers  # its number, interruptions included, or OUTSIDE
    sure: Flags

    @classmethod
    def of_words(cls, labelled: Labelled) -> Self:
        if utterances := labelled.utterances:
            remark = np.full(len(utterances), OUTSIDE)
            for number, group in enumerate(labelled.remarks or group_turns(utterances)):
                remark[group[0] : group[-1] + 1] = number
            columns = (
                kinds(utterances),
                kinds(utterances, "section"),
                remark,
                np.ones(len(remark), dtype=bool),
            )
            return cls(*(np.repeat(column, labelled.sizes) for column in columns))
        times = word_times(labelled.meeting.segments, labelled.sizes)
        if np.isnan(times).all():
            times = np.arange(len(times), dtype=float)
        kind, remark, sure = (
            np.zeros(len(times), dtype=int),
            np.full(len(times), OUTSIDE),
            np.ones(len(times), dtype=bool),
        )
        for number, span in enumerate(labelled.spans):
            within = (times >= span.start - 0.05) & (times < span.end - 0.05)
            kind[within], remark[within], sure[within] = KINDS.index(span.kind), number, span.sure
        return cls(kind, np.where((kind > 0) & sure, kind, UNKNOWN), remark, sure)

    def over(self, sizes: Integers) -> "Truth":
        """For stretches of these sizes, the values that most of their words have."""
        kind, section, remark = (
            commonest(column, sizes) for column in (self.kind, self.section, self.remark)
        )
        return Truth(kind, section, remark, commonest(self.sure, sizes) > 0)


def kinds(turns: Sequence[Turn], field: str = "kind") -> Integers:
    return np.array([KINDS.index(getattr(turn, field)) for turn in turns], dtype=np.int64)


def word_counts(turns: Sequence[Turn]) -> Integers:
    return np.array([len(WORD.findall(turn.text)) for turn in turns], dtype=np.int64)
