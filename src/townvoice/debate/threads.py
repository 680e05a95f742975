"""The debate as a given reader may see it: threads, open questions and what awaits an editor."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Replace

from townvoice.debate.models import EMPTY, Post, Report, State
from townvoice.debate.passages import refresh
from townvoice.debate.relations import QUESTIONS, RELATIONS, meets

Reader = User | AnonymousUser
VISITOR = AnonymousUser()
DEEPEST_INDENT = 3


@dataclass(frozen=True, slots=True)
class Line:
    """A post in its place. One that is not `shown` only holds the place for its replies."""

    post: Post
    shown: bool = True
    indent: int = 0
    open: bool | None = None  # for a published question: whether it is still unanswered
    meets: bool | None = None  # for a statement in reply to a question: whether it gives what was asked
    wanted: str = ""  # what that question asked for


def posts() -> QuerySet[Post]:
    return Post.objects.select_related("parent", "cites__meeting__town", "meeting__town").prefetch_related(
        "about__meeting__town", "thread__about__meeting__town"
    )


def visible_to(reader: Reader) -> Q:
    """Return the condition for posts that a reader may see. Only editors and authors see unpublished ones."""
    if reader.is_staff:
        return ~Q(state__in=EMPTY)
    return (
        Q(state=State.PUBLISHED) | Q(author=reader) if reader.is_authenticated else Q(state=State.PUBLISHED)
    )


def may_see(reader: Reader, post: Post) -> bool:
    own = reader.is_authenticated and post.author_id == reader.pk
    return post.state == State.PUBLISHED or (post.state not in EMPTY and (reader.is_staff or own))


def openers(reader: Reader) -> QuerySet[Post]:
    """Return the first post of each thread in which the reader may see something."""
    replies = Post.objects.filter(visible_to(reader), thread=OuterRef("pk"))
    return posts().filter(visible_to(reader) | Exists(replies), parent=None)


def questions() -> QuerySet[Post]:
    return posts().filter(state=State.PUBLISHED, relation__in=[question.name for question in QUESTIONS])


def open_questions() -> QuerySet[Post]:
    """Return the questions to which no published reply gives what they ask for."""
    wanted = Replace(OuterRef("relation"), Value("require-"), Value(""))
    answers = Post.objects.filter(parent=OuterRef("pk"), state=State.PUBLISHED, relation=wanted)
    return questions().filter(~Exists(answers))


def awaiting_judgement() -> QuerySet[Post]:
    """Return the posts that are waiting for approval or have been reported."""
    return posts().filter(Q(state=State.WAITING) | Q(pk__in=Report.objects.values("post")))


def threads(first_posts: Iterable[Post], reader: Reader = VISITOR) -> list[list[Line]]:
    """Return the threads that begin with these posts, each in reading order with the oldest reply first."""
    if not (first_posts := list(first_posts)):
        return []
    replies: dict[int | None, list[Post]] = defaultdict(list)
    for reply in Post.objects.filter(thread__in=first_posts).select_related("parent", "cites__meeting__town"):
        replies[reply.parent_id].append(reply)
    found = [_thread(first, replies, reader) for first in first_posts]
    refresh(passage for thread in found for line in thread for passage in (line.post.about, line.post.cites))
    return [thread for thread in found if thread]


def lines(listed: Iterable[Post], reader: Reader = VISITOR) -> list[Line]:
    """Return a line for each post, to show it in a list apart from its thread."""
    listed = list(listed)
    refresh(passage for post in listed for passage in (post.passage, post.cites))
    replies: dict[int | None, list[Post]] = defaultdict(list)
    for reply in Post.objects.filter(parent__in=listed).only("parent", "state", "relation"):
        replies[reply.parent_id].append(reply)
    return [_line(post, replies[post.pk], reader) for post in listed]


def _thread(first: Post, replies: dict[int | None, list[Post]], reader: Reader) -> list[Line]:
    ordered = list(_walk(first, replies))
    needed = set()
    for post, _ in reversed(ordered):
        if post.pk in needed or may_see(reader, post):
            needed |= {post.pk, post.parent_id}
    return [_line(post, replies[post.pk], reader, depth) for post, depth in ordered if post.pk in needed]


def _walk(first: Post, replies: dict[int | None, list[Post]]) -> Iterator[tuple[Post, int]]:
    stack = [(first, 0)]
    while stack:
        post, depth = stack.pop()
        yield post, depth
        stack += [(reply, depth + 1) for reply in reversed(replies[post.pk])]


def _line(post: Post, replies: Sequence[Post], reader: Reader, depth: int = 0) -> Line:
    indent = min(depth, DEEPEST_INDENT)
    if not may_see(reader, post):
        return Line(post, False, indent)
    unanswered = None
    if RELATIONS[post.relation].wants and post.state == State.PUBLISHED:
        unanswered = not any(meets(post.relation, r.relation) for r in replies if r.state == State.PUBLISHED)
    asked = post.parent.relation if post.parent and may_see(reader, post.parent) else ""
    return Line(
        post, True, indent, unanswered, meets(asked, post.relation), RELATIONS[asked].wanted if asked else ""
    )
