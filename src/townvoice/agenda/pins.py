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

    An `end` says that one item, and no more, runs from `word` up to the word that is its value.
    A `count` is a pair of yes and no votes, or None. The other fields take the values that `Item` has.
    """

    word: int
    field: str  # "end", "count", or a field of `Item` that describes it, such as "title"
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
    return {pin.field: pin.value for pin in pins if pin.word in words and pin.field != "end"}


def start_pins(pins: Sequence[ItemPin]) -> Iterator[range]:
    """Yield the words of each item whose start and end are pinned."""
    return (range(pin.word, pin.value) for pin in pins if pin.field == "end")


def settled_item(item: Item, pins: Sequence[ItemPin]) -> Item:
    """Return an item with what people have settled in place of what was found."""
    settled = settled_in(item.words, pins)
    checked = frozenset(settled) | ({"start"} if item.words in start_pins(pins) else set())
    decides_nothing = settled.get("type", "business") not in ("business", "consent")
    if settled.get("outcome", "none" if decides_nothing else None) == "none":
        item = replace(
            item, outcome="none", decided=None, yes=None, no=None, evidence=None, evidence_words=None
        )
    if item.evidence_words and settled.get("evidence_words") == item.evidence_words:
        settled["decided"] = item.decided  # the result itself, which may come late in those words
    if "count" in settled:
        yes, no = settled.pop("count") or (None, None)
        item = replace(item, yes=yes, no=no)
    if "title" in settled:
        item = replace(item, title_words=None)
    return replace(item, **settled, checked=checked)
