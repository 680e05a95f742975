"""What one term's salience needs to know of the whole talk. For each sentence, nothing later is used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from townvoice.salience.tables import Table, first_mentions
from townvoice.salience.wordlists import wordlist

RECALLED = 12  # earlier uses of each term that are looked back on, which keeps the cost linear
COUNCIL_TERMS, COUNCIL_SHARE = 3, 0.01  # a council has said this many of its terms, and this share on top

Links = Any  # a sparse matrix that weights, for each sentence, the sentences up to it


@dataclass(frozen=True, slots=True)
class Context:
    """The sentences of a talk, the earlier sentences that each recalls, and where the talk is a council's.

    Meetings repeat themselves: a motion is followed by a second, and the roll is called in one order. So a
    term is likely to come next if it stood in or after the sentences that the present one recalls.
    """

    sentences: Table
    recalled: dict[str, Links]  # by the name of the feature that they give
    in_council: NDArray[np.bool_]  # for each sentence

    @classmethod
    def of(cls, terms: Sequence[str], mentions: Table, sentences: Table) -> Self:
        """Describe a talk, given all of its mentions."""
        count = len(sentences)
        of_council = np.array([term in wordlist("council") for term in terms], bool)[mentions["term"]]
        surplus = np.cumsum(np.bincount(mentions["sentence"], of_council - COUNCIL_SHARE, count))
        return cls(sentences, recalled_sentences(mentions, sentences), surplus >= COUNCIL_TERMS)


def recalled_sentences(mentions: Table, sentences: Table) -> dict[str, Links]:
    """Link each sentence to the earlier ones that share its terms, and to those that followed them."""
    from scipy.sparse import csr_matrix

    count, sizes = len(sentences), sentences["mentions"]

    def links(rows: NDArray[Any], columns: NDArray[Any], weights: NDArray[Any]) -> Links:
        return csr_matrix((weights.astype(np.float32), (rows, columns)), (count, count))

    visits = mentions[first_mentions(mentions)]
    uses_before = np.minimum(
        np.arange(len(visits)) - np.searchsorted(visits["term"], visits["term"]), RECALLED
    )
    visit, back = np.nonzero(uses_before[:, None] > np.arange(RECALLED))
    now, earlier = visits["sentence"][visit], visits["sentence"][visit - back - 1]
    weights = 1 / (uses_before[visit] + 1)

    # A sentence echoes one with nearly the same terms. One with no terms, such as "Aye", carries an echo on.
    shared = links(now, earlier, np.ones(len(now))).tocoo()
    likeness = (shared.data**2 / (sizes[shared.row] * sizes[shared.col])) ** 2
    likeness /= np.bincount(shared.row, likeness, count)[shared.row] + 0.5
    order = np.arange(count)
    last_with_terms = np.maximum.accumulate(np.where(sizes > 0, order, 0))
    echoes = links(shared.row, shared.col, likeness)[last_with_terms].tocoo()
    steps_on = 1 + (order - last_with_terms)[echoes.row]
    return {
        "said with these terms before": links(now, earlier, weights),
        "said after these terms before": links(now, earlier + 1, weights),
        "said after a like sentence": links(echoes.row, echoes.col + steps_on, echoes.data),
    }
