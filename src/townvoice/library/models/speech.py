"""The tables of turns and remarks.

A remark keeps its row and id through corrections, but turns are cut again each time, so anything that refers
to words should use a `Passage`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from django.db import models

from townvoice import meeting as plain
from townvoice.library.models.items import Item, read_words
from townvoice.library.models.meetings import Meeting
from townvoice.revision.masking import excerpt
from townvoice.revision.places import Place
from townvoice.revision.settling import remark_of


class Turn(models.Model):
    """One turn of a stored meeting. Its `text` is masked, and its `original` is not."""

    LABELS = ("section", "role", "kind", "confidence")

    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="turns", db_index=False)
    position = models.PositiveIntegerField()
    begins = models.JSONField(default=list)  # a permanent place: see `edge`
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
    name_masks = models.JSONField(default=list)  # the same, for names that bulk outputs hide as well
    original = models.TextField()  # corrected but unmasked: for editors only
    original_speaker = models.TextField(null=True)
    clock = models.JSONField(default=list)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["meeting", "position"], name="one_turn_a_position")]

    @property
    def text(self) -> str:
        """Its words as published, with the masks in place."""
        return self.excerpt(0, len(self.original))

    @property
    def edge(self) -> Place:
        """The permanent place at which it begins."""
        return tuple(self.begins)

    def excerpt(self, start: int, end: int) -> str:
        """Return the published words for a span of `original`, such as a sentence."""
        return excerpt(self.original, self.masks, start, end)

    def as_plain(self) -> plain.Turn:
        """Return it as the stages pass it on, with its words and speaker unmasked."""
        clock = tuple((offset, seconds) for offset, seconds in self.clock)
        labels = {name: getattr(self, name) for name in self.LABELS}
        return plain.Turn(self.original, self.start, self.end, self.original_speaker, clock, **labels)


class PublishedRemarks(models.Manager["Remark"]):
    def get_queryset(self) -> models.QuerySet[Remark]:
        return super().get_queryset().filter(withheld=False)


class Remark(models.Model):
    """One remark of a stored meeting.

    `objects` and `meeting.remarks` leave out withheld remarks, and `everything` is for editors.
    """

    # The fields of `meeting.Remark` that are stored, each in the column of its name.
    ANALYSED = (
        "kind", "start", "end", "speaker", "name", "confidence", "text", "turns",
        *plain.TOPIC_RANKS, "topic_confidence", "runner_up", "gist", "stance", "stance_evidence",
    )  # fmt: skip

    id = models.TextField(primary_key=True)  # stable: see `published.find_remark`
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="remarks")
    key = models.BigIntegerField(unique=True)  # orders by date, meeting and time; its row in the index
    kind = models.TextField()
    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    speaker = models.TextField(null=True)
    name = models.TextField(null=True)
    original_name = models.TextField(null=True)  # even if it is hidden: for editors only
    name_is_typed = models.BooleanField(default=False)  # an editor gave this remark its name
    person = models.TextField(default="", db_index=True)  # who made it, within its town: never published
    confidence = models.FloatField()
    topic = models.TextField(null=True)  # the main one
    second_topic = models.TextField(null=True)
    third_topic = models.TextField(null=True)
    topic_confidence = models.FloatField(null=True)
    runner_up = models.TextField(null=True)
    item = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="remarks")  # what it is about
    spoken_in = models.ForeignKey(Item, models.SET_NULL, null=True, related_name="remarks_heard")
    stance = models.TextField(default="none")  # on that item's proposal
    stance_evidence = models.TextField(null=True)
    stance_start = models.FloatField(null=True)  # when that evidence is spoken
    stance_words = models.JSONField(null=True)  # its first and last positions among the meeting's words
    checked = models.JSONField(default=list)  # which of "item" and "stance" a person has settled
    verified = models.BooleanField(default=False)  # an editor checked the words against the recording
    corrected = models.BooleanField(default=False)  # an editor changed something in it
    withheld = models.BooleanField(default=False)
    turns = models.JSONField()  # the positions of its turns
    first_word = models.PositiveIntegerField()  # its position among the words of the uncorrected transcript
    last_word = models.PositiveIntegerField()
    gist = models.TextField(null=True)
    text = models.TextField()
    nameless_gist = models.TextField(null=True)  # for bulk outputs, with speakers' names masked as well
    nameless_text = models.TextField(default="")

    objects: ClassVar[PublishedRemarks] = PublishedRemarks()
    everything: ClassVar[models.Manager[Remark]] = models.Manager()

    class Meta:
        ordering = ["key"]
        indexes = [
            # Covers the counts and filters by topic, which then never read a remark's words.
            models.Index(
                fields=["withheld", *plain.TOPIC_RANKS, "meeting", "name", "speaker", "person", "key"],
                name="remark_topics",
            ),
            models.Index(fields=["verified", "confidence"], name="remark_review"),
        ]

    @property
    def topics(self) -> list[str]:
        """Up to three topics, the main one first."""
        return [topic for name in plain.TOPIC_RANKS if (topic := getattr(self, name))]

    @property
    def agenda_item(self) -> Item | None:
        """The item that it is about or, if there is none, the one during which it was made."""
        return self.item or self.spoken_in

    @property
    def person_id(self) -> str | None:
        """Who made it, for an export with names. It is None where it would give a hidden name away."""
        return None if self.original_name and not self.name else f"{self.meeting.town.slug}-{self.person}"

    @property
    def stance_verified(self) -> bool:
        return "stance" in self.checked

    def as_plain(self, turns: Sequence[plain.Turn]) -> plain.Remark:
        """Return it with its words, name and speaker unmasked, given the meeting's unmasked turns."""
        spoken = remark_of("", turns, self.turns)
        stored = {
            name: getattr(self, name) for name in set(self.ANALYSED) - {"text", "speaker", "turns", "name"}
        }
        stored |= {"stance_words": read_words(self.stance_words), "checked": frozenset(self.checked)}
        item = self.item.position if self.item else None
        return replace(spoken, name=self.original_name, item=item, **stored)
