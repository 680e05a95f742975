"""Our own model-labelled data, for training only. It holds word offsets and none of the words.

`model_labels.csv` has the remarks of five transcripts that come with no labels. A language model corrected
the spans that an earlier model of ours proposed, so they are no test of it. `model_details.csv` adds items,
results, names, addresses, points and sides to 31 meetings, by the corpus' definitions.
"""

import csv
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from townvoice import readers
from townvoice.meeting import KINDS
from townvoice.remarks.labelled import Labelled, Span
from townvoice.remarks.words import split_words

LABELS = Path(__file__).with_name("model_labels.csv")
DETAILS = Path(__file__).with_name("model_details.csv")
DRIFT = 300  # words by which a change to the readers may move an offset


def anchor(words: Sequence[str], at: int) -> str:
    """Too short to give the words away, and long enough to find them again close by."""
    return hashlib.sha256(" ".join(words[at : at + 8]).encode()).hexdigest()[:5]


def drift_of(words: Sequence[str], row: dict[str, str]) -> int | None:
    """Return by how many words a label has moved since it was made, or None if its words are gone."""
    moves = sorted(range(-DRIFT, DRIFT), key=abs)
    return next((by for by in moves if anchor(words, int(row["first_word"]) + by) == row["anchor"]), None)


@dataclass(frozen=True)
class Detail:
    label: str
    words: range


def own_details(meeting_name: str, words: Sequence[str]) -> list[Detail]:
    """Return what we have labelled in a meeting beside its remarks, given its words split at white space."""
    return [
        Detail(row["label"], range(int(row["first_word"]) + by, int(row["end_word"]) + by))
        for row in csv.DictReader(DETAILS.read_text(encoding="utf-8").splitlines())
        if row["meeting"] == meeting_name and (by := drift_of(words, row)) is not None
    ]


def own_labelled(data: Path) -> list[Labelled]:
    meetings = []
    rows = csv.DictReader(LABELS.read_text(encoding="utf-8").splitlines())
    for (file, place), own in groupby(rows, lambda row: (row["file"], row["place"])):
        if not (path := data / "formats" / file).is_file():
            continue
        meeting = readers.read(path)
        segments = tuple(replace(segment, start=None, end=None) for segment in meeting.segments)
        words = [word for segment in segments for word in split_words(segment.text)]
        spans = []
        for row in own:
            first, end = int(row["first_word"]), int(row["end_word"])
            by = drift_of(words, row)
            sure = row["sure"] == "1" and by is not None
            spans.append(Span(first + (by or 0), end + (by or 0), KINDS[KINDS.index(row["kind"])], sure))
        meetings.append(Labelled(replace(meeting, segments=segments), place, spans=tuple(spans)))
    return meetings
