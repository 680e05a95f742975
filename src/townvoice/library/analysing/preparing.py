"""A meeting and its corrections, to everything that is stored about it. No database here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from townvoice import pipeline, related, remarks, salience, topics
from townvoice.library.analysing.masking import Masks, PublishedRemark, blanked, publish_remark, turn_masks
from townvoice.library.analysing.settled import Settled
from townvoice.library.store.blobs import pack_remarks
from townvoice.meeting import Meeting, Remark, Turn
from townvoice.revision.replay import Edit, Replay, covered_turns, replay
from townvoice.spans import TurnSpan

if TYPE_CHECKING:
    from townvoice.library.analysing.settings import AnalysisSettings


@dataclass(frozen=True)
class Earlier:
    """The last analysis, so that a correction pays only for what it changes."""

    turns: Sequence[Turn]
    masks: Sequence[Masks]
    remarks: Sequence[Remark]
    salience: bytes


@dataclass(frozen=True)
class Subjects:
    full_salience: bytes
    salience: bytes  # as published
    passages: related.Passages


@dataclass(frozen=True)
class Prepared:
    meeting: Meeting  # corrected and unmasked, without its segments
    masks: Sequence[Sequence[tuple[int, int]]]
    remarks: Sequence[PublishedRemark]
    lost: frozenset[int]  # corrections whose words were not found
    found: bytes
    subjects: Subjects | None  # None where a correction left the words and their masks as they were


def with_turns(meeting: Meeting, settings: AnalysisSettings, *, document: bool = False) -> Meeting:
    """The turns that corrections are played over. A document has one for each paragraph."""
    if document:
        turns = tuple(Turn(segment.text) for segment in meeting.segments)
    else:
        turns = remarks.make_turns(replace(meeting, turns=()), model=settings.model).turns
    return replace(meeting, turns=tuple(turn for turn in turns if turn.text.strip()))


def prepare(
    original: Meeting,
    settings: AnalysisSettings,
    edits: Sequence[Edit] = (),
    *,
    document: bool = False,
    earlier: Earlier | None = None,
    settled: Settled | None = None,
) -> Prepared:
    state = replay(original.turns, edits)
    meeting = replace(original, turns=state.words.turns)
    same_words = earlier is not None and _texts(meeting.turns) == _texts(earlier.turns)
    checked = settled.laid_over(meeting) if settled else None
    if earlier:
        if original.language == "en" and not document:
            meeting = checked or remarks.find_remarks(meeting, model=settings.model, pins=pins(state))
            meeting = _with_topics(meeting, settings, earlier)
        measured = salience.Salience.from_bytes(earlier.salience)
        if not same_words:
            measured = salience.measure(meeting, previous=(earlier.turns, measured))
    elif checked:
        meeting, measured = pipeline.with_topics(checked, settings.taxonomy), salience.measure(checked)
    elif document:
        measured = salience.measure(meeting)
    else:
        analysis = pipeline.analyze(
            meeting, model=settings.model, pins=pins(state), taxonomy=settings.taxonomy
        )
        meeting, measured = analysis.meeting, analysis.salience
    masks, subjects = turn_masks(state, meeting.remarks), None
    if not (earlier and same_words and [list(map(list, spans)) for spans in masks] == list(earlier.masks)):
        shown = measured.without(TurnSpan(turn, *span) for turn, spans in enumerate(masks) for span in spans)
        passages = related_passages(meeting.turns, masks, meeting.language, shown)
        subjects = Subjects(measured.to_bytes(), shown.to_bytes(), passages)
    published = [publish_remark(state, masks, remark) for remark in meeting.remarks]
    found = pack_remarks(meeting.remarks)
    return Prepared(replace(meeting, segments=()), masks, published, frozenset(state.lost), found, subjects)


def related_passages(
    turns: Sequence[Turn], masks: Sequence[Masks], language: str, shown: salience.Salience
) -> related.Passages:
    visible = tuple(
        replace(turn, text=blanked(turn.text, own)) for turn, own in zip(turns, masks, strict=True)
    )
    return related.prepare(Meeting("", language=language, turns=visible), shown)


def pins(state: Replay) -> list[remarks.Pin]:
    """The oldest first, since the later of two that contradict each other wins."""
    fields: dict[str, Literal["section", "role", "kind"]] = {
        "section": "section",
        "role": "role",
        "kind": "kind",
    }
    return [
        remarks.Pin(turn, fields[edit.action], edit.value)
        for edit, passage in state.marked(*fields)
        for turn in covered_turns(state.words, passage)
    ]


def _with_topics(meeting: Meeting, settings: AnalysisSettings, earlier: Earlier) -> Meeting:
    known = {remark.text: remark for remark in earlier.remarks}
    if fresh := [remark for remark in meeting.remarks if remark.text not in known]:
        known |= {remark.text: remark for remark in topics.assign_topics(fresh, taxonomy=settings.taxonomy)}
    carried = ("topic", "topic_confidence", "runner_up", "gist")
    found = (
        replace(remark, **{name: getattr(known[remark.text], name) for name in carried})
        for remark in meeting.remarks
    )
    return replace(meeting, remarks=tuple(found))


def _texts(turns: Sequence[Turn]) -> list[str]:
    return [turn.text for turn in turns]
