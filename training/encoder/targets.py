"""A labelled meeting as the right answers to the encoder's questions, word by word."""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from townvoice import readers
from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.meeting import ITEM_TYPES, Meeting
from townvoice.remarks.labelled import LABELS_SUFFIX, Labelled, word_times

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


class Clock:
    """Finds the word that begins nearest to a labelled time."""

    def __init__(self, meeting: Meeting) -> None:
        sizes = np.array([len(segment.text.split()) for segment in meeting.segments])
        self.times = np.maximum.accumulate(word_times(meeting.segments, sizes))
        self.middles = (self.times + np.append(self.times[1:], self.times[-1] + 0.4)) / 2
        self.middles = np.minimum(self.middles, self.times + 0.25)

    def word_at(self, seconds: float) -> int:
        return int(np.searchsorted(self.middles, seconds))


def blank_example(meeting: Meeting) -> Example:
    """Fill in what the transcript itself shows: its sentences and its changes of speaker."""
    words = [word for segment in meeting.segments for word in segment.text.split()]
    example = Example(meeting, words, np.full((len(words), len(COLUMNS)), UNKNOWN, dtype=np.int8))
    ends = np.array(
        [word[-1] in ".?!" and bare(word) not in ("mr", "mrs", "ms", "dr", "st") for word in words]
    )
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


def from_remarks(labelled: Labelled) -> Example:
    """For a meeting in which only the remarks are labelled."""
    from townvoice.remarks.truth import Truth
    from townvoice.remarks.words import WORD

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
    return example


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
    mark_items(example, labels["items"], clock)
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
            example["point"][first:end] = 0
            for start, stop in remark["point"]:
                example["point"][clock.word_at(start) : clock.word_at(stop)] = 1
            example["on_item"][first:end] = remark["item"] is not None
            for side in SIDES if remark["item"] is not None else ():
                example[side][first:end] = remark["stance"] == side
    return example


def quoted_words(example: Example, rows: list[dict[str, str]], place: list[int], clock: Clock) -> slice:
    """Find the words at a labelled place. Reading cleans the text, so look near their row's time."""
    row, first, last = place
    text = " ".join(each["text"] for each in rows[row : row + 3])
    first = text.rfind(" ", 0, first + 1) + 1
    wanted = [bare(word) for word in text[first:last].split()]
    guess = clock.word_at(float(rows[row]["start"])) + len(text[:first].split())
    for at in sorted(range(max(guess - 60, 0), guess + 60), key=lambda at: abs(at - guess)):
        found = [bare(word) for word in example.words[at : at + len(wanted)]]
        if len(found) == len(wanted) and all(map(str.startswith, found, wanted)):
            return slice(at, at + len(wanted))
    return slice(guess, guess + len(wanted))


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


def mark_items(example: Example, items: list[dict], clock: Clock) -> None:
    for column in ("item_start", "item_number", "decided", "hearing_item", *ITEM_TYPES):
        example[column][:] = 0
    for position, item in enumerate(items):
        first, end = clock.word_at(item["start"]), clock.word_at(item["end"])
        example["item_start"][first : first + ANNOUNCEMENT] = 1 if position else UNKNOWN
        example[item["type"]][first:end] = 1
        titled = item["type"] == "business" and "hearing" in item["title"].lower()
        example["hearing_item"][first:end] = titled or (example["hearing"][first:end] == 1).any()
        if item["number"]:
            mark_number(example, bare(item["number"]), first, min(first + 80, end))
        if item["decided"] is not None:
            at = clock.word_at(item["decided"])
            example["decided"][max(at - 12, 0) : at] = UNKNOWN
            example["decided"][at : min(at + ANNOUNCEMENT, max(end, at + 2))] = 1
            for outcome in OUTCOMES if item["outcome"] in OUTCOMES else ():
                example[outcome][max(at - 80, first) : max(min(at + 25, end), at + 2)] = (
                    item["outcome"] == outcome
                )


def mark_number(example: Example, number: str, first: int, end: int) -> None:
    digits = {word: str(value) for value, word in enumerate(NUMBER_WORDS)}
    said = [digits.get(bare(word), bare(word)) for word in example.words[first:end]]
    for at in range(len(said)):
        for size in (1, 2, 3, 4):
            if said[at] and "".join(said[at : at + size]) == number:
                example["item_number"][first + at : first + at + size] = 1
                return
    example["item_number"][first:end] = UNKNOWN
