"""Recognise another transcript of a meeting that the library already has."""

from datetime import date

from townvoice import meeting as plain
from townvoice.library.analysing.sketching import SAMPLE, shared_phrases, sketch
from townvoice.library.models import Meeting, Sketch, Status
from townvoice.sources.dates import possible_dates

# Two transcripts are of one meeting if they share this much of their phrases. The bar is higher for short
# ones, because a council's meetings all have its script in common, and short ones have little else.
SAME_SPEECH = 0.125
SAME_SHORT_SPEECH = 0.5
SAME_TEXT = 0.8
BYTES_A_PHRASE = 4


def possible_days(day: date | None, title: str) -> set[date]:
    """Return a meeting's date or, while it has none, the dates that its title could mean."""
    return {day} if day else set(possible_dates(title))


def near_copy(meeting: Meeting, original: plain.Meeting) -> Meeting | None:
    """Return the town's stored meeting whose words are most like these, if they are of the same speech."""
    own = sketch(original)
    is_long = len(own) == SAMPLE * BYTES_A_PHRASE
    same_speech = SAME_SPEECH if is_long else SAME_SHORT_SPEECH
    others = Sketch.objects.filter(
        meeting__town=meeting.town, meeting__kind=meeting.kind, meeting__status=Status.ANALYSED
    )
    likenesses = {}
    own_days = possible_days(meeting.date, meeting.title)
    stored = others.values_list("meeting", "meeting__date", "meeting__title", "hashes")
    for id, day, title, hashes in stored.iterator():
        days = possible_days(day, title)
        other_day = bool(days and own_days and days.isdisjoint(own_days))
        # A town's agendas and reports are made from one pattern, so a document must be all but the same.
        least = SAME_TEXT if other_day or meeting.kind == "document" else same_speech
        if (is_long or not other_day) and (likeness := shared_phrases(own, bytes(hashes))) >= least:
            likenesses[id] = likeness
    return Meeting.objects.get(pk=max(likenesses, key=likenesses.__getitem__)) if likenesses else None
