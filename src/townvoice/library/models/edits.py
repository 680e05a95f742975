"""The log of editors' fixes to a meeting, and their independent labels."""

from django.db import models
from django.utils import timezone

from townvoice.library.models.meetings import Meeting
from townvoice.revision.fixes import Fix


class Action(models.TextChoices):
    SECTION = "section"
    ROLE = "role"
    KIND = "kind"
    NAME = "name"
    TOPIC = "topic"
    WORDS = "words"
    SPLIT = "split"
    JOIN = "join"
    WITHHOLD = "withhold"
    REDACT = "redact"
    VERIFY = "verify"
    REMARK = "remark"  # which turns a remark is made of
    ITEM_START = "item start"
    ITEM = "item"  # its title, number, type or decision
    VERIFY_ITEM = "verify item"
    SIDE = "side"  # a remark's item, and its side on it
    UNMASK = "unmask"
    CHECK = "check"  # an editor has been through the whole meeting
    RELEASE = "release"  # an editor has looked at a new transcript in which hidden words were not found


class Correction(models.Model):
    """One entry in a log that is replayed, oldest first, over the original words. For editors only."""

    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="corrections")
    action = models.TextField()  # an `Action`
    address = models.JSONField(default=dict)  # its words, by their permanent places: see `Fix.address`
    quote = models.TextField(default="")  # the first of them, unmasked, to show in the log
    value = models.TextField(default="")
    author = models.TextField(default="")
    made_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)
    lost = models.BooleanField(default=False)  # its words were not found in a later transcript

    class Meta:
        ordering = ["id"]

    def as_fix(self) -> Fix:
        """Return this entry in the form that `pipeline.analyze` takes."""
        return Fix.at(self.address, self.action, self.value, self.lost)


class Labelling(models.Model):
    """One editor's independent labels. They train and measure agreement, and change nothing published."""

    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="labellings")
    author = models.TextField()
    turns = models.JSONField(default=list)  # [[passage, section, role]], for each turn that the editor saw
    finished = models.BooleanField(default=False)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["meeting", "author"], name="one_labelling_an_editor")]
