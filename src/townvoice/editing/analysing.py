"""The background job that takes one upload into the library, and reports how far it has come."""

import re
import time
from pathlib import Path

from townvoice import speech
from townvoice.editing.models import Upload
from townvoice.editing.uploads import claim, finish
from townvoice.errors import TownVoiceError
from townvoice.library.adding import Outcome, add, replace_with
from townvoice.library.entries import Entry
from townvoice.progress import reported_to
from townvoice.sources import Listing
from townvoice.sources.collect import resolve

SECONDS_BETWEEN_REPORTS = 1.0
TERMINAL_ADVICE = re.compile(r" [^.`]*`townvoice .*")


def analyse_upload(id: int) -> None:
    """Add one upload to the library, or replace a transcript with it, and record the outcome."""
    upload = Upload.objects.get(pk=id)
    reported = 0.0

    def report(stage: str, done: float = 0, total: float = 0) -> None:
        nonlocal reported
        if stage != upload.stage or time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            upload.stage, upload.share = stage, min(done / total, 1) if total else None
            upload.save(update_fields=["stage", "share"])
            reported = time.monotonic()

    with claim(upload), reported_to(report):
        try:
            outcomes = _outcomes(upload, report)
        except TownVoiceError as error:
            outcomes = [Outcome(Entry(""), "failed", message=str(error))]
        added = [outcome for outcome in outcomes if outcome.state == "added"]
        first = (added or outcomes)[0]
        notes = [f"It held {len(added)} meetings."] * (len(added) > 1) + [
            TERMINAL_ADVICE.sub("", first.message)
        ]
        message = " ".join(notes).replace(str(upload.folder / upload.file_name), upload.file_name).strip()
        state = first.state if first.state in ("added", "known", "replaced") else "failed"
        finish(
            upload, "copy" if first.is_copy else state, message, first.meeting.pk if first.meeting else None
        )


def _outcomes(upload: Upload, report: speech.Progress) -> list[Outcome]:
    given: Path | Listing = upload.folder / upload.file_name
    if upload.url:
        report("Looking up the address", 0, 0)
        given = resolve(upload.url, trust_private=upload.trust_private)
    report("Fetching and analysing" if upload.url else "Reading and analysing", 0, 0)
    entry = Entry(
        given,
        upload.town,
        upload.body,
        upload.date,
        kind=upload.kind,
        play_url=upload.play_url,
        agenda=upload.agenda,
        separate=upload.intent == "separate",
    )
    if upload.intent != "replace":
        return list(add([entry], progress=report))
    if upload.meeting is None:
        raise TownVoiceError("The meeting that it was to replace has been removed.")
    return [replace_with(upload.meeting, entry, progress=report)]
