"""Recognises another transcript of a meeting that the library already has."""

from townvoice import meeting as plain
from townvoice.library.analysing.sketching import SAMPLE, shared_phrases, sketch
from townvoice.library.models import Meeting, Sketch, Status

# Shares of their phrases. Two meetings of one council have its script in common, and short ones little else.
SAME_SPEECH = 0.125
SAME_SHORT_SPEECH = 0.5
SAME_TEXT = 0.8
BYTES_A_PHRASE = 4


def near_copy(meeting: Meeting, original: plain.Meeting) -> Meeting | None:
    """Return the town's stored meeting whose words are most like these, if they are of the same speech."""
    own = sketch(original)
    is_long = len(own) == SAMPLE * BYTES_A_PHRASE
    same_speech = SAME_SPEECH if is_long else SAME_SHORT_SPEECH
    others = Sketch.objects.filter(
        meeting__town=meeting.town, meeting__kind=meeting.kind, meeting__status=Status.ANALYSED
    )
    likenesses = {}
    for id, date, hashes in others.values_list("meeting", "meeting__date", "hashes").iterator():
        other_day = bool(date and meeting.date and date != meeting.date)
        # A town's agendas and reports are made from one pattern, so a document must be all but the same.
        least = SAME_TEXT if other_day or meeting.kind == "document" else same_speech
        if (is_long or not other_day) and (likeness := shared_phrases(own, bytes(hashes))) >= least:
            likenesses[id] = likeness
    return Meeting.objects.get(pk=max(likenesses, key=likenesses.__getitem__)) if likenesses else None
