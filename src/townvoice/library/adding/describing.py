"""Fill in a meeting's row from its entry: the town, title, date, links and agenda."""

import hashlib
from pathlib import Path

from django.db.models import Q, QuerySet

from townvoice.folders import recording_beside, without_language
from townvoice.library.entries import Entry
from townvoice.library.models import AgendaItem, Meeting, Source, Status
from townvoice.library.store.recordings import stored_path
from townvoice.library.store.towns import ensure_town, town_slug
from townvoice.sources import Listing
from townvoice.sources.dates import find_date


def rows_for(entry: Entry, identity: str) -> QuerySet[Meeting]:
    """Return the stored rows for an entry: those with its identity, in its town or from its source.

    The source counts because an editor may have moved the meeting to another town.
    """
    owner = Q(town__slug=town_slug(entry.town)) | Q(source=entry.source_id, source__isnull=False)
    return Meeting.objects.filter(owner, external_id=identity)


def described(entry: Entry, identity: str, name: str) -> Meeting:
    """Return the entry's row, new or existing, filled in with the entry's details but not saved."""
    town = ensure_town(entry.town, entry.place_code)
    key = hashlib.sha256(f"{town.slug}\n{identity}".encode()).hexdigest()[:12]
    meeting = rows_for(entry, identity).first()
    if meeting and meeting.status == Status.ANALYSED:
        return meeting
    # The meeting with that key has since moved to another town.
    while meeting is None and Meeting.objects.filter(key=key).exists():
        key = hashlib.sha256(key.encode()).hexdigest()[:12]
    meeting = meeting or Meeting(key=key, town=town, external_id=identity)
    # It may have been unfollowed during a long transcription.
    is_followed = Source.objects.filter(pk=entry.source_id or 0).exists()
    meeting.kind, meeting.source_id = entry.kind, entry.source_id if is_followed else meeting.source_id
    if isinstance(entry.input, Listing):
        listing = entry.input
        meeting.title, meeting.body = entry.title or listing.title, entry.body or listing.body
        meeting.date = entry.date or listing.date or find_date(meeting.title)
        meeting.page_url, meeting.play_url = listing.page_url, entry.play_url or listing.play_url
        meeting.duration = listing.duration
    else:
        path = Path(entry.input)
        meeting.title = entry.title or without_language(name)
        meeting.body, meeting.play_url = entry.body, entry.play_url
        meeting.date = entry.date or find_date(meeting.title) or find_date(name) or find_date(path.stem)
        meeting.recording = stored_path(recording) if (recording := recording_beside(path)) else ""
    return meeting


def save_with_agenda(meeting: Meeting, entry: Entry) -> None:
    """Save a meeting, and the agenda that its portal lists if it came from one."""
    meeting.save()
    if isinstance(entry.input, Listing):
        meeting.agenda.all().delete()
        AgendaItem.objects.bulk_create(
            AgendaItem(meeting=meeting, position=at, original=item.title, start=item.start)
            for at, item in enumerate(entry.input.agenda)
        )
