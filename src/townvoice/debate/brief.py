"""What a town's next meeting should hear: the questions still open, and what the public has been raising."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import F
from django.db.models.lookups import IsNull

from townvoice import topics
from townvoice.debate import threads
from townvoice.debate.models import Passage, Post, State
from townvoice.debate.passages import refresh, refresh_meeting
from townvoice.debate.threads import Line
from townvoice.library import queries
from townvoice.library.models import Meeting, Remark, Status, Town
from townvoice.topics.taxonomy import OTHER

RECENT_MEETINGS = 3
MOST_QUESTIONS = 40
MOST_CONCERNS = 5
MOST_DEBATED = 3


@dataclass(frozen=True, slots=True)
class Brief:
    meetings: list[Meeting]  # the recent ones, newest first
    questions: list[Line]  # open, from any meeting, newest first
    question_count: int
    concerns: list[tuple[topics.Share, Remark]]
    debated: list[tuple[Passage, int]]  # with the number of posts
    answers: list[tuple[Post, list[Passage]]]  # questions, and where the recent meetings answered them


def brief(town: Town, body: str = "") -> Brief:
    """Gather the brief for a town, or for one of its bodies, from its latest meetings and open questions."""
    held = queries.meetings(queries.Filters(town.slug, body)).filter(status=Status.ANALYSED)
    recent = list(held[:RECENT_MEETINGS])
    asked = threads.open_questions().filter(meeting__town=town).reverse()
    if body:
        asked = asked.filter(meeting__body__iexact=body)
    questions, answers = threads.lines(asked[:MOST_QUESTIONS]), _answers(recent)
    refresh(line.post.parent.cites for line in questions if line.post.parent)
    return Brief(recent, questions, asked.count(), _concerns(recent), _debated(recent), answers)


def _answers(meetings: list[Meeting]) -> list[tuple[Post, list[Passage]]]:
    """Return each question that these meetings answered, with its answering sentences, each only once."""
    marks = threads.posts().filter(
        state=State.PUBLISHED, parent__state=State.PUBLISHED, cites__meeting__in=meetings
    )
    places: dict[Post, dict[object, Passage]] = defaultdict(dict)
    for line in threads.lines(marks.reverse()):
        if line.meets and (question := line.post.parent) and (cited := line.post.cites):
            places[question][cited.meeting.pk, cited.sentence] = cited
    return [(question, list(cited.values())) for question, cited in places.items()][:MOST_QUESTIONS]


def _concerns(meetings: list[Meeting]) -> list[tuple[topics.Share, Remark]]:
    """Return the topics that most people raised, each with its clearest remark.

    Counting people keeps one regular speaker from setting the agenda.
    """
    records = [r for meeting in meetings for r in queries.topic_records(queries.Filters(meeting=meeting.key))]
    shares = (share for share in topics.shares(records, by="all") if share.topic != OTHER)
    remarks = Remark.objects.filter(meeting__in=meetings).select_related("meeting__town")
    remarks = remarks.order_by(IsNull(F("gist"), True).asc(), "-verified", "-topic_confidence")
    return [
        (share, remarks.filter(topic=share.topic)[0])
        for share in sorted(shares, key=lambda share: -share.speakers)[:MOST_CONCERNS]
    ]


def _debated(meetings: list[Meeting]) -> list[tuple[Passage, int]]:
    """Return the sentences of these meetings that have the most posts, each with its count."""
    for meeting in meetings:
        refresh_meeting(meeting)
    published = Post.objects.filter(meeting__in=meetings, state=State.PUBLISHED)
    counts = Counter(
        (meeting, sentence if sentence is not None else thread_sentence)
        for meeting, sentence, thread_sentence in published.values_list(
            "meeting", "about__sentence", "thread__about__sentence"
        )
    )
    ranked = [
        (meeting, sentence, count)
        for (meeting, sentence), count in counts.most_common()
        if sentence is not None and count > 1
    ]
    passages = Passage.objects.select_related("meeting__town")
    return [
        (passages.filter(meeting=meeting, sentence=sentence)[0], count)
        for meeting, sentence, count in ranked[:MOST_DEBATED]
    ]
