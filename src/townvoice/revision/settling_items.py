"""Turn what editors have settled about items and sides into the pins that the recap takes."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from townvoice.agenda import ItemPin, RemarkPin
from townvoice.agenda.titles import as_title
from townvoice.revision.fixes import RECAPPING, Fix, of_action
from townvoice.revision.item_fixes import QUOTED
from townvoice.revision.revised import Revised
from townvoice.revision.spoken import Spoken
from townvoice.revision.words import overlap

DECISION = ("outcome", "count", "evidence_words")  # the other fields describe an item's opening


@dataclass
class SettledItem:
    """Words that a person has accepted as one item, and the fields that they gave it."""

    words: range
    fields: dict[str, Any] = field(default_factory=dict)


def recap_pins(revised: Revised) -> tuple[ItemPin | RemarkPin, ...]:
    """Return the pins for all of a meeting's fixes to items and sides. Later fixes win."""
    if not (fixes := [fix for fix in of_action(revised.fixes, *RECAPPING) if not fix.lost]):
        return ()
    spoken = Spoken(revised)
    items: list[SettledItem] = []
    for fix in of_action(fixes, "item start", "item", "verify item"):
        passages = [spoken.words(passage) for passage in fix.passages]
        extents = list(filter(None, passages if fix.action == "item start" else passages[:1]))
        items = _recut(items, extents) if extents else items
        if extents and fix.action != "item start":
            _settle(items[-1], json.loads(fix.value), passages)
    return (*(pin for item in items for pin in _item_pins(item, spoken)), *_side_pins(fixes, spoken))


def _recut(items: Sequence[SettledItem], extents: Sequence[range]) -> list[SettledItem]:
    """Return the settled items once these neighbouring extents are items too. They come last."""
    whole, new = range(extents[0].start, extents[-1].stop), [SettledItem(words) for words in extents]
    kept = []
    for old in sorted(items, key=lambda item: item.words.start):
        before = range(old.words.start, min(old.words.stop, whole.start))
        after = range(max(old.words.start, whole.stop), old.words.stop)
        if left := before or after:
            kept.append(SettledItem(left, old.fields))
        else:
            _hand_on(old, new)
    return [*kept, *new]


def _hand_on(old: SettledItem, new: Sequence[SettledItem]) -> None:
    """Pass an old item's fields to the new items that replace it.

    A title goes with the item's opening, and a decision with the words that announce it.
    """
    begins = [item for item in new if item.words.start == old.words.start]
    ends = [item for item in new if item.words.stop == old.words.stop]
    is_joined = len(new) == 1 and new[0].words != old.words
    if opening := begins or ([] if is_joined else ends):
        opening[0].fields |= {name: value for name, value in old.fields.items() if name not in DECISION}
    # If nothing was decided in one part, something may still have been decided in the joined item.
    if not (is_joined and old.fields.get("outcome") == "none"):
        evidence = old.fields.get("evidence_words") or range(0)
        holders = [*(item for item in new if overlap(item.words, evidence)), *ends, *begins, new[-1]]
        holders[0].fields |= {name: value for name, value in old.fields.items() if name in DECISION}


def _settle(item: SettledItem, fields: dict[str, Any], passages: Sequence[range]) -> None:
    """Add a fix's fields to a settled item, looking up those that are stored as passages."""
    if "title" in fields:
        item.fields.pop("title_words", None)
    if fields.get("outcome") == "none":
        fields |= {"count": None, "evidence_words": None}
    item.fields |= fields | {name: passages[fields[name]] or None for name in QUOTED if fields.get(name)}


def _item_pins(item: SettledItem, spoken: Spoken) -> Iterator[ItemPin]:
    fields: dict[Any, Any] = {"end": item.words.stop} | item.fields
    if fields.get("count"):
        fields["count"] = tuple(fields["count"])
    if words := fields.get("title_words"):
        fields["title"] = as_title(spoken.text(words).split())
    if "evidence_words" in fields:
        words = fields["evidence_words"]
        fields["evidence"] = spoken.text(words) if words else None
        fields["decided"] = spoken.seconds(words.start) if words else None
    return (ItemPin(item.words.start, name, value) for name, value in fields.items())


def _side_pins(fixes: Sequence[Fix], spoken: Spoken) -> list[RemarkPin]:
    """Return the pins for the fixes that set remarks' items and sides."""
    pins: list[RemarkPin] = []
    for fix in of_action(fixes, "side"):
        remark, *about = (spoken.words(passage) for passage in fix.passages)
        if remark and all(about):
            word = _middle(remark)
            # A remark made during its item stays with whichever part of it an editor later cuts it into.
            item = next((word if word in words else _middle(words) for words in about), None)
            pins = [pin for pin in pins if pin.word not in remark]  # an earlier side was on the earlier item
            pins.append(RemarkPin(word, "item", item))
            if fix.value or item is None:
                pins.append(RemarkPin(word, "stance", fix.value or "none"))
    return pins


def _middle(words: range) -> int:
    return words[len(words) // 2]
