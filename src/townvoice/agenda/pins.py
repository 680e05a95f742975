"""What people have settled about items and sides. It outranks the agenda and every model.

A pin names a word by its position in the meeting, so it still holds when the items are cut anew.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from townvoice.meeting import Item


@dataclass(frozen=True, slots=True)
class ItemPin:
    """A field of the item that holds `word`.

    The `start` field is "begins" if an item starts at that word, and "continues" if none starts near it.
    A `count` is a pair of yes and no votes, or None. The other fields take the values that `Item` has.
    """

    word: int
    field: Literal["start", "title", "number", "type", "outcome", "count"]
    value: Any


@dataclass(frozen=True, slots=True)
class RemarkPin:
    """A field of the remark that holds `word`. An `item` is given as any word in it, or as None."""

    word: int
    field: Literal["item", "stance"]
    value: Any


Pin = ItemPin | RemarkPin


def settled_in(words: range, pins: Sequence[ItemPin] | Sequence[RemarkPin]) -> dict[str, Any]:
    """Return the value of each field that is pinned within these words. Later pins win."""
    return {pin.field: pin.value for pin in pins if pin.word in words and pin.field != "start"}


def start_pins(pins: Sequence[ItemPin]) -> Iterator[tuple[int, bool]]:
    """Yield each pinned word, with whether an item begins there."""
    yield from {pin.word: pin.value == "begins" for pin in pins if pin.field == "start"}.items()


def settled_item(item: Item, pins: Sequence[ItemPin]) -> Item:
    """Return an item with what people have settled in place of what was found."""
    settled = settled_in(item.words, pins)
    checked = frozenset(settled) | ({"start"} if (item.words.start, True) in start_pins(pins) else set())
    decides_nothing = settled.get("type", "business") not in ("business", "consent")
    if settled.get("outcome", "none" if decides_nothing else None) == "none":
        item = replace(
            item, outcome="none", decided=None, yes=None, no=None, evidence=None, evidence_words=None
        )
    if "count" in settled:
        yes, no = settled.pop("count") or (None, None)
        item = replace(item, yes=yes, no=no)
    if "title" in settled:
        item = replace(item, title_words=None)
    return replace(item, **settled, checked=checked)
