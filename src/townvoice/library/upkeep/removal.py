"""Removes meetings, and guards the work that people have put into them."""

from collections.abc import Callable, Iterable
from pathlib import Path
from warnings import warn

from django.db import models

from townvoice.errors import TownVoiceError
from townvoice.library.backups import back_up, dated_backup_folder
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status, Transcript
from townvoice.library.store.recordings import delete_uploads, uploaded
from townvoice.library.store.rows import clear
from townvoice.library.store.towns import forget_empty_towns
from townvoice.library.store.transactions import writing
from townvoice.words import counted


def peoples_work(meeting: Meeting) -> dict[str, int]:
    """Return how many corrections, posts and so on would be deleted with a meeting, by their kind."""
    counts = {str(rows.model._meta.verbose_name): rows.count() for rows in _protected(meeting)}
    return {name: count for name, count in counts.items() if count}


def remove(
    meetings: Iterable[Meeting], *, force: bool = False, tell: Callable[[str], None] = warn
) -> Path | None:
    """Remove all of the meetings, or else none and raise an error.

    Where people's work goes too, `force` is needed, and a backup is made first and returned. `tell` hears of
    anything that could not be tidied away once the meetings were gone.
    """
    meetings, library, backup = list(meetings), current_library(), None
    if force and any(map(peoples_work, meetings)):
        backup = back_up(dated_backup_folder(library))
    with writing():
        recordings = uploaded()
        for meeting in meetings:
            meeting.refresh_from_db()
            if (work := peoples_work(meeting)) and not backup:
                listed = " and ".join(counted(count, name) for name, count in work.items())
                raise TownVoiceError(
                    f"{meeting} ({meeting.key}) has {listed}, so nothing was removed. "
                    "--force removes those too, after making a backup."
                )
            _delete(meeting)
        forget_empty_towns()
        recordings -= uploaded()
    try:
        delete_uploads(recordings)
    except OSError as error:
        tell(f"{error.filename}: this recording could not be deleted ({error.strerror}). Delete it yourself.")
    try:
        for meeting in meetings:
            library.related.remove(meeting.key)
    except TownVoiceError as error:  # readers of the index pass over a meeting that is gone
        tell(str(error))
    return backup


def _delete(meeting: Meeting) -> None:
    """Delete a meeting.

    One from a followed source keeps an empty row, so that `sync` does not fetch it again.
    """
    for rows in _protected(meeting):
        rows.delete()
    clear(meeting)
    row = Meeting.objects.filter(pk=meeting.pk)
    if meeting.source_id is None:
        row.delete()
    else:
        Transcript.objects.filter(meeting=meeting).delete()
        emptied = {"words": 0, "remark_count": 0, "withheld_count": 0, "periods": [], "gaps": [], "model": ""}
        row.update(
            status=Status.REMOVED,
            checked=False,
            held=False,
            recording="",
            revision=meeting.revision + 1,
            **emptied,
        )


def _protected(meeting: Meeting) -> list[models.QuerySet[models.Model]]:
    """Return the rows, in any app, that protect a meeting from being deleted."""
    links = (
        link
        for link in Meeting._meta.get_fields(include_hidden=True)
        if isinstance(link, models.ManyToOneRel)
    )
    return [
        link.field.model._base_manager.filter(**{link.field.name: meeting})
        for link in links
        if link.on_delete is models.PROTECT
    ]
