"""Reads each kind of labelled meeting as an example for the encoder."""

import csv
import json
import re
from pathlib import Path

import numpy as np

from townvoice import readers
from townvoice.meeting import ITEM_TYPES, Meeting
from townvoice.remarks.labelled import LABELS_SUFFIX, Labelled, word_times
from townvoice.remarks.truth import Truth
from townvoice.remarks.words import WORD
from training.encoder.examples import (
    OUTCOMES,
    SIDES,
    Example,
    LabelledItem,
    bare,
    blank_example,
    mark_items,
    mark_name,
    mark_remarks,
    mark_speech,
    mark_titles,
)
from training.own_labels import Detail, own_details
from training.recap_titles import title_spans

PAUSE = re.compile(r"\[\d+ SECOND PAUSE\]")  # reading drops these, but the labels count their characters
REMARK_LABELS = (*SIDES, "no side", "no item")  # those of our own details that cover a whole remark


class Clock:
    """Finds the word that begins nearest to a labelled time."""

    def __init__(self, meeting: Meeting) -> None:
        sizes = np.array([len(segment.text.split()) for segment in meeting.segments])
        self.times = np.maximum.accumulate(word_times(meeting.segments, sizes))
        self.middles = (self.times + np.append(self.times[1:], self.times[-1] + 0.4)) / 2
        self.middles = np.minimum(self.middles, self.times + 0.25)

    def word_at(self, seconds: float) -> int:
        return int(np.searchsorted(self.middles, seconds))


def from_remarks(labelled: Labelled) -> Example:
    """For a meeting that comes with only its remarks labelled. We have added details to some."""
    example = blank_example(labelled.meeting)
    truth = Truth.of_words(labelled)
    sizes = np.array([len(WORD.findall(word)) for word in example.words])
    at = np.minimum(np.cumsum(sizes) - sizes, len(truth.remark) - 1)
    remarks = []
    for number in np.unique(truth.remark[truth.remark >= 0]):
        own = np.flatnonzero(truth.remark[at] == number)
        if len(own):
            kind = "hearing" if truth.kind[at[own[0]]] == 2 else "comment"
            remarks.append((own[0], own[-1] + 1, kind, bool(truth.sure[at[own[0]]]) and len(own) >= 15))
    mark_remarks(example, remarks)
    if details := own_details(labelled.meeting.name, example.words):
        mark_details(example, details)
    return example


def mark_details(example: Example, details: list[Detail]) -> None:
    """Mark our own labels of items, results, addresses, and each speaker's name, point and side."""

    def within(whole: Detail, *labels: str) -> list[Detail]:
        return [each for each in details if each.label in labels and each.words.start in whole.words]

    items = []
    for item in (each for each in details if each.label in ITEM_TYPES):
        result = next(iter(within(item, *OUTCOMES, "unclear")), None)
        outcome, decided = (result.label, result.words.start) if result else ("none", None)
        items.append(LabelledItem(item.words, item.label, outcome, decided))
    mark_items(example, items)
    for column in ("name", "private", "discussed"):
        example[column][:] = 0
    for each in details:
        words = slice(each.words.start, each.words.stop)
        if each.label in ("private", "discussed"):
            example[each.label][words] = 1
        elif each.label == "name":
            mark_name(example, words, words.start)
        elif each.label in REMARK_LABELS:
            points = [point.words for point in within(each, "point")]
            mark_speech(example, each.words, points, None if each.label == "no item" else each.label)


def from_corpus(path: Path) -> Example:
    """For a table with the corpus' full labels beside it."""
    labels = json.loads(path.with_name(path.name + LABELS_SUFFIX).read_bytes())
    example = blank_example(meeting := readers.read(path))
    clock = Clock(meeting)
    spans = [(clock.word_at(each["start"]), clock.word_at(each["end"])) for each in labels["remarks"]]
    mark_remarks(
        example,
        [(*span, each["kind"], each["sure"]) for span, each in zip(spans, labels["remarks"], strict=True)],
    )
    mark_items(example, [labelled_item(item, clock) for item in labels["items"]])
    mark_titles(example, title_spans(path.stem))
    for column in ("name", "private", "discussed"):
        example[column][:] = 0
    with path.open(encoding="utf-8", newline="") as lines:
        rows = list(csv.DictReader(lines))
    for column in ("private", "discussed"):
        for place in labels[column]:
            example[column][quoted_words(example, rows, place, clock)] = 1
    for (first, end), remark in zip(spans, labels["remarks"], strict=True):
        if remark["name"]:
            mark_name(example, quoted_words(example, rows, remark["name"], clock), first)
        if remark["sure"]:
            points = [range(clock.word_at(start), clock.word_at(stop)) for start, stop in remark["point"]]
            mark_speech(
                example, range(first, end), points, None if remark["item"] is None else remark["stance"]
            )
    return example


def labelled_item(item: dict, clock: Clock) -> LabelledItem:
    words = range(clock.word_at(item["start"]), clock.word_at(item["end"]))
    decided = None if item["decided"] is None else clock.word_at(item["decided"])
    return LabelledItem(words, item["type"], item["outcome"], decided, item["title"], item["number"])


def quoted_words(example: Example, rows: list[dict[str, str]], place: list[int], clock: Clock) -> slice:
    """Find the words at a labelled place. Reading cleans the text, so look near their row's time."""
    row, first, last = place
    text = " ".join(each["text"] for each in rows[row : row + 3])
    first = text.rfind(" ", 0, first + 1) + 1
    wanted = [bare(word) for word in PAUSE.sub("", text[first:last]).split()]
    guess = clock.word_at(float(rows[row]["start"])) + len(PAUSE.sub("", text[:first]).split())
    for at in sorted(range(max(guess - 60, 0), guess + 60), key=lambda at: abs(at - guess)):
        found = [bare(word) for word in example.words[at : at + len(wanted)]]
        if len(found) == len(wanted) and all(map(str.startswith, found, wanted)):
            return slice(at, at + len(wanted))
    return slice(guess, guess + len(wanted))
