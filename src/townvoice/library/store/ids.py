"""Ids for remarks and items that stay the same through corrections and re-analysis."""

from collections.abc import Sequence
from typing import Protocol

from townvoice.revision.words import overlap


class Placed(Protocol):
    """Something that runs between two of the transcript's words, as first read."""

    @property
    def first_word(self) -> int: ...
    @property
    def last_word(self) -> int: ...


def kept_ids(prefix: str, new: Sequence[Placed], old: dict[str, Placed]) -> list[str]:
    """Give each the id of the old one that it shares most words with, or else `prefix` and its first word."""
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
