"""Meetings with the right answers, for training and scoring."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.meeting import KINDS, Kind, Meeting, Segment, Turn
from townvoice.remarks.arrays import Floats, Integers
from townvoice.remarks.words import WORD

LABELS_SUFFIX = ".labels.json"
YES, NO = {"1", "1.0", "true", "yes", "y", "x"}, {"", "0", "0.0", "false", "no", "n"}


@dataclass(frozen=True)
class Span:
    """In seconds or, for a meeting with no clock, in words."""

    start: float
    end: float
    kind: Kind
    sure: bool = True


@dataclass(frozen=True)
class Labelled:
    """Labels are either `utterances`, which hold the same words as the segments, or timed `spans`."""

    meeting: Meeting
    place: str
    utterances: tuple[Turn, ...] = ()
    spans: tuple[Span, ...] = ()
    ordered: bool = True  # false where only the set of each utterance's words is known
    remarks: tuple[tuple[int, ...], ...] = ()  # each one's utterances, where the labels say
    genai: tuple[Kind, ...] = ()  # an LLM's section for each utterance, where one was recorded

    @classmethod
    def from_turns(cls, meeting: Meeting, place: str = "") -> Self:
        """From a meeting whose turns carry their true section and kind."""
        bare = Meeting(meeting.name, segments_of(meeting), meeting.language, meeting.origin)
        remarks = tuple(remark.turns for remark in meeting.remarks)
        public = [at for at, turn in enumerate(meeting.turns) if turn.kind != "other"]
        agree = [at for remark in remarks for at in remark] == public
        return cls(bare, place or meeting.name, meeting.turns, remarks=remarks if agree else ())

    @cached_property
    def sizes(self) -> Integers:
        """The number of words in each utterance or, where there are none, in each segment."""
        parts = self.utterances or self.meeting.segments
        return np.array([len(WORD.findall(part.text)) for part in parts], dtype=np.int64)


def segments_of(meeting: Meeting) -> tuple[Segment, ...]:
    """Return the segments that hold a meeting's words, or none if there is no letter or digit in them.

    A file's own segments show its pauses and marks. The turns stand in where they hold other words.
    """
    segments = tuple(segment for segment in meeting.segments if segment.text.strip())
    in_segments, in_turns = (
        " ".join(part.text for part in parts).split() for parts in (segments, meeting.turns)
    )
    if meeting.turns and in_segments != in_turns:
        segments = tuple(
            Segment(turn.text, turn.start, turn.end, turn.speaker, marked=True)
            for turn in meeting.turns
            if turn.text.strip()
        )
    return segments if any(WORD.search(segment.text) for segment in segments) else ()


def word_times(segments: Sequence[Segment], sizes: Integers) -> Floats:
    """When each word began, taking a segment's words as evenly spaced. NaN where there is no clock."""
    starts = np.array([segment.start for segment in segments], dtype=float)
    ends = np.array([segment.end for segment in segments], dtype=float)
    pace = np.nan_to_num(np.maximum(ends - starts, 0)) / np.maximum(sizes, 1)
    within = np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return np.asarray(np.repeat(starts, sizes) + within * np.repeat(pace, sizes))


def transcript_of(path: Path) -> Path:
    return path.with_name(path.name.removesuffix(LABELS_SUFFIX))


def read_labelled(path: Path) -> list[Labelled]:
    """A transcript with a `.labels.json` beside it (name either), or a table with label columns."""
    transcript = transcript_of(path)
    labels = transcript.with_name(transcript.name + LABELS_SUFFIX)
    if labels.is_file():
        return [with_spans(readers.read(transcript), labels)]
    return [with_columns(meeting, path) for meeting in readers.read_all(path, labels=True)]


def with_spans(meeting: Meeting, path: Path) -> Labelled:
    try:
        labels = json.loads(path.read_bytes())
        spans = [
            Span(
                float(row["start"]),
                float(row["end"]),
                KINDS[KINDS.index(row["kind"].lower())],
                row.get("sure", True),
            )
            for row in labels["remarks"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise TownVoiceError(
            f'{path}: not a label file. It needs "remarks", each with "start" and "end" in seconds and '
            f'a "kind" of "comment" or "hearing" ({type(error).__name__}: {error}).'
        ) from error
    if any(segment.start is None for segment in meeting.segments):
        raise TownVoiceError(f"{path}: its labels are times, but the transcript has none. Use label columns.")
    if backwards := [span for span in spans if not span.start <= span.end]:
        raise TownVoiceError(f"{path}: the remark at {backwards[0].start} s ends before it starts.")
    public = sorted((span for span in spans if span.kind != "other"), key=lambda span: span.start)
    return Labelled(meeting, str(labels.get("place") or meeting.name), spans=tuple(public))


def with_columns(meeting: Meeting, path: Path) -> Labelled:
    columns = {column for segment in meeting.segments for column in segment.labels}
    if not columns & {"kind", "is_public_comment", "is_public_hearing"}:
        raise TownVoiceError(
            f"{path}: no labels. Add a `kind` column (comment, hearing or other), or `is_public_comment` and "
            f"`is_public_hearing`, or put {path.name}{LABELS_SUFFIX} beside it."
        )
    utterances = []
    for segment in meeting.segments:
        try:
            kind = labelled_kind(segment.labels)
        except ValueError as error:
            raise TownVoiceError(f"{path}: in the row “{segment.text[:40]}”, {error}.") from error
        named = (segment.labels.get("meeting_section") or segment.labels.get("section") or "").lower()
        section: Kind = next((section for section in KINDS if section in named), "other")
        turn = Turn(segment.text, segment.start, segment.end, segment.speaker, section=section)
        utterances.append(turn if kind == "other" else replace(turn, section=kind, role="public", kind=kind))
    return Labelled(meeting, meeting.name, tuple(utterances))


def labelled_kind(labels: Mapping[str, str]) -> Kind:
    for kind in KINDS[1:]:
        flag = labels.get(f"is_public_{kind}", "").strip().lower()
        if flag in YES:
            return kind
        if flag not in NO:
            raise ValueError(f"is_public_{kind} is “{flag}”, and must be 1 or 0")
    named = labels.get("kind", "").strip().lower().removeprefix("public ") or "other"
    if named not in KINDS:
        raise ValueError(f"the kind is “{named}”, and must be comment, hearing or other")
    return KINDS[KINDS.index(named)]
