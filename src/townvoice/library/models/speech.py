"""Turns and remarks. Their rows are written anew by every correction: refer to them by `Anchor` or id."""

from __future__ import annotations

from typing import ClassVar

from django.db import models

from townvoice import meeting as plain
from townvoice.library.analysing.masking import excerpt
from townvoice.library.models.meetings import AgendaItem, Meeting


class Turn(models.Model):
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="turns", db_index=False)
    position = models.PositiveIntegerField()
    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    speaker = models.TextField(null=True)
    section = models.TextField()
    role = models.TextField()
    kind = models.TextField()
    confidence = models.FloatField()
    remark_id = models.TextField(null=True)
    withheld = models.BooleanField(default=False)  # all of it
    masks = models.JSONField(default=list)  # [[start, end]] in `original`
    original = models.TextField()  # corrected but unmasked: for editors only
    clock = models.JSONField(default=list)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["meeting", "position"], name="one_turn_a_position")]

    @property
    def text(self) -> str:
        return self.excerpt(0, len(self.original))

    def excerpt(self, start: int, end: int) -> str:
        """The published words for a span of `original`, such as a sentence."""
        return excerpt(self.original, self.masks, start, end)

    def as_plain(self) -> plain.Turn:
        """Unmasked."""
        clock = tuple((offset, seconds) for offset, seconds in self.clock)
        labels = {name: getattr(self, name) for name in ("section", "role", "kind", "confidence")}
        return plain.Turn(self.original, self.start, self.end, self.speaker, clock, **labels)


class PublishedRemarks(models.Manager["Remark"]):
    def get_queryset(self) -> models.QuerySet[Remark]:
        return super().get_queryset().filter(withheld=False)


class Remark(models.Model):
    """`objects` and `meeting.remarks` leave out what is withheld; `everything` is for editors."""

    id = models.TextField(primary_key=True)  # stable: see `published.find_remark`
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="remarks")
    key = models.BigIntegerField(unique=True)  # orders by date, meeting and time; its row in the index
    kind = models.TextField()
    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    speaker = models.TextField(null=True)
    name = models.TextField(null=True)
    confidence = models.FloatField()
    topic = models.TextField(null=True)
    topic_confidence = models.FloatField(null=True)
    runner_up = models.TextField(null=True)
    agenda_item = models.ForeignKey(AgendaItem, models.SET_NULL, null=True, related_name="remarks")
    verified = models.BooleanField(default=False)  # an editor checked the words against the recording
    corrected = models.BooleanField(default=False)  # an editor changed something in it
    withheld = models.BooleanField(default=False)
    turns = models.JSONField()  # positions
    first_word = models.PositiveIntegerField()  # its place among the words as first read
    last_word = models.PositiveIntegerField()
    gist = models.TextField(null=True)
    text = models.TextField()

    objects: ClassVar[PublishedRemarks] = PublishedRemarks()
    everything: ClassVar[models.Manager[Remark]] = models.Manager()

    class Meta:
        ordering = ["key"]
        indexes = [
            # Covers the counts by topic, which then never read a remark's words.
            models.Index(
                fields=["withheld", "topic", "meeting", "name", "speaker", "key"], name="remark_topics"
            ),
            models.Index(fields=["verified", "confidence"], name="remark_review"),
        ]
