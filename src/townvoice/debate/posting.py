"""Writing, reporting and moderating posts."""

import re

from django.contrib.auth.models import User
from django.utils import timezone

from townvoice.debate.models import EMPTY, Passage, Post, Report, State, TrustedAuthor
from townvoice.debate.quotations import mask_quotations
from townvoice.debate.relations import RELATIONS
from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.store.transactions import writing
from townvoice.privacy.writing import mask

LONGEST_POST = 4000
LONGEST_REASON = 500
# Control characters, overrides of the writing direction, and halves of characters.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def write(
    author: User, on: Passage | Post, relation: str, text: str, *, cites: Passage | None = None
) -> Post:
    """Attach a post to a sentence or to another post. An answer that cites a later meeting needs no text."""
    text = _checked_text(relation, text, cites)
    with writing():
        if isinstance(on, Post):
            on.refresh_from_db()
            if on.state != State.PUBLISHED:
                raise TownVoiceError("That post has been deleted or taken down, so it takes no replies.")
        if cites:
            _check_answer(on, relation, cites.meeting)
        post = placed(
            Post(author=author, author_name=author.username, relation=relation, text=text), on, cites
        )
        if twin := _sent_before(post):
            return twin
        post.state = State.PUBLISHED if _is_trusted(author) else State.WAITING
        return keep(post)


def edit(post: Post, relation: str, text: str) -> None:
    """Change a post for its writer. It waits for an editor again if their next new post would."""
    text = _checked_text(relation, text, post.cites)
    with writing():
        post.refresh_from_db()
        if post.author is None or post.state not in (State.PUBLISHED, State.WAITING):
            raise TownVoiceError("That post has been deleted or hidden, so it cannot be edited.")
        if relation != post.relation and Post.objects.filter(parent=post).exclude(state__in=EMPTY).exists():
            raise TownVoiceError("This post has replies, so only its words can change, and not what it does.")
        if post.cites and RELATIONS[relation].wants:
            raise TownVoiceError("A sentence can be marked only as an answer to a question.")
        if (relation, text) != (post.relation, post.text):
            post.relation, post.edited_at = relation, timezone.now()
            mask_quotations(post, text)
            post.state = post.state if _is_trusted(post.author) else State.WAITING
            post.save()


def tidied(text: str) -> str:
    """Return `text` without the characters that cannot be shown, or the space around it."""
    return UNSHOWABLE.sub("", text.replace("\r\n", "\n")).strip()


def publishable(text: str) -> str:
    """Return `text` as a post would store it: tidied, and with clear personal details masked."""
    text = tidied(text)
    # Mask until nothing changes, so that an export and an import leave the text as it is.
    while len(text) <= LONGEST_POST and (masked := mask(text)) != text:
        text = masked
    if len(text) > LONGEST_POST:
        raise TownVoiceError(f"A post has at most {LONGEST_POST:,} characters, and this has {len(text):,}.")
    return text


def placed(post: Post, on: Passage | Post, cites: Passage | None = None) -> Post:
    """Attach a post that is not yet saved, and mask whatever it quotes of its meeting's hidden words."""
    post.meeting_id, post.cites = on.meeting.pk, cites
    mask_quotations(post, post.text)
    if isinstance(on, Post):
        post.parent, post.thread_id = on, on.thread_id or on.pk
    else:
        post.about = on
    return post


def keep(post: Post) -> Post:
    """Save a post and its passages. Call it inside `writing()`."""
    for passage in filter(None, [post.about, post.cites]):
        passage.save()
    post.save()
    return post


def can_answer(later: Meeting, asked_at: Meeting) -> bool:
    """Return whether `later` is another meeting of the same town, and is not known to be earlier."""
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


def moderate(post: Post, *, publish: bool, seen_as: str | None = None, edition: str | None = None) -> None:
    """Publish a post, which trusts its author from then on, or hide it, which sends their next to the queue.

    `seen_as` is the state in which the editor saw the post. If it has been hidden since, it is not published.
    Nor is it if its writer has changed it since the `edition` that the editor saw.
    """
    seen_as, edition = seen_as or post.state, post.edition if edition is None else edition
    with writing():
        post.refresh_from_db()
        if post.state in EMPTY:
            raise TownVoiceError("That post has been deleted.")
        if publish and post.state == State.HIDDEN != seen_as:
            raise TownVoiceError(
                "Another editor has just hidden that post, so it stays hidden. You will find it under Hidden."
            )
        if publish and post.edition != edition:
            raise TownVoiceError("Its writer has just changed that post. Read it again.")
        if post.author and not publish:
            TrustedAuthor.objects.filter(user=post.author).delete()
        elif post.author and post.state != State.PUBLISHED:
            TrustedAuthor.objects.get_or_create(user=post.author)
        post.state = State.PUBLISHED if publish else State.HIDDEN
        post.save(update_fields=["state"])
        Report.objects.filter(post=post).delete()


def _checked_text(relation: str, text: str, cites: Passage | None) -> str:
    """Return the text as it is stored, or raise if a post cannot be made of these."""
    if relation not in RELATIONS:
        raise TownVoiceError("Choose what your post does, such as asking for evidence or giving an example.")
    if not (text := publishable(text)) and not cites:
        raise TownVoiceError("Your post has no words yet.")
    return text


def _is_trusted(author: User) -> bool:
    return author.is_staff or TrustedAuthor.objects.filter(user=author).exists()


def _check_answer(on: Passage | Post, relation: str, later: Meeting) -> None:
    if not (isinstance(on, Post) and RELATIONS[on.relation].wants) or RELATIONS[relation].wants:
        raise TownVoiceError("A sentence can be marked only as an answer to a question.")
    if not can_answer(later, on.meeting):
        raise TownVoiceError(f"The answer must come from a later meeting in {on.meeting.town}.")


def _sent_before(post: Post) -> Post | None:
    """Return the same post if it is already stored, as it is after a double click or a reload."""
    same = {name: getattr(post, name) for name in ("meeting_id", "parent", "author", "relation", "text")}

    def places(post: Post) -> list[object]:
        return [passage and (passage.meeting.pk, passage.anchor) for passage in (post.about, post.cites)]

    return next((twin for twin in Post.objects.filter(**same) if places(twin) == places(post)), None)
