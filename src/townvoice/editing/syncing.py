"""While the site runs, it brings in the new meetings of each source that an owner has put on its schedule."""

import threading
import traceback
from contextlib import suppress
from datetime import timedelta
from time import monotonic, sleep

from django.db import connection
from django.utils import timezone

from townvoice.editing.models import Schedule
from townvoice.library import jobs
from townvoice.library.adding import follow as following
from townvoice.library.adding import sync_lock, visits
from townvoice.library.models import Source
from townvoice.library.store.transactions import writing

INTERVAL = timedelta(hours=6)
SECONDS_BETWEEN_LOOKS = 60
# A long archive is fetched this many seconds at a time, so that other sources get their turn and no job long
# outlasts the site.
TURN_SECONDS = 600
EXAMPLES = 3


def sync_soon(source: Source) -> None:
    """Put a source on the schedule, and have it read now."""
    with writing():
        Schedule.objects.update_or_create(source=source, defaults={"due_at": timezone.now()})
    jobs.enqueue("sync", source.pk)


def start_schedule() -> None:
    """Queue the syncs as they fall due, for as long as this process lives."""

    def keep_looking() -> None:
        while True:
            try:
                queue_due_sync()
            except Exception:  # a full disk today must not end the schedule for good
                traceback.print_exc()
            connection.close()
            sleep(SECONDS_BETWEEN_LOOKS)

    if (cut_short := Schedule.objects.exclude(fetching="")) and not sync_lock.is_syncing():
        with writing():
            cut_short.update(fetching="", due_at=timezone.now())
    threading.Thread(target=keep_looking, daemon=True).start()


def queue_due_sync() -> None:
    """Queue the source that has waited longest, unless a sync is at work."""
    due = Schedule.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first()
    if due and not sync_lock.is_syncing():
        jobs.enqueue("sync", due.pk)


def sync_source(id: int) -> None:
    """Read a source's list, and fetch its new meetings for up to `TURN_SECONDS`. This is a background job."""
    # The next time is set first, so that a meeting that kills its worker is not tried again every minute.
    if not _update(id, due_at=timezone.now() + INTERVAL) or not (
        source := Source.objects.filter(pk=id).first()
    ):
        return
    visit = visits.visit(source)
    _update(id, report=_report(visit))
    is_finished = False
    with suppress(sync_lock.BusyError), sync_lock.alone():
        try:
            is_finished = _fetch(visit)
        finally:
            _update(id, fetching="")
    if visit.due and not is_finished:
        _update(id, due_at=timezone.now())


def _fetch(visit: visits.Visit) -> bool:
    """Fetch meetings until the turn is over. Returns whether the rest can wait for the next regular sync."""
    source, turn_ends = visit.source, monotonic() + TURN_SECONDS
    for listing in visit.due:
        if monotonic() > turn_ends:
            # Meetings that have failed before come last. Starting a new turn for them alone would never end.
            return not following.is_untried(source, listing)
        is_changed = Schedule.objects.filter(pk=source.pk, due_at__lte=timezone.now()).exists()
        if is_changed or not _update(
            source.pk, fetching=f"{listing.title} {listing.date or ''}".strip() or "…"
        ):
            break
        following.fetch(source, listing)
    return True


def _update(id: int, **fields: object) -> bool:
    """Change a source's schedule, and return whether it still has one."""
    with writing():
        return bool(Schedule.objects.filter(pk=id).update(**fields))


def _report(visit: visits.Visit) -> str:
    lines = list(visit.warnings)
    if not visit.listed and not visit.source.error:
        lines.append("It lists no meeting that fits.")
    if visit.passed_over:
        titles = "; ".join(listing.title for listing in visit.passed_over[:EXAMPLES])
        lines.append(f"Left out by the date or the titles: {len(visit.passed_over):,}, such as {titles}.")
    return "\n".join(lines)
