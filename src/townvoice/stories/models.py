"""Stories, what editors have put in or taken out, and the remarks and items that now belong."""

from django.db import models

from townvoice.library.models import Item, Meeting, Remark, Town
from townvoice.storylines.terms import capitalised, term_key


class Status(models.TextChoices):
    PROPOSED = "proposed"
    KEPT = "kept"  # only these are published
    DISMISSED = "dismissed"  # remembered, so that it is not proposed again


class Story(models.Model):
    """One matter, followed across a town's meetings.

    Show its `title` and `heard_terms`, because its `name` and `terms` may hold words that are now hidden.
    """

    town = models.ForeignKey(Town, models.CASCADE, related_name="stories")
    name = models.TextField()
    terms = models.JSONField(default=list)
    status = models.TextField(choices=Status.choices, default=Status.PROPOSED)
    # A merged story keeps its own terms and choices, so that it can be taken out again.
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, related_name="parts")
    heard_terms = models.JSONField(default=list)  # the terms that its published remarks and items have now
    lapsed_terms = models.JSONField(default=list)  # the terms that they had once, but no longer
    revision = models.PositiveIntegerField(default=0)  # 0 until an editor does something to it

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """Its name, unless that has a word of a term which has since been hidden wherever it was said."""
        lapsed, heard, named = (
            set(term_key(" ".join(terms)).split())
            for terms in (self.lapsed_terms, self.heard_terms, [self.name])
        )
        if named.isdisjoint(lapsed - heard):
            return self.name
        return capitalised(self.heard_terms[0]) if self.heard_terms else "Untitled story"

    @property
    def is_published(self) -> bool:
        return self.status == Status.KEPT and self.merged_into_id is None


class Choice(models.Model):
    """An editor's decision to put one remark or item in a story, or to take it out.

    It is kept by the lasting id, so it outlives any analysis.
    """

    story = models.ForeignKey(Story, models.CASCADE, related_name="choices")
    kind = models.TextField()  # "remark" or "item"
    chosen_id = models.TextField()
    belongs = models.BooleanField()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["story", "kind", "chosen_id"], name="one_choice")]


class Member(models.Model):
    """A published remark or item that belongs to a story. See `joining`, which makes every one of these."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="members")
    # No cascade: `join_meeting` deletes these in the same transaction, and must see which stories they left.
    meeting = models.ForeignKey(Meeting, models.DO_NOTHING, related_name="+")
    remark = models.ForeignKey(Remark, models.DO_NOTHING, null=True, related_name="+")
    item = models.ForeignKey(Item, models.DO_NOTHING, null=True, related_name="+")
    terms = models.JSONField(default=list)  # the story's terms that it has


class Proposed(models.Model):
    """Which of a town's meetings the present proposals were made from."""

    town = models.OneToOneField(Town, models.CASCADE, primary_key=True)
    stamp = models.TextField()
