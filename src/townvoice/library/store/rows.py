"""Writes an analysed meeting's rows. Callers hold `writing()`, so that it is stored whole or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from townvoice import sources
from townvoice.library.analysing.masking import PublishedRemark, blanked
from townvoice.library.folder import current_library
from townvoice.library.models import AgendaItem, Meeting, Remark, Status, Transcript, Turn
from townvoice.library.search.indexing import clear_index, meeting_keys, word_count, write_index
from townvoice.related.store import UnreadableIndexError
from townvoice.revision.words import overlap

if TYPE_CHECKING:
    from townvoice.library.analysing.preparing import Prepared


def store(meeting: Meeting, prepared: Prepared, original: bytes | None = None) -> None:
    """Replace what is stored for `meeting`. The `original` words are needed the first time."""
    remarks = _remark_rows(meeting, prepared.remarks)
    turns = _turn_rows(meeting, prepared, remarks)
    clear(meeting)
    Turn.objects.bulk_create(turns)
    Remark.everything.bulk_create(remarks)
    write_index(meeting, turns, remarks)
    blobs, subjects = {"found": prepared.found}, prepared.subjects
    if subjects:
        blobs |= {"salience": subjects.salience, "full_salience": subjects.full_salience}
    if original is None:
        Transcript.objects.filter(meeting=meeting).update(**blobs)
    else:
        Transcript.objects.update_or_create(meeting=meeting, defaults=blobs | {"original": original})
    meeting.corrections.filter(lost=True).update(lost=False)
    meeting.corrections.filter(id__in=prepared.lost).update(lost=True)
    _summarise(meeting, prepared)
    # Before the commit: readers pass over an entry that has no meeting, but would never notice a missing one.
    if subjects:
        try:
            current_library().related.add(meeting.key, subjects.passages)
        except UnreadableIndexError:
            if original is not None:  # a redaction must not wait for a cache to be rebuilt
                raise


def clear(meeting: Meeting) -> None:
    clear_index(meeting)
    Turn.objects.filter(meeting=meeting).delete()
    Remark.everything.filter(meeting=meeting).delete()


def _summarise(meeting: Meeting, prepared: Prepared) -> None:
    analysed = prepared.meeting
    meeting.status, meeting.error = Status.ANALYSED, ""
    meeting.language, meeting.origin, meeting.model = analysed.language, analysed.origin, analysed.model
    meeting.words = sum(word_count(turn.text) for turn in analysed.turns)
    meeting.withheld_count = sum(remark.withheld for remark in prepared.remarks)
    meeting.remark_count = len(prepared.remarks) - meeting.withheld_count
    meeting.periods = [
        {"kind": p.kind, "start": p.start, "end": p.end, "first_turn": p.turns[0], "last_turn": p.turns[-1]}
        for p in analysed.periods
    ]
    meeting.revision += 1
    meeting.save()


def _turn_rows(meeting: Meeting, prepared: Prepared, remarks: Sequence[Remark]) -> list[Turn]:
    owners = {turn: remark for remark in remarks for turn in remark.turns}
    # A transcript's label may be the very name of someone whose remark is withheld.
    hidden = {prepared.meeting.turns[remark.turns[0]].speaker for remark in remarks if remark.withheld}
    hidden -= {remark.speaker for remark in remarks}
    rows = []
    for at, (turn, masks) in enumerate(zip(prepared.meeting.turns, prepared.masks, strict=True)):
        owner = owners.get(at)
        withheld = bool(masks) and not blanked(turn.text, masks).strip()
        nameless = withheld or turn.speaker in hidden or (owner is not None and owner.speaker is None)
        labels = {name: getattr(turn, name) for name in ("start", "end", "section", "role", "kind", "clock")}
        rows.append(
            Turn(
                meeting=meeting,
                position=at,
                speaker=None if nameless else turn.speaker,
                confidence=turn.confidence,
                remark_id=owner.id if owner and not owner.withheld else None,
                withheld=withheld,
                masks=masks,
                original=turn.text,
                **labels,
            )
        )
    return rows


def _remark_rows(meeting: Meeting, remarks: Sequence[PublishedRemark]) -> list[Remark]:
    agenda: dict[sources.AgendaItem | None, AgendaItem] = {
        sources.AgendaItem(row.title, row.start): row for row in meeting.agenda.all()
    }
    items = [item for item in agenda if item]
    rows = []
    for at, (published, id) in enumerate(zip(remarks, _remark_ids(meeting, remarks), strict=True)):
        fields = asdict(published)
        found = fields.pop("remark")
        fields |= {name: found[name] for name in found.keys() - {"item", "stance", "stance_evidence"}}
        item = agenda.get(sources.item_at(items, published.remark.start))
        rows.append(
            Remark(**fields | {"meeting": meeting}, id=id, key=meeting_keys(meeting)[at], agenda_item=item)
        )
    return rows


def _remark_ids(meeting: Meeting, remarks: Sequence[PublishedRemark]) -> list[str]:
    """A remark keeps the id of the earlier one that it shares most words with. A new id is its first word."""
    before = Remark.everything.filter(meeting=meeting).values_list("id", "first_word", "last_word")
    pairs = [
        (-shared, at, id)
        for id, first, last in before
        for at, remark in enumerate(remarks)
        if (shared := len(overlap(range(first, last + 1), range(remark.first_word, remark.last_word + 1))))
    ]
    ids: dict[int, str] = {}
    for _, at, id in sorted(pairs):
        if at not in ids and id not in ids.values():
            ids[at] = id
    for at, remark in enumerate(remarks):
        word = remark.first_word
        while at not in ids:
            if (id := f"{meeting.key}-{word}") not in ids.values():
                ids[at] = id
            word += 1
    return [ids[at] for at in range(len(remarks))]
