"""What editors have decided about who is who in a town, and what is suggested to them. For editors only."""

from typing import Any

from django.db import models
from django.utils import timezone

from townvoice.library.models.meetings import Town
from townvoice.people import Decision


class PersonDecision(models.Model):
    """One entry in a town's log: see `people.Decision`."""

    town = models.ForeignKey(Town, models.CASCADE, related_name="person_decisions")
    action = models.TextField()
    people = models.JSONField()
    name = models.TextField(default="")
    remarks = models.JSONField(default=dict)
    summary = models.TextField()  # a sentence for the log
    author = models.TextField(default="")
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def as_plain(self) -> Decision:
        action: Any = self.action
        return Decision(action, self.people, self.name, self.remarks)


class PersonSuggestions(models.Model):
    """The latest suggestions for a town. They can be made again at any time."""

    town = models.OneToOneField(Town, models.CASCADE, primary_key=True)
    stamp = models.TextField()  # changes with the town's meetings, and so shows when these are out of date
    pairs = models.JSONField()  # the fields of each `people.suggesting.Suggestion`
