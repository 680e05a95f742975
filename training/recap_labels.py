"""A corpus' labels, laid over a meeting so that the recap model can learn from them."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from townvoice.agenda.talk import Talk
from townvoice.meeting import Item, Meeting, Remark, Turn
from townvoice.readers import read
from townvoice.spans import overlap

SAME_ITEM, SAME_REMARK = 0.25, 0.5  # of the time that either of two covers
SAME_START = 30  # seconds


def labels_of(table: Path) -> dict:
    return json.loads(table.with_name(table.name + ".labels.json").read_text(encoding="utf-8"))


def shared(found: Item | Remark, label: dict) -> float:
    """Return the share of their time that something found and a label have in common."""
    union = max(found.end, label["end"]) - min(found.start, label["start"])
    return overlap((found.start, found.end), (label["start"], label["end"])) / (union or 1)


def as_labelled(table: Path) -> Meeting:
    """Return a meeting whose items and remarks lie exactly where its labels put them."""
    meeting, labels = read(table), labels_of(table)
    by_segment = Talk(
        replace(meeting, turns=tuple(Turn(each.text, each.start, each.end) for each in meeting.segments))
    )
    spans = [
        (by_segment.word_at(each["start"]), by_segment.word_at(each["end"])) for each in labels["remarks"]
    ]
    edges = sorted({0, len(by_segment), *(edge for span in spans for edge in span)})
    turns = tuple(_turn(by_segment, range(*edge)) for edge in pairwise(edges))
    remarks = tuple(
        Remark(
            meeting.name, label["kind"], label["start"], label["end"], None, None, 1.0,
            by_segment.quote(range(first, stop)), tuple(range(edges.index(first), edges.index(stop))),
        )
        for label, (first, stop) in zip(labels["remarks"], spans, strict=True)
        if first < stop
    )  # fmt: skip
    types = {
        by_segment.word_at(label["start"]) if at else 0: label["type"]
        for at, label in enumerate(labels["items"])
    }
    items = tuple(
        Item(range(first, stop), by_segment.time_of(first), by_segment.time_of(stop), types[first])
        for first, stop in pairwise(sorted({*types, len(by_segment)}))
    )
    return replace(meeting, turns=turns, remarks=remarks, items=items)


def _turn(talk: Talk, words: range) -> Turn:
    clock, offset, starts = [], 0, set(talk.turn_starts)
    for at in words:
        if at in starts:
            clock.append((offset, talk.time_of(at)))
        offset += len(talk.words[at]) + 1
    return Turn(talk.quote(words), talk.time_of(words.start), talk.time_of(words.stop), clock=tuple(clock))


def corrected(meeting: Meeting, labels: dict, *, titles: bool = True) -> Meeting:
    """Return a recapped meeting as an editor who knew the labels would have checked it.

    Its items and remarks stay where they were found, so the judges learn how far to trust those too.
    """
    matters = [
        at if label["resumes"] is None else label["resumes"] for at, label in enumerate(labels["items"])
    ]
    first_parts: dict[int, int] = {}
    items = []
    for at, item in enumerate(meeting.items):
        share, matter = max(
            (shared(item, label), matter) for label, matter in zip(labels["items"], matters, strict=True)
        )
        first = first_parts.setdefault(matter, at) if share >= SAME_ITEM else at
        items.append(
            replace(_corrected_item(item, labels["items"], titles), resumes=None if first == at else first)
        )
    remarks = []
    for remark in meeting.remarks:
        label = next((each for each in labels["remarks"] if shared(remark, each) >= SAME_REMARK), None)
        if label and label["sure"]:
            item = None if label["item"] is None else first_parts.get(matters[label["item"]])
            remark = replace(remark, item=item, stance=label["stance"], checked=frozenset({"item", "stance"}))
        remarks.append(remark)
    return replace(meeting, items=tuple(items), remarks=tuple(remarks))


def _corrected_item(item: Item, labels: list[dict], titles: bool) -> Item:
    same = sorted(
        (label for label in labels if shared(item, label) >= SAME_ITEM),
        key=lambda label: -shared(item, label),
    )
    inside = [
        label
        for label in same
        if label["decided"] is not None and item.start <= label["decided"] <= item.end + 5
    ]
    result = {"outcome": "none", "decided": None, "yes": None, "no": None}
    result |= {field: inside[0][field] for field in result if inside}
    if not inside and any(label["outcome"] == "unclear" for label in same):
        result["outcome"] = "unclear"
    checked = {"outcome", "count"}
    if titles and same and abs(same[0]["start"] - item.start) <= SAME_START:
        result["title"] = same[0]["title"]
        checked.add("title")
    return replace(item, **result, checked=frozenset(checked))
