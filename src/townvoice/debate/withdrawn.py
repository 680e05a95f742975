"""Keep posts hidden, deleted or edited when an older backup is restored."""

import datetime

from townvoice.debate.models import EMPTY, Post, State
from townvoice.debate.quotations import mask_quotations
from townvoice.library import takedowns
from townvoice.library.store.transactions import writing

KIND = "posts"


def record_post(instance: Post, created: bool, **_: object) -> None:
    """Update the record of takedowns for a post that has just been changed."""
    post = instance
    if created:
        return
    if post.state in (State.HIDDEN, State.DELETED) or post.edited_at:
        edit = {"edited_at": post.edition, "relation": post.relation, "text": post.as_written or post.text}
        takedowns.record(KIND, post.iri, {"iri": post.iri, "state": post.state} | edit)
    else:
        takedowns.forget(KIND, post.iri)


def withdraw_posts_again(**_: object) -> list[str]:
    """Hide, delete or edit each restored post as it has been since. Returns a line if there were any."""
    with writing():
        count = sum(map(_withdraw_again, takedowns.recorded(KIND)))
    return [f"Posts that are again hidden, deleted or edited, as they were since: {count:,}."] * bool(count)


def _withdraw_again(takedown: takedowns.Details) -> bool:
    """Apply one entry, and return whether that changed a post."""
    if not (post := Post.objects.filter(iri=takedown["iri"]).exclude(state__in=EMPTY).first()):
        return False
    if takedown["state"] == State.DELETED:
        post.erase()
        return True
    is_edited = bool(takedown["edited_at"] > post.edition)
    if not is_edited and not takedown["state"] == State.HIDDEN != post.state:
        return False
    if is_edited:
        post.edited_at = datetime.datetime.fromisoformat(takedown["edited_at"])
        post.relation = takedown["relation"]
        mask_quotations(post, takedown["text"])
    post.state = takedown["state"]
    post.save()
    return True
