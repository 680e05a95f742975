"""Keep redactions and withholdings in force when an older backup is restored."""

from __future__ import annotations

import datetime
import hashlib
from collections import defaultdict
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING

from townvoice.library import takedowns
from townvoice.library.models import Action, Correction, Meeting, Status, Transcript
from townvoice.revision.fixes import HIDING

if TYPE_CHECKING:
    from townvoice.library.store.loading import Stored
    from townvoice.library.store.updating import Plan

KIND = "words"
COPIED_FIELDS = ("action", "address", "quote", "value", "author", "lost")


def record_hidden_words(meeting: Meeting, **_: object) -> None:
    """Update the record of takedowns from the log of a meeting that has just been stored."""
    if not (entries := list(meeting.corrections.filter(action__in=HIDING))):
        return
    shared = {"meeting": meeting.key, "transcript": _digest(Transcript.objects.get(meeting=meeting))}
    for entry in entries:
        name = f"{meeting.key} {entry.made_at.isoformat()}"
        if entry.undone_at:
            takedowns.forget(KIND, name)
        else:
            fix = {field: getattr(entry, field) for field in COPIED_FIELDS}
            takedowns.record(KIND, name, shared | {"made_at": entry.made_at.isoformat(), "fix": fix})


def hide_words_again(**_: object) -> list[str]:
    """Add to each restored meeting the redactions and withholdings that it lacks. Returns a line for each."""
    from townvoice.library.store.updating import update

    by_meeting = defaultdict(list)
    for takedown in sorted(takedowns.recorded(KIND), key=itemgetter("made_at")):
        by_meeting[takedown["meeting"]].append(takedown)
    lines = []
    for key, recorded in by_meeting.items():
        if not (meeting := Meeting.objects.filter(key=key, status=Status.ANALYSED).first()):
            continue
        in_force = {entry.made_at.isoformat() for entry in meeting.corrections.filter(undone_at=None)}
        if missing := [takedown for takedown in recorded if takedown["made_at"] not in in_force]:
            update(meeting, partial(_hiding_again, missing))
            lines.append(
                f"{meeting} ({key}) is not published until an editor has looked at it on the Desk, "
                "because words were hidden in another transcript of it."
                if meeting.held
                else f"{meeting} ({key}): what was withheld or redacted since the backup is hidden again."
            )
    return lines


def _hiding_again(missing: list[takedowns.Details], stored: Stored) -> Plan[None]:
    """Plan to redo those fixes that the log has as undone, and to add the others."""
    from townvoice.library.store.updating import Plan

    log, transcript = {entry.made_at: entry for entry in stored.log}, _digest(stored.transcript)
    for takedown in missing:
        made_at = datetime.datetime.fromisoformat(takedown["made_at"])
        if made_at in log:
            log[made_at].undone_at = None
            continue
        entry = log[made_at] = Correction(meeting=stored.meeting, made_at=made_at, **takedown["fix"])
        if takedown["transcript"] != transcript:  # its places would point to other words in this transcript
            entry.address, entry.lost = replace(entry.as_fix(), passages=(), settled=()).address(), True
        if entry.lost:
            for release in (each for each in stored.log if each.action == Action.RELEASE):
                release.lost = True
    entries = [*stored.log, *(entry for entry in log.values() if entry.pk is None)]

    def save_log() -> None:
        for entry in entries:
            entry.save()

    fixes = [entry.as_fix() for entry in entries if not entry.undone_at]
    return Plan(replace(stored.material, fixes=fixes), save_log, only_hides=True, afresh=True)


def _digest(transcript: Transcript) -> str:
    return hashlib.sha256(transcript.original).hexdigest()
