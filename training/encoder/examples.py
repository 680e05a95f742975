"""A meeting's words with the right answers to the encoder's questions, and how labels become answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.meeting import ITEM_TYPES, Meeting
from townvoice.sentences import ends_sentence

UNKNOWN = -1
EDGE, ANNOUNCEMENT, CALL, LONGEST_GAP = 3, 8, 20, 120  # words
OUTCOMES, SIDES = ("approved", "denied", "postponed"), ("for", "against", "mixed")
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


@dataclass(frozen=True)
class Example:
    meeting: Meeting
    words: list[str]
    answers: np.ndarray  # a row for each word and a column for each question: 1, 0 or UNKNOWN

    def __getitem__(self, column: str) -> np.ndarray:
        return self.answers[:, POSITIONS[column]]


def bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def blank_example(meeting: Meeting) -> Example:
    """Fill in what the transcript itself shows: its sentences and its changes of speaker."""
    words = [word for segment in meeting.segments for word in segment.text.split()]
    example = Example(meeting, words, np.full((len(words), len(COLUMNS)), UNKNOWN, dtype=np.int8))
    ends = np.array([ends_sentence(word) for word in words])
    punctuated = np.convolve(ends, np.ones(81))[40:-40] > 1
    example["sentence_start"][punctuated] = np.roll(ends, 1)[punctuated]
    firsts = np.cumsum([0] + [len(segment.text.split()) for segment in meeting.segments])
    changes = [
        first
        for first, last, now in zip(firsts[1:-1], meeting.segments, meeting.segments[1:], strict=False)
        if (now.marked or now.speaker != last.speaker) and first < len(words)
    ]
    if len(words) / 400 < len(changes) < len(words) / 12:
        example["speaker_change"][:] = 0
        example["speaker_change"][changes] = 1
    return example


def mark_remarks(example: Example, remarks: list[tuple[int, int, str, bool]]) -> None:
    """Each remark is its first word, the word after it, its kind and whether the label is sure."""
    columns = ("public", "hearing", "remark_start", "remark_end", "call", "period")
    for column in columns:
        example[column][:] = 0
    last_end = -LONGEST_GAP
    for first, end, kind, _ in sorted(remarks):
        example["public"][first:end] = 1
        example["hearing"][first:end] = kind == "hearing"
        example["remark_start"][first : first + EDGE] = example["remark_end"][end : end + EDGE] = 1
        example["call"][max(first - CALL, last_end, 0) : first] = 1
        example["period"][max(last_end if first - last_end < LONGEST_GAP else first - CALL, 0) : end] = 1
        example["speaker_change"][first : first + 1] = example["speaker_change"][end : end + 1] = 1
        last_end = end
    mark_interruptions(example, [(first, end) for first, end, *_ in remarks])
    for first, end, _, sure in remarks:
        for column in () if sure else columns:
            example[column][max(first - CALL * (column in ("call", "period")), 0) : end + EDGE] = UNKNOWN


def mark_interruptions(example: Example, remarks: list[tuple[int, int]]) -> None:
    """In a file with speakers, an interruption is a voice inside a remark that is mostly heard outside."""
    segments = example.meeting.segments
    labels = np.unique([segment.speaker or "" for segment in segments], return_inverse=True)[1]
    speaker = np.repeat(labels, [len(segment.text.split()) for segment in segments])
    official = np.bincount(speaker, example["public"] == 0) > np.bincount(speaker) / 2
    for first, end in remarks if labels.max() > 2 else ():
        if end > first and official[speaker[first:end]].mean() < 0.6:
            example["interruption"][first:end] = official[speaker[first:end]]


def mark_speech(example: Example, remark: range, points: Sequence[range], side: str | None) -> None:
    """Mark the passages that make a remark's point, and its side. With no side, it is about no item."""
    words = slice(remark.start, remark.stop)
    example["point"][words] = 0
    for point in points:
        example["point"][point.start : point.stop] = 1
    example["on_item"][words] = side is not None
    for each in SIDES if side else ():
        example[each][words] = side == each


def mark_name(example: Example, name: slice, remark_start: int) -> None:
    """Only the best mention is labelled, but the call and the introduction often both give the name."""
    example["name"][name] = 1
    spelt = {bare(word) for word in example.words[name]}
    for at in range(max(remark_start - 40, 0), min(remark_start + 40, len(example.words))):
        word = bare(example.words[at])
        if word in spelt and len(word) > 2:
            example["name"][at] = 1
        elif example["name"][at] == 0 and len(word) > 3 and any(word[:3] == own[:3] for own in spelt):
            example["name"][at] = UNKNOWN


@dataclass(frozen=True)
class LabelledItem:
    words: range
    type: str
    outcome: str
    decided: int | None  # the word at which its result is announced
    title: str | None = None
    number: str | None = None


def mark_items(example: Example, items: Sequence[LabelledItem]) -> None:
    """Mark each item's start, type and result, and its number if the labels have titles."""
    for column in ("item_start", "decided", "hearing_item", *ITEM_TYPES):
        example[column][:] = 0
    if any(item.title for item in items):
        example["item_number"][:] = 0
    for position, item in enumerate(items):
        first, end = item.words.start, item.words.stop
        example["item_start"][first : first + ANNOUNCEMENT] = 1 if position else UNKNOWN
        example[item.type][first:end] = 1
        titled = item.type == "business" and "hearing" in (item.title or "").lower()
        example["hearing_item"][first:end] = titled or (example["hearing"][first:end] == 1).any()
        if item.number:
            mark_number(example, bare(item.number), first, min(first + 80, end))
        if (at := item.decided) is not None:
            example["decided"][max(at - 12, 0) : at] = UNKNOWN
            example["decided"][at : min(at + ANNOUNCEMENT, max(end, at + 2))] = 1
            around = slice(max(at - 80, first), max(min(at + 25, end), at + 2))
            for outcome in OUTCOMES if item.outcome in OUTCOMES else ():
                example[outcome][around] = item.outcome == outcome


def mark_titles(example: Example, titles: Sequence[tuple[range, range | None]]) -> None:
    """Each title is the words that its labeller read and, if some of them name the item, those."""
    for read, title in titles:
        example["title"][read.start : read.stop] = [at in (title or ()) for at in read]


def mark_number(example: Example, number: str, first: int, end: int) -> None:
    digits = {word: str(value) for value, word in enumerate(NUMBER_WORDS)}
    said = [digits.get(bare(word), bare(word)) for word in example.words[first:end]]
    for at in range(len(said)):
        for size in (1, 2, 3, 4):
            if said[at] and "".join(said[at : at + size]) == number:
                example["item_number"][first + at : first + at + size] = 1
                return
    example["item_number"][first:end] = UNKNOWN
