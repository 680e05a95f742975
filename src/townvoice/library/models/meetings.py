"""Towns, the sources that are followed, and their meetings and documents."""

import datetime
from pathlib import Path

from django.db import models
from django.dispatch import Signal
from django.utils import timezone

from townvoice.library.folder import current_library
from townvoice.sources import play_link

STALE_AFTER = datetime.timedelta(days=7)

# Sent inside the transaction, with the `meeting` and `carry`, which gives a `Passage` in the new transcript
# or None. A receiver moves what it has attached to the words, and returns a line for each that it could not.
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
        """`failing`, `stale` (not read for a week, or never) or `ok`."""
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
    """A meeting, whether or not its words were ever had, or a document."""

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
    checked = models.BooleanField(default=False)  # its log says that an editor has been through all of it
    held = models.BooleanField(default=False)  # nothing of it is shown until an editor has looked
    replaced = models.BooleanField(default=False)  # its first transcript has given way to another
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
        """An upload's path starts at the library, so that it holds in a backup or after a move."""
        file = current_library().folder / self.recording
        return file if file.is_file() else None

    def play_link(self, seconds: float | None) -> str:
        """The town's own recording from that moment, or nothing."""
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
    """A sample of a meeting's phrases, to know another transcript of it by: see `analysing.sketching`."""

    meeting = models.OneToOneField(Meeting, models.CASCADE, primary_key=True)
    hashes = models.BinaryField()


class AgendaItem(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="agenda")
    position = models.PositiveIntegerField()
    title = models.TextField()
    original = models.TextField()
    start = models.FloatField(null=True)

    class Meta:
        ordering = ["position"]
