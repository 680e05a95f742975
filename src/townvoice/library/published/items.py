"""A stored meeting's items as anyone may see them, with the remarks on each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from townvoice.library.models import Item, Remark


@dataclass(frozen=True, slots=True)
class Chapter:
    """One item, and the published remarks that belong under it, in the order spoken."""

    item: Item
    remarks: list[Remark]  # about it, wherever in the meeting they were made: its tally counts these
    others: list[Remark]  # made during it, and about no item


def chapters(items: Sequence[Item], remarks: Sequence[Remark]) -> list[Chapter]:
    """Return a chapter for each of a meeting's items. Every remark is in exactly one of them."""
    found = {item.id: Chapter(item, [], []) for item in items}
    for remark in remarks:
        if remark.item_id:
            found[remark.item_id].remarks.append(remark)
        elif remark.spoken_in_id:
            found[remark.spoken_in_id].others.append(remark)
    return list(found.values())
