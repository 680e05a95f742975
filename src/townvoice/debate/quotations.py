"""Masks, in the text of posts, the words that editors have redacted or withheld from a meeting."""

from __future__ import annotations

from functools import lru_cache
from pathlib import Path

from django.db.models import Q

from townvoice.debate.models import EMPTY, Post
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.revision.fixes import HIDING
from townvoice.revision.quoting import HiddenWords


def mask_quotations(post: Post, written: str) -> None:
    """Give a post its text, less what is hidden in the meeting that it is on and in any that it cites.

    The post is not saved. It keeps what was written, so that undoing a redaction brings the words back.
    """
    text = written
    meetings = {post.meeting_id, post.cites.meeting.pk if post.cites else post.meeting_id}
    hiding = Meeting.objects.filter(
        pk__in=meetings, status=Status.ANALYSED, corrections__action__in=HIDING, corrections__undone_at=None
    )
    for meeting in hiding.distinct():
        text = _hidden_words(meeting, meeting.revision, meeting.added_at, current_library().folder).mask(text)
    post.text, post.as_written = text, "" if text == written else written


def mask_posts_again(meeting: Meeting, **_: object) -> None:
    """Bring the posts on a meeting, and those that cite it, up to what is now hidden in it."""
    if not meeting.corrections.filter(action__in=HIDING).exists():
        return
    _hidden_words.cache_clear()  # it may hold a revision that was rolled back
    posts = Post.objects.filter(Q(meeting=meeting) | Q(cites__meeting=meeting)).exclude(state__in=EMPTY)
    changed = []
    for post in posts.select_related("cites__meeting"):
        shown = post.text
        mask_quotations(post, post.as_written or post.text)
        if post.text != shown:
            changed.append(post)
    Post.objects.bulk_update(changed, ["text", "as_written"])


@lru_cache(maxsize=4)
def _hidden_words(meeting: Meeting, _revision: int, _added_at: object, _library: Path) -> HiddenWords:
    from townvoice.library.store.loading import load

    stored = load(meeting)
    astray = [
        entry.quote for entry in stored.log if entry.lost and entry.action in HIDING and not entry.undone_at
    ]
    return HiddenWords(stored.revised, [turn.text for turn in stored.turns], astray)
