"""Which remarks a draft would hide, tried on real transcripts whose words are spoilt at random."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from townvoice.meeting import Meeting
from townvoice.remarks import find_remarks, public_periods, read_labelled
from townvoice.spans import clip, length, merge
from training.folds import fold_of, held_out
from training.meetings import paper_training

SWAPPED, DROPPED = 0.25, 0.06  # shares of the words; together, about Whisper tiny's errors in a noisy room
MOST_WORDS = 25_000
CORPUS_BYTES = range(30_000, 150_000)


def print_hidden_remarks(data: Path) -> None:
    """Count the remarks of each true transcript that the first look at its draft passes over."""
    counts: Counter[str] = Counter()
    for meeting in _meetings(data):
        if sum(len(segment.text.split()) for segment in meeting.segments) > MOST_WORDS:
            continue
        with held_out(fold_of(meeting.name)):
            remarks = [(remark.start, remark.end) for remark in find_remarks(meeting).remarks]
            periods = public_periods(misheard(meeting))
        speech = merge((segment.start, segment.end) for segment in meeting.segments)
        counts.update(
            meetings=1,
            remarks=len(remarks),
            hidden=sum(length(clip(periods, remark)) < length([remark]) / 2 for remark in remarks),
            speech=length(speech),
            public=sum(length(clip(speech, remark)) for remark in remarks),
            again=sum(length(clip(speech, period)) for period in periods),
        )
    print(
        f"{counts['meetings']} meetings: {counts['hidden']} of {counts['remarks']} remarks are mostly "
        f"left out. Remarks are {counts['public'] / counts['speech']:.0%} of the speech, and the periods "
        f"{counts['again'] / counts['speech']:.0%}."
    )


def misheard(meeting: Meeting) -> Meeting:
    """Return the meeting with some words dropped, and some swapped for others of its own."""
    chance = random.Random(1)
    words = [word for segment in meeting.segments for word in segment.text.split()]

    def spoil(text: str) -> str:
        kept = (word for word in text.split() if chance.random() > DROPPED)
        return " ".join(word if chance.random() > SWAPPED else chance.choice(words) for word in kept) or "uh"

    return replace(meeting, segments=tuple(replace(each, text=spoil(each.text)) for each in meeting.segments))


def _meetings(data: Path) -> Iterator[Meeting]:
    """Yield half of the paper's training meetings, which have speakers, and one of each corpus place."""
    yield from [labelled.meeting for labelled in paper_training(data) if labelled.ordered][1::2]
    files = [path for path in sorted(data.glob("corpus/*.csv")) if path.stat().st_size in CORPUS_BYTES]
    for path in {path.name.split("_")[0]: path for path in files}.values():
        yield read_labelled(path)[0].meeting
