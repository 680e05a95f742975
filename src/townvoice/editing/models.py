"""The tables of uploads, and of the sources that the running site keeps in sync."""

from pathlib import Path

from django.db import models
from django.utils import timezone

from townvoice.library import current_library
from townvoice.library.folder import UPLOADS
from townvoice.library.models import Meeting, Source

NOT_BEGUN = "Starting"
AGENDA_FOLDER = "agenda"


class Upload(models.Model):
    """A file or a URL that an editor sent in, and how far its analysis has come. For editors only."""

    file_name = models.TextField(default="")
    url = models.TextField(default="")
    trust_private = models.BooleanField(default=False)  # the URL may be on the site's own network
    kind = models.TextField(default="meeting")
    intent = models.TextField(default="add")  # or "replace" its meeting's transcript, or keep it "separate"
    town = models.TextField()
    body = models.TextField(default="")
    date = models.DateField(null=True)
    play_url = models.TextField(default="")
    author = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    state = models.TextField(default="running")  # then added, replaced, known, copy or failed
    stage = models.TextField(default=NOT_BEGUN)
    share = models.FloatField(null=True)  # how much of the stage is done, where that is known
    message = models.TextField(default="")
    meeting = models.ForeignKey(Meeting, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-id"]

    @property
    def folder(self) -> Path:
        return current_library().folder / UPLOADS / str(self.pk)

    @property
    def agenda(self) -> Path | None:
        """The agenda that was sent with it."""
        return next((self.folder / AGENDA_FOLDER).glob("*"), None)


class Schedule(models.Model):
    """A source that the running site keeps in sync, and how that is going. For owners only."""

    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="+")
    due_at = models.DateTimeField()
    fetching = models.TextField(default="")  # the title of the meeting that is being fetched
    report = models.TextField(default="")  # what the last reading of its list left out

    @property
    def is_due(self) -> bool:
        return self.due_at <= timezone.now()
