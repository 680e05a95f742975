"""Ids for remarks and items that stay the same through corrections and re-analysis."""

from collections.abc import Sequence
from typing import Protocol

from townvoice.revision.words import overlap


class Placed(Protocol):
    """A remark or an item, with its first and last word's positions in the uncorrected transcript."""

    @property
    def first_word(self) -> int: ...
    @property
    def last_word(self) -> int: ...


def kept_ids(prefix: str, new: Sequence[Placed], old: dict[str, Placed]) -> list[str]:
    """Return an id for each new remark or item.

    It keeps the id of the old one with which it shares most words, and otherwise gets `prefix` and the
    position of its first word.
    """
    extents = list(map(_extent, new))
    pairs = [
        (-shared, at, id)
        for id, row in old.items()
        for at, extent in enumerate(extents)
        if (shared := len(overlap(_extent(row), extent)))
    ]
    ids: dict[int, str] = {}
    for _, at, id in sorted(pairs):
        if at not in ids and id not in ids.values():
            ids[at] = id
    # An id that has just gone is not given to other words.
    taken = {*ids.values(), *old}
    for at, extent in enumerate(extents):
        word = extent.start
        while at not in ids:
            if (id := f"{prefix}{word}") not in taken:
                ids[at] = id
                taken.add(id)
            word += 1
    return [ids[at] for at in range(len(new))]


def _extent(placed: Placed) -> range:
    return range(placed.first_word, placed.last_word + 1)
