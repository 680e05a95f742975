"""Add an entry in place of a stored meeting's transcript, and say what became of its fixes and posts."""

from dataclasses import replace

from townvoice import speech
from townvoice.library import upkeep
from townvoice.library.adding.again import apply_details
from townvoice.library.adding.batch import identified
from townvoice.library.adding.storing import Outcome
from townvoice.library.analysing.settings import TranscriptionSettings
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting

HELD = (
    "Words that an editor hid are among them, so nothing of the meeting is published. "
    "On its page at the Desk, hide them again if they are there, and then publish it."
)


def replace_with(
    meeting: Meeting,
    entry: Entry,
    *,
    transcription: TranscriptionSettings | None = None,
    progress: speech.Progress | None = None,
) -> Outcome:
    """Swap the meeting's words for the entry's. It takes only those of the entry's details that it lacks."""
    entry, _ = identified(replace(entry, town=meeting.town.name))
    verified = meeting.remarks.filter(verified=True).count()
    unplaced = upkeep.replace_transcript(meeting, entry, transcription=transcription, progress=progress)
    apply_details(entry, meeting, overwrite=False)
    lines = [f"{meeting} ({meeting.key}) has its new transcript."]
    if (lapsed := verified - meeting.remarks.filter(verified=True).count()) > 0 and not meeting.held:
        lines.append(f"The words of {lapsed} of its verified remarks have changed: verify them again.")
    if unplaced:
        lines += ["These could not be placed in it:", *(f"  {line}" for line in unplaced)]
    elif meeting.corrections.exists():
        lines.append("Every fix and post was carried over.")
    return Outcome(entry, "replaced", meeting, "\n".join([*lines, *[HELD] * meeting.held]))
