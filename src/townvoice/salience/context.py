"""Gather what a term's salience needs to know of the whole talk, using nothing later than each sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from townvoice.salience.sentence_features import pronouns_lately, sentence_features
from townvoice.salience.tables import Columns, Table, first_mentions
from townvoice.salience.wordlists import wordlist

RECALLED = 12  # earlier uses of each term that are looked back on, which keeps the cost linear
# A talk is a council's once it has said this many council terms, beyond this share of all its terms.
COUNCIL_TERMS, COUNCIL_SHARE = 3, 0.01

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
    of_sentence: Columns  # the features that no term has a part in
    pronouns: Columns

    @classmethod
    def of(cls, terms: Sequence[str], mentions: Table, sentences: Table) -> Self:
        """Describe a talk, given all of its mentions."""
        count = len(sentences)
        of_council = np.array([term in wordlist("council") for term in terms], bool)[mentions["term"]]
        surplus = np.cumsum(np.bincount(mentions["sentence"], of_council - COUNCIL_SHARE, count))
        return cls(
            sentences,
            recalled_sentences(mentions, sentences),
            surplus >= COUNCIL_TERMS,
            sentence_features(sentences),
            pronouns_lately(sentences),
        )


def recalled_sentences(mentions: Table, sentences: Table) -> dict[str, Links]:
    """Link each sentence to the earlier ones that share its terms, and to those that followed them."""
    from scipy.sparse import csr_matrix

    count, sizes = len(sentences), sentences["mentions"]

    visits = mentions[first_mentions(mentions)]
    uses_before = np.minimum(
        np.arange(len(visits)) - np.searchsorted(visits["term"], visits["term"]), RECALLED
    )
    visit, back = np.nonzero(uses_before[:, None] > np.arange(RECALLED))
    earlier, edges = visits["sentence"][visit - back - 1], np.append(0, np.cumsum(uses_before))
    looks_back = csr_matrix((np.ones(len(earlier), np.float32), earlier, edges), (len(visits), count))

    def summed(weights: NDArray[Any]) -> Links:
        """Add up the weighted looks back of each sentence's visits. A product does so without sorting."""
        cells = visits["sentence"], np.arange(len(visits))
        return csr_matrix((weights.astype(np.float32), cells), (count, len(visits))) @ looks_back

    together, in_common = summed(1 / (uses_before + 1)), summed(np.ones(len(visits)))
    after = csr_matrix((together.data, together.indices + 1, together.indptr), together.shape)

    # A sentence echoes one with nearly the same terms. One with no terms, such as "Aye", carries an echo on.
    shared = in_common.tocoo()
    likeness = (shared.data**2 / (sizes[shared.row] * sizes[shared.col])) ** 2
    likeness /= np.bincount(shared.row, likeness, count)[shared.row] + 0.5
    order = np.arange(count)
    last_with_terms = np.maximum.accumulate(np.where(sizes > 0, order, 0))
    alike = csr_matrix((likeness.astype(np.float32), in_common.indices, in_common.indptr), in_common.shape)
    echoes = alike[last_with_terms]
    echoes.indices += np.repeat(1 + order - last_with_terms, np.diff(echoes.indptr))
    return {
        "said with these terms before": together,
        "said after these terms before": after,
        "said after a like sentence": echoes,
    }
