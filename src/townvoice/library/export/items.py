"""Items as rows for bulk release, and what each column means."""

from collections.abc import Iterator

from townvoice.library import queries
from townvoice.library.export.records import PLACE, Columns, Row, meeting_columns, rounded
from townvoice.library.models import Item
from townvoice.library.queries import ANY, Filters
from townvoice.progress import tracked

ITEM_COLUMNS: Columns = {
    "id": ("string", "Stays the same through corrections and re-analysis."),
    "meeting_id": ("string", "Its row in meetings.csv."),
    **PLACE,
    "position": ("integer", "Its place in the meeting, from 0."),
    "start": ("number", "Seconds into the recording. Empty where the transcript has no clock."),
    "end": ("number", "Seconds into the recording."),
    "type": ("string", "business, consent, comment (a comment period), report or procedure."),
    "number": ("string", "As on the town's agenda, or as said."),
    "title": ("string", "From the town's agenda, an editor, or the words that announce it."),
    "resumes": ("integer", "The position of the item in which this matter was first taken up."),
    "outcome": ("string", "approved, denied, postponed, unclear, or none if no decision was found."),
    "decided": ("number", "The second at which the result is announced."),
    "yes": ("integer", "Votes for the motion, which may have been a motion to deny. Empty if not said."),
    "no": ("integer", "Votes against the motion."),
    "evidence": ("string", "The words that announce the result."),
    "people_for": ("integer", "Members of the public who spoke for it, each counted once."),
    "people_against": ("integer", "Those who spoke against it."),
    "people_mixed": ("integer", "Those who took both sides, or were for it only with changes."),
    "people_unclear": ("integer", "Those who spoke on it, and whose side is not known."),
    "source_url": ("string", "The town's own recording, from the item's start where its player allows."),
    "title_checked": ("boolean", "A person checked the title."),
    "decision_checked": ("boolean", "A person checked the outcome and the count."),
    "tally_checked": ("boolean", "A person checked the side of each remark on it."),
}


def item_rows(filters: Filters = ANY, *, names: bool = False) -> Iterator[Row]:
    """Yield the items a meeting at a time, the oldest meeting first."""
    meetings = queries.meetings(filters).reverse()
    for meeting in tracked("Writing the items", meetings.iterator(), meetings.count()):
        for item in meeting.items.all():
            yield item_row(item, names=names)


def item_row(item: Item, *, names: bool = False) -> Row:
    """Return an item's row. Without `names`, public speakers' names are masked in its title and evidence."""
    copied = ("id", "position", "type", "number", "resumes", "outcome", "yes", "no")
    row = meeting_columns(item.meeting) | {name: getattr(item, name) for name in copied}
    row |= {name: rounded(getattr(item, name)) for name in ("start", "end", "decided")}
    row |= {
        "meeting_id": item.meeting.key,
        "title": item.title if names else item.nameless_title,
        "evidence": item.evidence if names else item.nameless_evidence,
        "people_for": item.in_favour,
        "people_against": item.against,
        "people_mixed": item.mixed,
        "people_unclear": item.unclear,
        "source_url": item.meeting.play_link(item.start),
        "title_checked": item.title_verified,
        "decision_checked": item.decision_verified,
        "tally_checked": item.tally_verified,
    }
    return {name: row[name] for name in ITEM_COLUMNS}
