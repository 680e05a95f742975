"""Mask, in the text of posts, the words that editors have redacted or withheld from a meeting."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from django.db.models import Q

from townvoice.debate.models import EMPTY, Post
from townvoice.library.models import Meeting, Status
from townvoice.revision.fixes import HIDING
from townvoice.revision.quoting import HiddenWords


def mask_quotations(post: Post, written: str) -> None:
    """Give a post its text, less what is hidden in the meeting that it is on and in any that it cites.

    The post is not saved. It keeps what was written, so that undoing a redaction brings the words back.
    """
    _mask(post, written, _hidden_in)


def mask_posts_again(meeting: Meeting, **_: object) -> None:
    """Mask again the posts on a meeting, and those that cite it, for what is now hidden in it."""
    if not meeting.corrections.filter(action__in=HIDING).exists():
        return
    _hidden_words.cache_clear()  # it may hold a revision that was rolled back
    posts = Post.objects.filter(Q(meeting=meeting) | Q(cites__meeting=meeting)).exclude(state__in=EMPTY)
    changed, hidden_in = [], cache(_hidden_in)
    for post in posts.select_related("cites__meeting"):
        shown = post.text
        _mask(post, post.as_written or post.text, hidden_in)
        if post.text != shown:
            changed.append(post)
    Post.objects.bulk_update(changed, ["text", "as_written"])


def _mask(post: Post, written: str, hidden_in: Callable[[int], HiddenWords | None]) -> None:
    meetings = [post.meeting_id, post.cites.meeting.pk] if post.cites else [post.meeting_id]
    text = written
    for hidden in filter(None, map(hidden_in, meetings)):
        text = hidden.mask(text)
    post.text, post.as_written = text, "" if text == written else written


def _hidden_in(meeting_id: int) -> HiddenWords | None:
    """Return what is now hidden in a meeting, or None if nothing is."""
    meeting = Meeting.objects.filter(
        pk=meeting_id, status=Status.ANALYSED, corrections__action__in=HIDING, corrections__undone_at=None
    ).first()
    if not meeting:
        return None
    return _hidden_words(meeting, meeting.cache_key)


@lru_cache(maxsize=4)
def _hidden_words(meeting: Meeting, _cache_key: Hashable) -> HiddenWords:
    """Work out a meeting's hidden phrases."""
    from townvoice.library.store.loading import load

    stored = load(meeting)
    astray = [
        entry.quote for entry in stored.log if entry.lost and entry.action in HIDING and not entry.undone_at
    ]
    return HiddenWords(stored.revised, [turn.text for turn in stored.turns], astray)
