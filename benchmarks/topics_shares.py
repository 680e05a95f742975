"""The paper's Figure 1 check: do extracted comments give the same shares as labelled ones?

python -m benchmarks.topics_shares ../shared/data [FIGURE.png]
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.stopwatch import timed
from townvoice import readers, remarks, topics
from townvoice.meeting import Meeting, Remark
from townvoice.remarks.labelled import labelled_kind
from training.meetings import paper_folder


def labelled_comments(meeting: Meeting) -> Iterator[Remark]:
    public = (segment for segment in meeting.segments if labelled_kind(segment.labels) == "comment")
    for speaker, run in groupby(public, key=lambda segment: segment.speaker):
        text = " ".join(segment.text for segment in run)
        yield Remark(meeting.name, "comment", None, None, speaker, None, 1, text, ())


def records_of(town: str, found: Sequence[Remark]) -> list[topics.Record]:
    comments = [remark for remark in found if remark.kind == "comment"]
    return [
        topics.Record(town, None, each.meeting, choice.topics[0], each.name, each.speaker)
        for each, choice in zip(comments, topics.choose_topics([each.text for each in comments]), strict=True)
    ]


def distribution(records: Sequence[topics.Record]) -> np.ndarray:
    found = {share.topic: share.share for share in topics.shares(records, "all")}
    return np.array([found.get(name, 0) for name in topics.load_taxonomy().names])


def main() -> None:
    labelled, extracted = [], []
    for path in sorted((paper_folder(Path(sys.argv[1])) / "raw_test_data_examples").glob("*.csv")):
        town = path.stem.split("_")[1]
        for meeting in readers.read_all(path, labels=True):
            labelled += records_of(town, list(labelled_comments(meeting)))
        for meeting in readers.read_all(path):
            extracted += records_of(town, remarks.find_remarks(meeting).remarks)

    for town in [*sorted({record.town for record in labelled}), "all"]:
        both = [[each for each in records if town in (each.town, "all")] for records in (labelled, extracted)]
        true, found = map(distribution, both)
        gaps = np.abs(true - found)
        print(
            f"{town}: {len(both[0])} labelled, {len(both[1])} extracted; "
            f"r = {np.corrcoef(true, found)[0, 1]:.3f}; "
            f"total variation {gaps.sum() / 2:.3f}; largest gap {gaps.max():.3f}"
        )
    if len(sys.argv) > 2:
        sides = [replace(each, town=f"{each.town}, labelled") for each in labelled]
        sides += [replace(each, town=f"{each.town}, extracted") for each in extracted]
        figure = Path(sys.argv[2])
        figure.write_bytes(topics.share_chart(topics.shares(sides), format=figure.suffix[1:]))


if __name__ == "__main__":
    print(timed(main))
