"""Labelled names and addresses, as positions among each meeting's words."""

import csv
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from townvoice import readers
from townvoice.meeting import Meeting
from townvoice.names.transcript import Transcript
from training import fictional, meetings
from training.encoder.examples import blank_example
from training.encoder.targets import PAUSE, REMARK_LABELS, Clock, quoted_words
from training.folds import fold_of, held_out
from training.own_labels import own_details


@dataclass(frozen=True)
class MarkedRemark:
    words: range
    name: range | None  # where its speaker's name is best given
    sure: bool
    points: tuple[range, ...] = ()  # given only for our own labels


@dataclass(frozen=True)
class Marked:
    name: str
    transcript: Transcript
    remarks: list[MarkedRemark]
    private: list[range]
    discussed: list[range]

    @property
    def place(self) -> str:
        return self.name.split("_")[0]

    def said(self, words: range | None) -> str:
        return " ".join(self.transcript.written[at] for at in words or ())


def held_out_transcript(name: str, text: str) -> Transcript:
    """Return the text with the scores of an encoder that never saw this meeting's place."""
    transcript = Transcript([text])
    with held_out(fold_of(name)):
        assert len(transcript.scores["name"]) == len(transcript.words)
    return transcript


def read_marked(path: Path) -> tuple[Meeting, Marked]:
    """Read a table in the corpus' format, and the labels beside it."""
    labels = json.loads(path.with_name(f"{path.name}.labels.json").read_bytes())
    with path.open(encoding="utf-8", newline="") as lines:
        rows = [
            row | {"text": PAUSE.sub(lambda note: " " * len(note[0]), row["text"])}
            for row in csv.DictReader(lines)
        ]
    meeting = readers.read(path)
    example, clock = blank_example(meeting), Clock(meeting)

    def words_at(place: list[int]) -> range:
        return range(len(example.words))[quoted_words(example, rows, place, clock)]

    remarks = [
        MarkedRemark(
            range(clock.word_at(remark["start"]), clock.word_at(remark["end"])),
            words_at(remark["name"]) if remark["name"] else None,
            remark["sure"],
        )
        for remark in labels["remarks"]
    ]
    return meeting, Marked(
        path.stem,
        held_out_transcript(path.stem, " ".join(example.words)),
        [remark for remark in remarks if remark.words],
        list(map(words_at, labels["private"])),
        list(map(words_at, labels["discussed"])),
    )


def own_meetings(data: Path) -> list[tuple[Meeting, Marked]]:
    """Return the real meetings outside the corpus whose names, addresses and points we have labelled."""
    found = []
    for meeting in (each.meeting for each in meetings.trainable(data) if each.ordered):
        words = [word for segment in meeting.segments for word in segment.text.split()]
        labelled = defaultdict(list)
        for detail in own_details(meeting.name, words):
            labelled["remark" if detail.label in REMARK_LABELS else detail.label].append(detail.words)
        if labelled:
            transcript = held_out_transcript(meeting.name, " ".join(words))
            remarks = list(_own_remarks(labelled))
            found.append(
                (
                    meeting,
                    Marked(meeting.name, transcript, remarks, labelled["private"], labelled["discussed"]),
                )
            )
    return found


def _own_remarks(labelled: Mapping[str, list[range]]) -> Iterator[MarkedRemark]:
    """A name belongs to the remark that starts nearest to it."""
    remarks = labelled["remark"]
    names = {min(remarks, key=lambda own: abs(own.start - name.start)): name for name in labelled["name"]}
    for own in remarks:
        points = tuple(point for point in labelled["point"] if point.start in own)
        yield MarkedRemark(own, names.get(own), sure=True, points=points)


def training_meetings(data: Path) -> list[Marked]:
    """Return the corpus, the fictional meetings and the others that we have labelled."""
    with tempfile.TemporaryDirectory() as scratch:
        fictional.convert(fictional.SCRIPTS, Path(scratch))
        folders = (data / "corpus", Path(scratch))
        read = [read_marked(path) for folder in folders for path in sorted(folder.glob("*.csv"))]
    return [marked for _, marked in read + own_meetings(data)]
