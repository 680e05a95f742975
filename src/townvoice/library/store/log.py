"""Adds to a meeting's log of fixes, and undoes and redoes its entries."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import TypeVar

from django.utils import timezone

from townvoice.errors import TownVoiceError
from townvoice.library.models import Correction, Item, Meeting, Remark
from townvoice.library.store.loading import Stored
from townvoice.library.store.updating import Plan, update
from townvoice.revision.fixes import HIDING, Fix

QUOTED_WORDS = 60
Row = TypeVar("Row", Remark, Item)


def add_fix(meeting: Meeting, author: str, make: Callable[[Stored], Fix]) -> Correction:
    """Log the fix that `make` returns for the stored meeting, and analyse the meeting again.

    The fix names turns by position, so it is refused if the meeting has changed since `meeting.revision`.
    """
    seen: list[Stored] = []

    def plan(stored: Stored) -> Plan[Correction]:
        # Another editor's fix, made while this one was being analysed, does no harm if it left the turns
        # alone.
        if stored.meeting.revision != meeting.revision and not (seen and _turns(seen[0]) == _turns(stored)):
            raise TownVoiceError(f"{meeting} has changed since you opened it. Reload it, and try again.")
        seen.append(stored)
        return _adding(meeting, stored, make(stored), author)

    return update(meeting, plan)


def add_remark_fix(remark: Remark, author: str, make: Callable[[Stored, Remark], Fix]) -> Correction:
    """Log a fix to a remark, which is found by its id however the meeting has changed."""
    return _add_by_id(remark, attrgetter("remarks"), author, make)


def add_item_fix(item: Item, author: str, make: Callable[[Stored, Item], Fix]) -> Correction:
    """Log a fix to an item, which is found by its id however the meeting has changed."""
    return _add_by_id(item, attrgetter("items"), author, make)


def set_undone(entries: Sequence[Correction], undone: bool) -> None:
    """Undo or redo some entries of one meeting's log, as one change."""
    ids, when = {entry.pk for entry in entries}, timezone.now() if undone else None

    def plan(stored: Stored) -> Plan[int]:
        fixes = [one.as_fix() for one in stored.log if not (undone if one.pk in ids else one.undone_at)]
        return Plan(
            replace(stored.material, fixes=fixes),
            lambda: Correction.objects.filter(pk__in=ids).update(undone_at=when),
            only_hides=not undone and all(entry.action in HIDING for entry in entries),
        )

    update(entries[0].meeting, plan)
    for entry in entries:
        entry.undone_at = when


def _add_by_id(
    row: Row, present: Callable[[Stored], list[Row]], author: str, make: Callable[[Stored, Row], Fix]
) -> Correction:
    def plan(stored: Stored) -> Plan[Correction]:
        if row not in (rows := present(stored)):
            what = row._meta.verbose_name
            raise TownVoiceError(f"That {what} has changed since you opened it. Reload it, and try again.")
        return _adding(row.meeting, stored, make(stored, rows[rows.index(row)]), author)

    return update(row.meeting, plan)


def _adding(meeting: Meeting, stored: Stored, fix: Fix, author: str) -> Plan[Correction]:
    """Return the plan that adds a fix to the log and analyses the meeting with it."""
    entry = Correction(
        meeting=meeting,
        action=fix.action,
        address=fix.address(),
        value=fix.value,
        quote=_quote(stored, fix),
        author=author,
    )

    def record() -> Correction:
        entry.save()
        return entry

    return Plan(replace(stored.material, fixes=[*stored.fixes, fix]), record, only_hides=fix.action in HIDING)


def _quote(stored: Stored, fix: Fix) -> str:
    """Return the first of the words that a fix is about, by which an editor can know it again."""
    if not fix.passages:
        return ""
    revised = stored.revised
    words = revised.positions(fix.passages[-1 if fix.action == "item start" else 0])
    if fix.action in ("words", "join", "unmask"):
        words = revised.clip(words.start - 3, revised.positions(fix.passages[-1]).stop + 3)
    return revised.text(words[:QUOTED_WORDS])


def _turns(stored: Stored) -> object:
    return stored.revised.edges, [turn.original for turn in stored.turns]
