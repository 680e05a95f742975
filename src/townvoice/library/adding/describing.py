"""What an entry says about its meeting: the town, title, date, links and agenda."""

import hashlib
from pathlib import Path

from django.db.models import Q, QuerySet

from townvoice import privacy
from townvoice.folders import recording_beside, without_language
from townvoice.library.entries import Entry
from townvoice.library.models import AgendaItem, Meeting, Source, Status
from townvoice.library.store.recordings import stored_path
from townvoice.library.store.towns import ensure_town, town_slug
from townvoice.sources import Listing
from townvoice.sources.dates import find_date


def rows_for(entry: Entry, identity: str) -> QuerySet[Meeting]:
    """A source's meeting is still its own after an editor has moved it to another town."""
    owner = Q(town__slug=town_slug(entry.town)) | Q(source=entry.source_id, source__isnull=False)
    return Meeting.objects.filter(owner, external_id=identity)


def described(entry: Entry, identity: str, name: str) -> Meeting:
    """The row, new or known, with what the entry says about it. Not saved."""
    town = ensure_town(entry.town, entry.place_code)
    key = hashlib.sha256(f"{town.slug}\n{identity}".encode()).hexdigest()[:12]
    meeting = rows_for(entry, identity).first()
    if meeting and meeting.status == Status.ANALYSED:
        return meeting
    while meeting is None and Meeting.objects.filter(key=key).exists():  # it was since moved to another town
        key = hashlib.sha256(key.encode()).hexdigest()[:12]
    meeting = meeting or Meeting(key=key, town=town, external_id=identity)
    is_followed = Source.objects.filter(pk=entry.source_id or 0).exists()  # still, after a long transcription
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
    meeting.save()
    if isinstance(entry.input, Listing):
        meeting.agenda.all().delete()
        AgendaItem.objects.bulk_create(
            AgendaItem(
                meeting=meeting,
                position=at,
                title=privacy.mask(i.title, agenda=i.title),
                original=i.title,
                start=i.start,
            )
            for at, i in enumerate(entry.input.agenda)
        )
