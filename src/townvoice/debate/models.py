"""The tables of posts, the sentences that they are about, and moderation."""

from __future__ import annotations

import uuid
from collections.abc import Callable

from django.contrib.auth.models import User
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from townvoice.debate.relations import RELATIONS, Relation
from townvoice.library.models import Meeting, transcript_replaced
from townvoice.revision import places
from townvoice.revision.fixes import read_passage


class Passage(models.Model):
    """The sentence that a post is about or cites. Show it only after `passages.refresh`."""

    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="+")
    anchor = models.JSONField(null=True)  # two permanent places in its words; null for the whole meeting
    # Where the anchor was at that revision of the meeting, and what was published there.
    revision = models.PositiveIntegerField()
    sentence = models.PositiveIntegerField(null=True)
    start = models.FloatField(null=True)
    text = models.TextField(default="")

    class Meta:
        verbose_name = "quoted sentence"

    @property
    def url(self) -> str:
        place = "" if self.sentence is None else f"?s={self.sentence}#s{self.sentence}"
        return reverse("web:meeting", args=[self.meeting.key]) + place


class State(models.TextChoices):
    WAITING = "waiting"
    PUBLISHED = "published"
    HIDDEN = "hidden"
    DELETED = "deleted"  # an empty shell, which keeps its replies in place and an import from reviving it
    ABSENT = "absent"  # a shell for a post that was hidden where it was exported. A later import may fill it.


EMPTY = (State.DELETED, State.ABSENT)


def new_iri() -> str:
    return uuid.uuid4().urn


class Post(models.Model):
    """One post. It either opens a thread and has `about`, or is a reply and has `parent` and `thread`."""

    iri = models.TextField(unique=True, default=new_iri)
    meeting = models.ForeignKey(Meeting, models.PROTECT, related_name="+")
    about = models.OneToOneField(Passage, models.CASCADE, null=True, related_name="+")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    thread = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    cites = models.OneToOneField(Passage, models.CASCADE, null=True, related_name="+")  # a later answer
    relation = models.TextField()
    text = models.TextField()  # masked before it is stored
    as_written = models.TextField(default="")  # only if it quotes what an editor has hidden: never shown
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")  # null if imported
    author_name = models.TextField()
    state = models.TextField(choices=State.choices)
    made_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)  # when its writer last changed it

    meeting_id: int
    parent_id: int | None
    thread_id: int | None
    author_id: int | None

    class Meta:
        ordering = ["made_at", "iri"]
        indexes = [models.Index(fields=["state", "made_at"])]

    def get_absolute_url(self) -> str:
        return reverse("debate:post", args=[self.pk])

    @property
    def intent(self) -> Relation | None:
        return RELATIONS.get(self.relation)

    @property
    def edition(self) -> str:
        """A string that changes each time that its writer edits it."""
        return self.edited_at.isoformat() if self.edited_at else ""

    @property
    def passage(self) -> Passage:
        """What its thread is about."""
        about = (self.thread or self).about
        assert about
        return about

    def erase(self) -> None:
        """Delete the post's words and author, leaving an empty shell that keeps its replies in place."""
        cited, self.cites, self.author = self.cites, None, None
        self.state, self.text, self.author_name, self.relation = State.DELETED, "", "", ""
        self.as_written = ""
        self.save()
        Report.objects.filter(post=self).delete()
        if cited:
            cited.delete()


class Report(models.Model):
    """A reader's report of a post. It lasts until an editor has judged the post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.CASCADE, related_name="+")
    reason = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "reporter"], name="one_report_a_person")]


class TrustedAuthor(models.Model):
    """Someone who has had a post approved and none hidden since, and whose posts need no approval."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")


@receiver(pre_delete, sender=User)
def erase_posts_with_account(instance: User, **_: object) -> None:
    for post in Post.objects.filter(author=instance):
        post.erase()


@receiver(transcript_replaced)
def carry_posts(
    meeting: Meeting, carry: Callable[[places.Passage], places.Passage | None], **_: object
) -> list[str]:
    """Move each post to its sentence in a new transcript. One that cannot be placed stays, unattached."""
    unplaced = []
    for passage in Passage.objects.filter(meeting=meeting, anchor__isnull=False):
        carried = carry(read_passage(passage.anchor))
        if not carried and passage.sentence is not None:
            unplaced.append(f"A post about: “{' '.join(passage.text.split()[:12])}”")
        passage.anchor = carried or places.NOWHERE
        passage.save(update_fields=["anchor"])
    return unplaced
