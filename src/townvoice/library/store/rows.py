"""Write an analysed meeting's rows. Callers hold `writing()`, so that it is stored whole or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction

from townvoice import meeting as plain
from townvoice.agenda import Agenda
from townvoice.library.analysing.preparing import Prepared
from townvoice.library.analysing.sketching import fingerprint, sketch
from townvoice.library.models import Item, Meeting, Remark, Sketch, Status, Transcript, Turn, remarks_changed
from townvoice.library.search.indexing import clear_index, meeting_keys, word_count, write_index
from townvoice.library.store.blobs import pack_agenda, pack_original
from townvoice.library.store.in_place import columns, write_rows
from townvoice.library.store.items import item_rows
from townvoice.library.store.people import register_of, set_people
from townvoice.library.store.relating import index_related
from townvoice.library.store.remarks import remark_rows
from townvoice.library.store.results import forget_results, keep_results
from townvoice.library.store.tallies import set_tallies
from townvoice.related import Passages
from townvoice.related.store import UnreadableIndexError
from townvoice.revision.masking import is_all_hidden

INDEXED_TURN = ("original", "masks", "speaker")
INDEXED_REMARK = ("key", "text", "withheld")


def store_words(meeting: Meeting, original: plain.Meeting, agenda: Agenda | None) -> None:
    """Keep the words and the agenda that a meeting is analysed from. The meeting must have been saved."""
    packed = {"original": pack_original(original), "agenda": pack_agenda(agenda)}
    Transcript.objects.update_or_create(meeting=meeting, defaults=packed)
    Sketch.objects.update_or_create(meeting=meeting, defaults={"hashes": sketch(original)})
    meeting.fingerprint = fingerprint(original)


def store(meeting: Meeting, prepared: Prepared, *, afresh: bool = False) -> None:
    """Bring the meeting's rows up to an analysis, changing only those that differ.

    `afresh` says that the analysis began from nothing, so that cached results which it did not use can go.
    """
    old_turns, old_remarks = list(meeting.turns.all()), list(Remark.everything.filter(meeting=meeting))
    old_items = list(Item.everything.filter(meeting=meeting))
    items = item_rows(meeting, prepared, old_items)
    remarks = remark_rows(meeting, prepared.published.remarks, items, old_remarks)
    set_people(remarks, register_of(meeting.town_id))
    set_tallies(items, remarks)
    turns = _turn_rows(meeting, prepared, remarks)
    for turn, old in zip(turns, old_turns, strict=False):
        turn.pk = old.pk
    write_rows(Turn, old_turns, turns)
    write_rows(Remark, old_remarks, remarks, unique="key")
    write_rows(Item, old_items, items)
    if _indexed(turns, remarks) != _indexed(old_turns, old_remarks):
        clear_index(meeting)
        write_index(meeting, turns, remarks)
    if subjects := prepared.subjects:
        blobs = {"salience": subjects.salience, "full_salience": subjects.full_salience}
        Transcript.objects.filter(meeting=meeting).update(**blobs, subjects_digest=subjects.digest)
        meeting.related_pending = True
        if subjects.passages:
            transaction.on_commit(partial(_relate, meeting, subjects.passages))
    _summarise(meeting, prepared)
    remarks_changed.send(Meeting, meeting=meeting)
    transaction.on_commit(partial(keep_results, meeting.key, prepared.results, only=afresh))


def _relate(meeting: Meeting, passages: Passages) -> None:
    with suppress(UnreadableIndexError):  # the meeting stays pending, and `reindex` mends that
        index_related(meeting, passages)


def redate(meeting: Meeting, was: Meeting) -> None:
    """Move the meeting's remarks and words in the search index, whose keys hold the date that it `was` on."""
    clear_index(was)
    remarks = list(Remark.everything.filter(meeting=meeting))
    for remark, key in zip(remarks, meeting_keys(meeting), strict=False):
        remark.key = key
    Remark.everything.bulk_update(remarks, ["key"])
    write_index(meeting, list(meeting.turns.all()), remarks)


def clear(meeting: Meeting) -> None:
    """Delete a meeting's turns, remarks, items and search entries. Its own row and its transcript stay."""
    clear_index(meeting)
    Turn.objects.filter(meeting=meeting).delete()
    Remark.everything.filter(meeting=meeting).delete()
    Item.everything.filter(meeting=meeting).delete()
    Sketch.objects.filter(meeting=meeting).delete()
    remarks_changed.send(Meeting, meeting=meeting)
    transaction.on_commit(partial(forget_results, meeting.key))


def _indexed(turns: Sequence[Turn], remarks: Sequence[Remark]) -> object:
    """Return the values that the search index is made from, to tell whether it must be rewritten."""
    return [columns(turn, INDEXED_TURN) for turn in turns], [columns(one, INDEXED_REMARK) for one in remarks]


def _summarise(meeting: Meeting, prepared: Prepared) -> None:
    """Save the status, counts and periods of an analysis on the meeting's own row, as a new revision."""
    analysed, published = prepared.meeting, prepared.published
    meeting.status, meeting.error, meeting.analysis_version = Status.ANALYSED, "", prepared.version
    meeting.language, meeting.origin, meeting.model = analysed.language, analysed.origin, analysed.model
    meeting.checked, meeting.held = published.checked, published.held
    meeting.words = sum(word_count(turn.text) for turn in analysed.turns)
    meeting.withheld_count = sum(remark.withheld for remark in published.remarks)
    meeting.remark_count = len(published.remarks) - meeting.withheld_count
    meeting.periods = [
        {"kind": p.kind, "start": p.start, "end": p.end, "first_turn": p.turns[0], "last_turn": p.turns[-1]}
        for p in analysed.periods
    ]
    meeting.revision += 1
    meeting.save()


def _turn_rows(meeting: Meeting, prepared: Prepared, remarks: Sequence[Remark]) -> list[Turn]:
    owners = {turn: remark.id for remark in remarks if not remark.withheld for turn in remark.turns}
    published = prepared.published
    return [
        Turn(
            meeting=meeting,
            position=at,
            begins=prepared.edges[at],
            speaker=published.speakers[at],
            remark_id=owners.get(at),
            withheld=is_all_hidden(turn.text, published.masks[at]),
            masks=published.masks[at],
            name_masks=published.name_masks[at],
            original=turn.text,
            original_speaker=turn.speaker,
            **{name: getattr(turn, name) for name in ("start", "end", "clock", *Turn.LABELS)},
        )
        for at, turn in enumerate(prepared.meeting.turns)
    ]
