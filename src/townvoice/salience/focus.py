"""The terms in focus around one sentence, whose salience shows how the talk turns there."""

from dataclasses import dataclass

import numpy as np

from townvoice.salience.ranking import clarity, holds
from townvoice.salience.result import LIVE, Salience
from townvoice.salience.tables import Rows, Table

REACH = 8  # sentences on either side


@dataclass(frozen=True, slots=True)
class Focus:
    sentences: range
    curves: dict[str, list[float]]  # each term's salience over `sentences`, in the order that they peak


def focus(salience: Salience, sentence: int) -> Focus:
    """Find up to three terms: the one in focus at `sentence`, and those of the talk before and after it."""
    around = range(max(sentence - REACH, 0), min(sentence + REACH + 1, len(salience.sentence_table)))
    said = salience.mention_table["sentence"]
    numbers = _whole_terms(salience.mention_table[(said >= sentence - REACH - LIVE) & (said < around.stop)])
    numbers = numbers[salience.idf[numbers] > 0]
    terms, curves = [salience.terms[number] for number in numbers], salience.curves(numbers, around)
    weights = np.sqrt(salience.idf[numbers]) * list(map(clarity, terms))

    here = sentence - around.start
    chosen: list[int] = []
    for part in (slice(here, here + 1), slice(here + 1), slice(here, None)):
        scores = weights * curves[:, part].sum(axis=1)
        # A part with no subject of its own, as at the meeting's start, leaves its place to the best overall.
        for at in np.lexsort((-weights * curves.sum(axis=1), -scores)).tolist():
            if not any(holds(terms[at], terms[other]) or holds(terms[other], terms[at]) for other in chosen):
                chosen.append(at)
                break
    chosen.sort(key=lambda at: curves[at].argmax())
    return Focus(around, {terms[at]: curves[at].tolist() for at in chosen})


def _whole_terms(mentions: Table) -> Rows:
    """Return the terms that are said by themselves here, and not only within others, such as a name."""
    first, end, sentence = (mentions[name].astype(np.int64) for name in ("first", "end", "sentence"))
    holds_it = (sentence[:, None] == sentence) & (first[:, None] >= first) & (end[:, None] <= end)
    is_part = (holds_it & ((end - first)[:, None] < end - first)).any(axis=1)
    return np.unique(mentions["term"][~is_part]).astype(np.intp)
