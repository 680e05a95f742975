"""Read a followed source's list, and record which of its meetings are still to be fetched."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from townvoice.errors import TownVoiceError
from townvoice.library.adding.describing import described
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting, Source, Status
from townvoice.library.store.transactions import writing
from townvoice.sources import Listing, collect
from townvoice.sources.selection import Selection

DONE_WITH = (Status.ANALYSED, Status.DUPLICATE, Status.REMOVED)
BATCH = 500  # SQLite limits the values in one query
# A meeting that lists no recording is checked again at every sync for this long.
RETRY_PERIOD = datetime.timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Visit:
    """What came of reading one source's list. `source.error` says why, if it could not be read."""

    source: Source
    listed: Sequence[Listing] = ()
    passed_over: Sequence[Listing] = ()
    due: Sequence[Listing] = ()  # still to be fetched, newest first
    warnings: Sequence[str] = ()  # why the list is not whole


def visit(source: Source, *, retry_all: bool = False) -> Visit:
    """Read a source's list and record what it lists. A failure is recorded, not raised."""
    selection = Selection(
        tuple(source.match.splitlines()),
        tuple(source.exclude.splitlines()),
        source.since,
        source.until,
        source.min_minutes,
        source.town.name,
    )
    known = set(meetings_of(source).values_list("external_id", flat=True))
    found: collect.Catalogue | TownVoiceError
    try:
        found = collect.catalogue(source.url, selection, known=known)
    except TownVoiceError as error:
        found = error
    with writing():
        # It may have been unfollowed while its list was read.
        is_followed = Source.objects.filter(pk=source.pk).exists()
        return record(source, found, retry_all) if is_followed else Visit(source)


def meetings_of(source: Source) -> QuerySet[Meeting]:
    return Meeting.objects.filter(source=source)


def entry_for(source: Source, listing: Listing) -> Entry:
    return Entry(listing, source.town.name, source.body, source_id=source.pk)


def _forget_unwanted(source: Source, passed_over: Sequence[Listing]) -> None:
    """Delete the untried meetings that a source's filters now leave out.

    Any that merely left the feed stay.
    """
    unwanted = {listing.id for listing in passed_over}
    first, last = source.since or datetime.date.min, source.until or datetime.date.max
    untried = (
        meetings_of(source).filter(status=Status.LISTED).values_list("pk", "external_id", "town", "date")
    )
    left_out = [
        pk
        for pk, identity, town, date in untried
        if identity in unwanted or town != source.town.pk or not first <= (date or first) <= last
    ]
    for start in range(0, len(left_out), BATCH):
        Meeting.objects.filter(pk__in=left_out[start : start + BATCH]).delete()


def record(source: Source, found: collect.Catalogue | TownVoiceError, retry_all: bool = False) -> Visit:
    """Store what a source lists, or why it could not be read. Call it inside `writing()`."""
    source.checked_at = timezone.now()
    if isinstance(found, TownVoiceError):
        source.error = str(found)
        source.save(update_fields=["checked_at", "error"])
        return Visit(source)
    source.platform, source.succeeded_at, source.error = found.platform, source.checked_at, ""
    source.save(update_fields=["checked_at", "error", "platform", "succeeded_at"])
    _forget_unwanted(source, found.passed_over)
    rows = Meeting.objects.filter(town=source.town).only("external_id", "status", "added_at", "source")
    known = {row.external_id: row for row in rows}
    untried, again = [], []
    for listing in found.listings:
        if listing.id not in known:
            known[listing.id] = described(entry_for(source, listing), listing.id, "")
            known[listing.id].save()
        row = known[listing.id]
        has_lapsed = row.status == Status.NO_RECORDING and source.checked_at - row.added_at > RETRY_PERIOD
        if row.status == Status.LISTED:
            untried.append(listing)
        elif row.status not in DONE_WITH and (retry_all or listing.media_url or not has_lapsed):
            again.append(listing)
    # Those never tried go first, so that under a limit the failures cannot crowd them out.
    return Visit(source, found.listings, found.passed_over, untried + again, found.warnings)
