"""A corpus' labels, and meetings whose items and remarks lie exactly where those put them."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from townvoice.agenda.talk import Talk
from townvoice.meeting import Item, Meeting, Remark, Turn
from townvoice.readers import read


def labels_of(table: Path) -> dict:
    return json.loads(table.with_name(table.name + ".labels.json").read_text(encoding="utf-8"))


def untitled(labels: dict) -> dict:
    """Return the labels without their titles, which are paraphrases: `recap_titles` has better ones."""
    return labels | {"items": [label | {"title": ""} for label in labels["items"]]}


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
