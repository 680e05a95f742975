"""Towns, the sources that are followed, and their meetings and documents."""

import datetime
from collections.abc import Hashable
from pathlib import Path

from django.db import models
from django.dispatch import Signal
from django.utils import timezone

from townvoice.library.folder import current_library
from townvoice.sources import play_link

STALE_AFTER = datetime.timedelta(days=7)

# This is sent inside the transaction that replaces a transcript. It has the `meeting`, and `carry`, which
# maps a `Passage` to the new transcript or to None. A receiver moves whatever it has attached to the words,
# and returns a line about each thing that it could not move.
transcript_replaced = Signal()
# Sent inside the transaction, with the `meeting`, once its remarks and items are stored, moved or deleted.
remarks_changed = Signal()


class Town(models.Model):
    name = models.TextField(unique=True)
    slug = models.TextField(unique=True)
    place_code = models.TextField(default="")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Source(models.Model):
    """A followed channel or portal, its filters and its health."""

    url = models.TextField(unique=True)
    platform = models.TextField(default="")
    town = models.ForeignKey(Town, models.PROTECT, related_name="sources")
    body = models.TextField(default="")
    match = models.TextField(default="")
    exclude = models.TextField(default="")
    since = models.DateField(null=True)
    until = models.DateField(null=True)
    min_minutes = models.PositiveIntegerField(default=0)
    checked_at = models.DateTimeField(null=True)
    succeeded_at = models.DateTimeField(null=True)
    error = models.TextField(default="")

    @property
    def health(self) -> str:
        """ "failing" if the last read failed, "stale" if none has worked for a week, and otherwise "ok"."""
        if self.error:
            return "failing"
        return "ok" if self.succeeded_at and timezone.now() - self.succeeded_at < STALE_AFTER else "stale"


class Status(models.TextChoices):
    ANALYSED = "analysed"
    LISTED = "listed"  # known, not yet fetched
    NO_RECORDING = "no recording"
    FAILED = "failed"
    DUPLICATE = "duplicate"  # its words are stored under another listing
    REMOVED = "removed"  # remembered, so that `sync` does not bring it back


class Meeting(models.Model):
    """A meeting or a document.

    A meeting has a row even if it is only listed, and its words were never fetched.
    """

    key = models.TextField(unique=True)  # the public id, in URLs and exports
    kind = models.TextField(default="meeting")  # else "document"
    town = models.ForeignKey(Town, models.PROTECT, related_name="meetings")
    body = models.TextField(default="")
    title = models.TextField(default="")
    date = models.DateField(null=True)
    status = models.TextField(choices=Status.choices, default=Status.LISTED)
    error = models.TextField(default="")  # may name local files: for editors only
    source = models.ForeignKey(Source, models.SET_NULL, null=True, related_name="meetings")
    external_id = models.TextField(default="", db_index=True)  # the platform's id, or a digest of the file
    fingerprint = models.TextField(default="", db_index=True)  # of the words
    page_url = models.TextField(default="")
    play_url = models.TextField(default="")
    recording = models.TextField(default="")  # a local file, for editors only: see `recording_file`
    language = models.TextField(default="")
    origin = models.TextField(default="")
    model = models.TextField(default="")  # empty where no remarks were looked for
    duration = models.FloatField(null=True)
    words = models.PositiveIntegerField(default=0)
    remark_count = models.PositiveIntegerField(default=0)
    withheld_count = models.PositiveIntegerField(default=0)
    periods = models.JSONField(default=list)  # [{kind, start, end, first_turn, last_turn}]
    gaps = models.JSONField(default=list)  # [[start, end]] with no words
    checked = models.BooleanField(default=False)  # an editor has been through all of it
    held = models.BooleanField(default=False)  # nothing of it is shown until an editor has looked
    replaced = models.BooleanField(default=False)  # its first transcript has been replaced by another
    analysis_version = models.TextField(default="")  # see `pipeline.analysis_version`
    related_pending = models.BooleanField(default=False)  # the index of related passages is behind it
    revision = models.PositiveIntegerField(default=0)  # rises whenever what is published may have changed
    added_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["date"]), models.Index(fields=["town", "date"])]

    def __str__(self) -> str:
        return ", ".join(str(part) for part in (self.town, self.body or self.title, self.date) if part)

    @property
    def recording_file(self) -> Path | None:
        """The local recording, if it exists.

        An upload's path is relative to the library, so it survives a move.
        """
        file = current_library().folder / self.recording
        return file if file.is_file() else None

    @property
    def cache_key(self) -> Hashable:
        """A value that tells this revision from any other, of any meeting in any library."""
        return current_library().folder, self.pk, self.revision, self.added_at

    def play_link(self, seconds: float | None) -> str:
        """Return a link to the town's own recording at that second, or "" if it has none."""
        return play_link(self.play_url or self.page_url, seconds)


class Transcript(models.Model):
    """A meeting's bulky parts, apart so that lists of meetings stay quick."""

    meeting = models.OneToOneField(Meeting, models.CASCADE, primary_key=True)
    salience = models.BinaryField()  # as published
    full_salience = models.BinaryField()
    original = models.BinaryField()  # its words before any correction: see `store.blobs`
    agenda = models.JSONField(null=True)  # the town's own, unmasked
    subjects_digest = models.TextField(default="")  # of what the salience was made from


class Sketch(models.Model):
    """A sample of a meeting's phrases, to recognise other transcripts of it: see `analysing.sketching`."""

    meeting = models.OneToOneField(Meeting, models.CASCADE, primary_key=True)
    hashes = models.BinaryField()


class AgendaItem(models.Model):
    """One entry of the agenda that a meeting's portal lists.

    It is not masked, and is not published as it is.
    """

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="agenda")
    position = models.PositiveIntegerField()
    original = models.TextField()  # its title
    start = models.FloatField(null=True)

    class Meta:
        ordering = ["position"]
