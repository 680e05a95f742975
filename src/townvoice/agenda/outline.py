"""A meeting's items with their starts, types and entries, from the talk, the agenda and the pins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from townvoice.agenda.aligning import Aligner
from townvoice.agenda.chapters import NEAR, cut_at, moved
from townvoice.agenda.entries import Agenda, AgendaEntry
from townvoice.agenda.numerals import item_number
from townvoice.agenda.pins import ItemPin, settled_in, start_pins
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item

NEAR_A_MARK = 150  # words; a clerk sets a portal's mark up to a minute from where the item begins


@dataclass(frozen=True)
class Outline:
    """The items, and the agenda's entry for each of those that has one, by the item's position."""

    items: list[Item]
    entries: dict[int, AgendaEntry]


def outline(talk: Talk, items: Sequence[Item], agenda: Agenda | None, pins: Sequence[ItemPin]) -> Outline:
    """Cut the talk into items, given those that the models found."""
    aligner = Aligner(talk, agenda) if agenda and agenda.entries else None
    marks = _marks(aligner) if aligner else {}
    starts = _starts_by_agenda(aligner, items, marks) if aligner else {item.words.start for item in items}
    items = [
        replace(item, type=settled_in(item.words, pins).get("type", item.type))
        for item in cut_at(talk, moved(starts, start_pins(pins)), items)
    ]
    entries = {}
    if aligner:
        aligned = [
            marks.get(item.words.start, entry)
            for item, entry in zip(items, aligner.entries_of(items), strict=True)
        ]
        entries = {at: aligner.entries[entry] for at, entry in enumerate(aligned) if entry is not None}
        items = _at_portal_times(
            items, {at: entries[at] for at, item in enumerate(items) if item.words.start in marks}
        )
    return Outline(items, entries)


def _marks(aligner: Aligner) -> dict[int, int]:
    """Return the portal's marks. A few words before the first belong to it."""
    marks = aligner.marks()
    if marks and min(marks) <= NEAR:
        marks[0] = marks.pop(min(marks))
    return marks


def _starts_by_agenda(aligner: Aligner, items: Sequence[Item], marks: Mapping[int, int]) -> set[int]:
    """Return where items begin. Between a portal's marks, only a matter that it has not timed begins one."""
    starts = aligner.starts(items)
    if not marks:
        return starts
    kept = set(marks)
    items = cut_at(aligner.talk, starts, items)
    for item, entry in zip(items, aligner.entries_of(items), strict=True):
        start = item.words.start
        is_another = entry not in marks.values() and (
            entry is not None or item_number(aligner.talk, item.words)
        )
        is_ending = item is items[-1] and item.type == "procedure"
        if min(abs(start - mark) for mark in marks) > NEAR_A_MARK and (
            is_another or is_ending or start < min(marks)
        ):
            kept.add(start)
    return kept


def _at_portal_times(items: list[Item], timed: Mapping[int, AgendaEntry]) -> list[Item]:
    starts = [timed[at].start if at and at in timed else item.start for at, item in enumerate(items)]
    ends = [*starts[1:], items[-1].end]
    return [replace(item, start=start, end=end) for item, start, end in zip(items, starts, ends, strict=True)]
