"""Help a reader find where a later meeting answers a question."""

import math
from collections import Counter

from django.db.models import F, QuerySet

from townvoice.debate.models import Post
from townvoice.debate.passages import is_withheld, view_of
from townvoice.debate.threads import open_questions
from townvoice.library.models import Meeting, Status
from townvoice.library.published import Sentence
from townvoice.words import stems


def later_meetings(asked_at: Meeting) -> QuerySet[Meeting]:
    """Return the town's other meetings that are not earlier than this one, the nearest first."""
    others = Meeting.objects.filter(town=asked_at.town, status=Status.ANALYSED).exclude(pk=asked_at.pk)
    later = others.exclude(date__lt=asked_at.date) if asked_at.date else others
    return later.select_related("town").order_by(F("date").asc(nulls_last=True), "-kind", "id")


def questions_before(meeting: Meeting) -> QuerySet[Post]:
    """Return the open questions that this meeting could answer, the newest first."""
    asked = open_questions().filter(meeting__town=meeting.town).exclude(meeting=meeting).reverse()
    return asked.exclude(meeting__date__gt=meeting.date) if meeting.date else asked


def likely_sentences(meeting: Meeting, words: str, count: int = 8) -> list[Sentence]:
    """Return the sentences that share most with `words`. A word that is rare in the meeting counts most."""
    wanted = set(stems(words))
    sentences = [sentence for sentence in view_of(meeting).sentences if not is_withheld(sentence)]
    shared = [wanted.intersection(stems(sentence.text)) for sentence in sentences]
    frequency = Counter(stem for found in shared for stem in found)
    scores = [sum(math.log(1 + len(sentences) / frequency[stem]) ** 2 for stem in found) for found in shared]
    best = sorted(range(len(sentences)), key=lambda at: -scores[at])[:count]
    return [sentences[at] for at in best if scores[at]]
