"""Where items begin, once the agenda and people's corrections are taken into account."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from townvoice.agenda.talk import Talk
from townvoice.meeting import Item, ItemType

NEAR = 30  # words within which two starts are the same start


def moved(starts: Iterable[int], settled: Iterable[range]) -> set[int]:
    """Return the starts with each of these runs of words as one item. Later runs win."""
    found, kept = set(starts), set[int]()
    for words in settled:
        kept = {edge for edge in kept if edge not in words} | {words.start, words.stop}
        found -= {start for start in found if start in words[1:]}
    # A start that a model puts just outside a settled item is its guess at that item's own edge.
    guesses = {start for edge in kept - found for start in found - kept if abs(start - edge) <= NEAR}
    return kept | (found - guesses)


def cut_at(talk: Talk, starts: Iterable[int], before: Sequence[Item]) -> list[Item]:
    """Return bare items that begin at these words, each of the type that most of its words had before."""
    edges = sorted({0, len(talk), *(start for start in starts if 0 < start < len(talk))})
    items = []
    for start, stop in pairwise(edges):
        shares: Counter[ItemType] = Counter({"business": 0})
        for old in before:
            if old.words.start < stop and start < old.words.stop:
                shares[old.type] += min(stop, old.words.stop) - max(start, old.words.start)
        items.append(
            Item(range(start, stop), talk.time_of(start), talk.time_of(stop), shares.most_common(1)[0][0])
        )
    return items
