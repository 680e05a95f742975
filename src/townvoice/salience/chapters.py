"""The parts of a meeting that its main terms should tell apart: its items, or else equal stretches."""

from collections.abc import Sequence

import numpy as np

from townvoice.meeting import Item, Turn
from townvoice.salience.tables import Table

# Its first sentence, and how much it counts in choosing the main terms.
CHAPTER = np.dtype([("first", "<i4"), ("weight", "<f4")])
CLAIMS = {"business": 1, "comment": 0.5, "report": 0.5, "consent": 0.2, "procedure": 0.02}
STRETCHES = 8
SHORTEST_STRETCH = 1000  # words


def item_chapters(items: Sequence[Item], turns: Sequence[Turn], sentences: Table) -> Table:
    """Return a chapter for each item, starting at the sentence that holds the item's first word."""
    if not items or not len(sentences):
        return np.zeros(0, CHAPTER)
    first_words, words, last_turn, last_first = [], 0, 0, 0
    for turn, first in sentences[["turn", "first"]].tolist():
        for passed in range(last_turn, turn):
            words += len(turns[passed].text[last_first:].split())
            last_first = 0
        # A sentence may begin inside a word, which must not count twice.
        words += len(f"{turns[turn].text[last_first:first]}x".split()) - 1
        first_words.append(words)
        last_turn, last_first = turn, first
    starts = np.searchsorted(first_words, [item.words.start for item in items], side="right") - 1
    return np.array(
        [(max(at, 0), CLAIMS[item.type]) for at, item in zip(starts, items, strict=True)], CHAPTER
    )


def even_chapters(sentences: Table) -> Table:
    """Cut a meeting whose items are not known into stretches with about as many words each."""
    words = np.cumsum(sentences["words"])
    total = int(sentences["words"].sum())
    count = min(max(total // SHORTEST_STRETCH, 1), STRETCHES)
    return np.array([(np.searchsorted(words, total * at / count), 1) for at in range(count)], CHAPTER)
