"""The remarks that topics and gists are learnt from: the corpus', and the PublicSpeak paper's comments."""

import csv
import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from townvoice.cache import kept_in
from townvoice.meeting import Meeting
from townvoice.topics import Record
from townvoice.topics.evidence import Reading
from training.folds import KeptScores, fold_of
from training.meetings import paper_folder
from training.recap_labels import as_labelled, labels_of

COMMENTS = "full-comment-data-with-topics.csv"
FOLDED = {"Sports and Recreation": "Parks and Recreation"}


@dataclass(frozen=True, eq=False)
class Lesson:
    """One meeting's remarks, and the labelled topics of each, the main one first. A doubtful one has none."""

    meeting: str
    place: str
    reading: Reading
    topics: list[list[str]]

    @property
    def fold(self) -> int:
        return fold_of(self.meeting)


def corpus_meetings(data: Path) -> Iterator[tuple[Meeting, list[dict]]]:
    """Yield each meeting with its remarks and items as labelled, and the labels of those remarks."""
    for table in sorted((data / "corpus").glob("*.csv")):
        meeting, labels = as_labelled(table), labels_of(table)
        by_time = {(label["start"], label["end"]): label for label in labels["remarks"]}
        own = [by_time[remark.start, remark.end] for remark in meeting.remarks]
        pairs = zip(meeting.remarks, own, strict=True)
        remarks = tuple(replace(remark, item=label["item"]) for remark, label in pairs)
        # Only the titles are needed, at the positions that the labels give.
        items = tuple(replace(meeting.items[0], title=item["title"]) for item in labels["items"])
        if remarks:
            yield replace(meeting, remarks=remarks, items=items), own


def corpus_lessons(data: Path) -> list[Lesson]:
    lessons = []
    for meeting, labels in corpus_meetings(data):
        with kept_in(KeptScores()):
            reading = Reading.of(
                [remark.text for remark in meeting.remarks], meeting.titles_for(meeting.remarks)
            )
        topics = [label["topics"] if label["sure"] else [] for label in labels]
        lessons.append(Lesson(meeting.name, meeting.name.split("_")[0], reading, topics))
    return lessons


def paper_lessons(comments: Sequence[Record]) -> list[Lesson]:
    lessons = []
    for rows in meetings_in(comments):
        own = [comments[row] for row in rows]
        with kept_in(KeptScores()):
            reading = Reading.of([comment.text for comment in own])
        lessons.append(Lesson(own[0].meeting, own[0].town, reading, [[comment.topic] for comment in own]))
    return lessons


def read_comments(data: Path, *, test: bool = False) -> list[Record]:
    """Return the paper's training and validation rows, or else its test rows, meeting by meeting."""
    with (paper_folder(data) / COMMENTS).open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if (row["dataset_portion"] == "Inferred") == test]
    return [
        Record(
            town=row["city_name"],
            date=datetime.date.fromisoformat(row["date"]),
            meeting=row["name"],
            topic=FOLDED.get(row["topic"], row["topic"]),
            text=row["text"],
        )
        for row in sorted(rows, key=lambda row: (row["name"], float(row["start"])))
    ]


def meetings_in(comments: Sequence[Record]) -> list[list[int]]:
    """Return the positions of each meeting's comments."""
    return [list(rows) for _, rows in groupby(range(len(comments)), key=lambda row: comments[row].meeting)]
