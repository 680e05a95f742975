"""Apply what editors have settled about turns and remarks, which outranks whatever a model finds."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from townvoice import names
from townvoice.meeting import CUT, Meeting, Remark, Turn
from townvoice.remarks import Pin
from townvoice.revision.fixes import LABELS, Fix, of_action, quote_digest
from townvoice.revision.revised import Revised
from townvoice.revision.words import overlap


def label_pins(revised: Revised) -> list[Pin]:
    """Return the editors' sections, roles and kinds for inference to start from, the oldest first."""
    field: Any
    return [
        Pin(turn, field, fix.value)
        for fix in revised.fixes
        if (field := fix.action) in LABELS
        for passage in fix.passages
        for turn in revised.turns_in(passage)
    ]


def with_settled_remarks(meeting: Meeting, revised: Revised) -> Meeting:
    """Lay the settled turns and remarks over those that the model found.

    They are not given to inference, so that verifying one remark never changes another.
    """
    settled, owners = _settled_turns(meeting.turns, revised)
    if not settled:
        return meeting
    turns = tuple(settled.get(at, turn) for at, turn in enumerate(meeting.turns))
    by_model = {at: remark for remark in meeting.remarks for at in remark.turns}
    groups: list[list[int]] = []
    last_owner = None
    for at, turn in enumerate(turns):
        owner = owners.get(at, by_model.get(at))
        if turn.kind != "other" and owner is not None:
            if owner != last_owner:
                groups.append([])
            groups[-1].append(at)
            last_owner = owner
    found = {remark.turns: remark for remark in meeting.remarks}
    remarks = []
    for group in groups:
        made = remark_of(meeting.name, turns, group)
        known = found.get(made.turns)
        remarks.append(known if known and known.kind == made.kind else made)
    settled_meeting = replace(meeting, turns=turns, remarks=tuple(remarks))
    return settled_meeting if tuple(remarks) == meeting.remarks else names.name_speakers(settled_meeting)


def with_settled_names(meeting: Meeting, revised: Revised) -> Meeting:
    """Return the meeting with its editors' names for speakers.

    A verified name stays as long as the remark's words do, and a typed name outranks it.
    """
    remarks = list(meeting.remarks)
    for fix, at in fixed_remarks(meeting, revised, "verify"):
        if quote_digest(remarks[at].text, fix.value) == fix.seen:
            remarks[at] = replace(remarks[at], name=fix.value or None)
    for fix, at in fixed_remarks(meeting, revised, "name"):
        remarks[at] = replace(remarks[at], name=fix.value or None)
    return replace(meeting, remarks=tuple(remarks))


def with_settled_topics(meeting: Meeting, revised: Revised) -> Meeting:
    """Return the meeting with the topics that editors gave its remarks."""
    remarks = list(meeting.remarks)
    for fix, at in fixed_remarks(meeting, revised, "topic"):
        remarks[at] = remarks[at].with_topics(fix.value.split("\n"), confidence=1.0, runner_up=None)
    return replace(meeting, remarks=tuple(remarks))


def fixed_remarks(meeting: Meeting, revised: Revised, action: str) -> Iterator[tuple[Fix, int]]:
    """Yield each fix of that action, with the position of the remark that holds most of its words."""
    extents = [revised.of_turns(remark.turns[0], remark.turns[-1]) for remark in meeting.remarks]
    for fix in of_action(revised.fixes, action):
        for words in map(revised.positions, fix.passages):
            shared = [len(overlap(words, extent)) for extent in extents]
            if any(shared):
                yield fix, shared.index(max(shared))


def remark_of(meeting: str, turns: Sequence[Turn], own: Sequence[int]) -> Remark:
    """Return the remark that a person has made of those turns. It has no name yet."""
    longest = max((turns[at] for at in own), key=lambda turn: len(turn.text))
    text = " ".join(
        turns[at].text if at - 1 in own or at == own[0] else f"{CUT} {turns[at].text}" for at in own
    )
    start, end = turns[own[0]].start, turns[own[-1]].end
    return Remark(meeting, longest.kind, start, end, longest.speaker, None, 1.0, text, tuple(own))


def _settled_turns(turns: Sequence[Turn], revised: Revised) -> tuple[dict[int, Turn], dict[int, Hashable]]:
    """Return the settled turns by position, and a key for the remark of each. Later fixes win."""
    settled: dict[int, Turn] = {}
    owners: dict[int, Hashable] = {}
    for number, fix in enumerate(revised.fixes):
        for passage, section, role, kind, remark in fix.settled:
            for at in revised.turns_in(passage):
                settled[at] = replace(turns[at], section=section, role=role, kind=kind)
                owners[at] = None if remark is None else (number, remark)
        if fix.action in LABELS:
            for at in _reached(fix, turns, revised) & settled.keys():
                was, settled[at] = settled[at], _relabelled(settled[at], fix.action, fix.value)
                if owners[at] is None and (was.kind == "other" or fix.action == "kind"):
                    owners[at] = (number, turns[at].speaker)
        elif fix.action == "split":
            for words in filter(None, map(revised.positions, fix.passages)):
                second = revised.turn_at(words.start)
                if divided := owners.get(second):
                    owners |= {
                        at: (number, 0) for at, owner in owners.items() if at >= second and owner == divided
                    }
    # The model's confidence applies only to its own answer, so a changed turn gets 1.
    return {
        at: own if own == turns[at] else replace(own, confidence=1.0) for at, own in settled.items()
    }, owners


def _reached(fix: Fix, turns: Sequence[Turn], revised: Revised) -> set[int]:
    """Return the turns that a label applies to. A role applies to every turn of the same speaker."""
    own = {at for passage in fix.passages for at in revised.turns_in(passage)}
    speakers = {turns[at].speaker for at in own} - {None} if fix.action == "role" else set()
    return own | {at for at, turn in enumerate(turns) if turn.speaker in speakers}


def _relabelled(turn: Turn, field: str, value: Any) -> Turn:
    """Return the turn with one label changed, and the others as they must then be."""
    if field == "kind":
        is_public = value != "other"
        return replace(turn, kind=value, **({"section": value, "role": "public"} if is_public else {}))
    turn = replace(turn, **{field: value})
    is_public = turn.role == "public" or (field == "section" and turn.kind != "other")
    return replace(turn, kind=turn.section if is_public else "other")
