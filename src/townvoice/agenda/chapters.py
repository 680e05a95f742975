"""Where items begin, once the agenda and people's corrections are taken into account."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from townvoice.agenda.talk import Talk
from townvoice.meeting import Item, ItemType

NEAR = 30  # words within which two starts are the same start


def moved(starts: Iterable[int], settled: Iterable[tuple[int, bool]]) -> set[int]:
    """Remove the start near each settled word, and add that word if an item begins there."""
    settled = list(settled)
    kept = set(starts) - {0}
    for word, _ in settled:
        nearest = min(kept, key=lambda start: abs(start - word), default=None)
        if nearest is not None and abs(nearest - word) <= NEAR:
            kept.remove(nearest)
    return kept | {word for word, begins in settled if begins}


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
