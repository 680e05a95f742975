"""Input to analysed meeting: the unit of work, here or on a cluster."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from townvoice import readers, remarks, speech
from townvoice.meeting import Meeting, Remark

if TYPE_CHECKING:
    from townvoice.agenda import Agenda, RecapModel
    from townvoice.salience import Salience
    from townvoice.topics import Taxonomy


@dataclass(frozen=True)
class Analysis:
    meeting: Meeting
    salience: Salience


def load(
    path: Path,
    options: speech.Options | None = None,
    *,
    progress: speech.Progress | None = None,
    public_by: remarks.Model | None = None,
) -> list[Meeting]:
    """The meetings in a transcript, or the one in a recording.

    With `public_by`, only what that model takes for the public's periods gets the accurate speech model.
    """
    if not speech.is_recording(path):
        return readers.read_all(path)
    if public_by is None:
        return [speech.transcribe(path, options, progress=progress)]
    return [
        speech.transcribe_public(
            path, lambda draft: remarks.public_periods(draft, model=public_by), options, progress=progress
        )
    ]


def with_topics(meeting: Meeting, taxonomy: Taxonomy | None = None, llm: str | None = None) -> Meeting:
    from townvoice import topics

    return replace(meeting, remarks=tuple(topics.assign_topics(meeting.remarks, taxonomy=taxonomy, llm=llm)))


def extract(
    meeting: Meeting,
    *,
    topics: bool = False,
    model: remarks.Model | None = None,
    taxonomy: Taxonomy | None = None,
    llm: str | None = None,
) -> list[Remark]:
    """The public's remarks, in order. Giving a `taxonomy` implies `topics`."""
    meeting = remarks.find_remarks(meeting, model=model, llm=llm)
    return list((with_topics(meeting, taxonomy, llm) if topics or taxonomy else meeting).remarks)


def recap(
    meeting: Meeting,
    *,
    agenda: Agenda | None = None,
    model: remarks.Model | None = None,
    recap_model: RecapModel | None = None,
    taxonomy: Taxonomy | None = None,
    llm: str | None = None,
) -> Meeting:
    """Return the meeting with its items and their decisions, and its remarks with their topics and sides."""
    from townvoice.agenda import recap_meeting

    meeting = with_topics(remarks.find_remarks(meeting, model=model, llm=llm), taxonomy, llm)
    return recap_meeting(meeting, agenda=agenda, model=recap_model, llm=llm)


def analyze(
    meeting: Meeting,
    *,
    model: remarks.Model | None = None,
    pins: Sequence[remarks.Pin] = (),
    taxonomy: Taxonomy | None = None,
) -> Analysis:
    """Turns, remarks, names, topics and salience. Japanese gets turns and salience alone."""
    from townvoice import salience

    if meeting.language == "ja":
        meeting = meeting if meeting.turns else remarks.make_turns(meeting)
    else:
        meeting = with_topics(remarks.find_remarks(meeting, model=model, pins=pins), taxonomy)
    return Analysis(meeting, salience.measure(meeting))
