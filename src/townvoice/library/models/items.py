"""A meeting's items: its chapters, with their decisions and tallies. An item keeps its row and its id."""

from __future__ import annotations

from dataclasses import fields
from typing import Any, ClassVar

from django.db import models

from townvoice import meeting as plain
from townvoice.agenda import Tally
from townvoice.agenda.writing import RESULTS, UNTITLED
from townvoice.library.models.meetings import Meeting


class PublishedItems(models.Manager["Item"]):
    def get_queryset(self) -> models.QuerySet[Item]:
        return super().get_queryset().filter(withheld=False)


class Item(models.Model):
    """One item of a stored meeting.

    `objects` and `meeting.items` leave out the items of a held meeting, and `everything` is for editors.
    """

    # The fields of `meeting.Item` that are stored, each in the column of its name.
    ANALYSED = ("start", "end", "type", "outcome", "decided", "yes", "no", "resumes")
    QUOTES = ("number", "title", "evidence")  # stored in the same way, but masked
    WORDS = ("words", "title_words", "evidence_words")

    id = models.TextField(primary_key=True)  # stable: see `published.find_item`
    meeting = models.ForeignKey(Meeting, models.CASCADE, related_name="items")
    position = models.PositiveIntegerField()
    start = models.FloatField(null=True)
    end = models.FloatField(null=True)
    type = models.TextField()
    number = models.TextField(null=True)
    title = models.TextField(null=True)
    outcome = models.TextField(default="none")
    decided = models.FloatField(null=True)  # when the result is announced
    yes = models.PositiveIntegerField(null=True)  # on the motion, which may have been a motion to deny
    no = models.PositiveIntegerField(null=True)
    evidence = models.TextField(null=True)  # the words that announce the result
    resumes = models.PositiveIntegerField(null=True)  # position of the item that first took up this matter
    in_favour = models.PositiveIntegerField(default=0)  # people, each counted once: see `store.tallies`
    against = models.PositiveIntegerField(default=0)
    mixed = models.PositiveIntegerField(default=0)
    unclear = models.PositiveIntegerField(default=0)
    checked = models.JSONField(default=list)  # the fields that a person has settled
    tally_verified = models.BooleanField(default=False)  # a person settled the side of each of its remarks
    withheld = models.BooleanField(default=False)
    first_turn = models.PositiveIntegerField()
    first_offset = models.PositiveIntegerField()  # the character of `Turn.original` at which it begins
    first_word = models.PositiveIntegerField()  # its position among the words of the uncorrected transcript
    last_word = models.PositiveIntegerField()
    nameless_title = models.TextField(null=True)  # for bulk outputs, with speakers' names masked as well
    nameless_evidence = models.TextField(null=True)
    original = models.JSONField(default=dict)  # its QUOTES unmasked, and its WORDS: for editors only

    objects: ClassVar[PublishedItems] = PublishedItems()
    everything: ClassVar[models.Manager[Item]] = models.Manager()

    class Meta:
        ordering = ["meeting_id", "position"]
        indexes = [models.Index(fields=["outcome"], name="item_outcomes")]

    def __str__(self) -> str:
        """Its number and heading, such as "7A. Rezoning of the mill"."""
        return f"{self.number}. {self.heading}" if self.number else self.heading

    @property
    def heading(self) -> str:
        """Its title or, if it has none, what type of item it is."""
        return self.title or UNTITLED[self.type]

    @property
    def result(self) -> str | None:
        """Its outcome as people read it, or None if nothing was decided."""
        return RESULTS.get(self.outcome)

    @property
    def tally(self) -> Tally:
        return Tally(**{side.name: getattr(self, side.name) for side in fields(Tally)})

    @property
    def title_verified(self) -> bool:
        return "title" in self.checked

    @property
    def decision_verified(self) -> bool:
        """Whether a person has settled its outcome, and its count if it has one."""
        return "outcome" in self.checked and (self.yes is None or "count" in self.checked)

    @property
    def verified(self) -> bool:
        return self.title_verified and self.decision_verified

    def as_plain(self, *, masked: bool = False) -> plain.Item:
        """Return it as the stages pass it on. Its title and evidence are unmasked unless `masked` is set."""
        stored: dict[str, Any] = {name: getattr(self, name) for name in self.ANALYSED}
        stored |= {name: getattr(self, name) if masked else self.original[name] for name in self.QUOTES}
        stored |= {name: read_words(self.original[name]) for name in self.WORDS}
        return plain.Item(**stored, checked=frozenset(self.checked))


def stored_words(words: range | None) -> list[int] | None:
    """Return a range of word positions in a form that JSON can hold."""
    return None if words is None else [words.start, words.stop]


def read_words(stored: list[int] | None) -> range | None:
    return None if stored is None else range(*stored)
