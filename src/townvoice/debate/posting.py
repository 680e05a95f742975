"""Writing, reporting and moderating posts."""

import re

from django.contrib.auth.models import User

from townvoice import privacy
from townvoice.debate.models import Passage, Post, Report, State, TrustedAuthor
from townvoice.debate.relations import RELATIONS
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.store.transactions import writing

LONGEST_POST = 4000
LONGEST_REASON = 500
LINK = re.compile(r"https?://\S+")
# Control characters, overrides of the writing direction, and halves of characters.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def write(
    author: User, on: Passage | Post, relation: str, text: str, *, cites: Passage | None = None
) -> Post:
    """Attach a post to a sentence or to another post. An answer that cites a later meeting needs no text."""
    if relation not in RELATIONS:
        raise TownVoiceError("Choose what your post does, such as asking for evidence or giving an example.")
    text = publishable(text)
    if not text and not cites:
        raise TownVoiceError("Your post has no words yet.")
    with writing():
        if isinstance(on, Post):
            on.refresh_from_db()
            if on.state != State.PUBLISHED:
                raise TownVoiceError("That post is not published, so it takes no replies.")
        if cites:
            _check_answer(on, relation, cites.meeting)
        post = placed(
            Post(author=author, author_name=author.username, relation=relation, text=text), on, cites
        )
        if twin := _sent_before(post):
            return twin
        trusted = author.is_staff or TrustedAuthor.objects.filter(user=author).exists()
        post.state = State.PUBLISHED if trusted else State.WAITING
        return keep(post)


def publishable(text: str) -> str:
    """Tidied, and masked as speech is."""
    text = UNSHOWABLE.sub("", text.replace("\r\n", "\n")).strip()
    # Until nothing changes, so that the result passes through an export and an import as it is.
    while len(text) <= LONGEST_POST and (masked := _masked(text)) != text:
        text = masked
    if len(text) > LONGEST_POST:
        raise TownVoiceError(f"A post has at most {LONGEST_POST:,} characters, and this has {len(text):,}.")
    return text


def _masked(text: str) -> str:
    """A link to evidence stays whole, whatever its digits look like."""
    links = [link.span() for link in LINK.finditer(text)]
    spans = privacy.private_spans(text)
    return privacy.withhold(text, [(a, b) for a, b in spans if not any(x <= a and b <= y for x, y in links)])


def placed(post: Post, on: Passage | Post, cites: Passage | None = None) -> Post:
    post.meeting_id, post.cites = on.meeting.pk, cites
    if isinstance(on, Post):
        post.parent, post.thread_id = on, on.thread_id or on.pk
    else:
        post.about = on
    return post


def keep(post: Post) -> Post:
    """Inside `writing()`."""
    for passage in filter(None, [post.about, post.cites]):
        passage.save()
    post.save()
    return post


def can_answer(later: Meeting, asked_at: Meeting) -> bool:
    """Another meeting of the same town, not known to be earlier."""
    earlier = later.date and asked_at.date and later.date < asked_at.date
    return later != asked_at and later.town == asked_at.town and not earlier


def delete(post: Post) -> None:
    with writing():
        post.refresh_from_db()
        post.erase()


def report(post: Post, reporter: User, reason: str) -> None:
    if len(reason) > LONGEST_REASON:
        raise TownVoiceError(f"Give the reason in at most {LONGEST_REASON} characters.")
    with writing():
        reason = UNSHOWABLE.sub("", reason).strip()
        Report.objects.update_or_create(post=post, reporter=reporter, defaults={"reason": reason})


def moderate(post: Post, *, publish: bool) -> None:
    """Publishing a post trusts its author from then on. Hiding one sends their next back to the queue."""
    with writing():
        post.refresh_from_db()
        if post.state == State.DELETED:
            raise TownVoiceError("Its author has deleted that post.")
        if post.author and not publish:
            TrustedAuthor.objects.filter(user=post.author).delete()
        elif post.author and post.state != State.PUBLISHED:
            TrustedAuthor.objects.get_or_create(user=post.author)
        post.state = State.PUBLISHED if publish else State.HIDDEN
        post.save(update_fields=["state"])
        Report.objects.filter(post=post).delete()


def _check_answer(on: Passage | Post, relation: str, later: Meeting) -> None:
    if not (isinstance(on, Post) and RELATIONS[on.relation].wants) or RELATIONS[relation].wants:
        raise TownVoiceError("A sentence can be marked only as an answer to a question.")
    if not can_answer(later, on.meeting):
        raise TownVoiceError(f"The answer must come from a later meeting in {on.meeting.town}.")


def _sent_before(post: Post) -> Post | None:
    """A double click or a reload sends the same form twice."""
    same = {name: getattr(post, name) for name in ("meeting_id", "parent", "author", "relation", "text")}

    def places(post: Post) -> list[object]:
        return [passage and (passage.meeting.pk, passage.anchor) for passage in (post.about, post.cites)]

    return next((twin for twin in Post.objects.filter(**same) if places(twin) == places(post)), None)
