"""What anyone may see of a meeting's items: no hidden word is left in a number, a title or a quotation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from townvoice import agenda, names
from townvoice.meeting import Item, Meeting
from townvoice.privacy import withhold, writing
from townvoice.revision.masking import Masking
from townvoice.revision.spoken import Spoken
from townvoice.spans import Span


@dataclass(frozen=True, slots=True)
class PublishedItem:
    """An item with its masks applied, and where it lies in the meeting."""

    item: Item  # with nothing hidden left in it
    nameless_title: str | None  # for bulk outputs, in which speakers' names are masked as well
    nameless_evidence: str | None
    first_turn: int
    first_offset: int  # the character of that turn at which it begins
    first_word: int  # its position among the words of the uncorrected transcript
    last_word: int
    withheld: bool


def publish_items(
    masking: Masking, spoken: Spoken, bulk_masks: Sequence[Sequence[Span]]
) -> list[PublishedItem]:
    """Return each of the meeting's items as published. `bulk_masks` hide speakers' names as well."""
    if not masking.meeting.items:
        return []
    revised, meeting = masking.revised, replace(masking.meeting, remarks=())
    shown, nameless = (_masked(meeting, masks, masking, spoken) for masks in (masking.masks, bulk_masks))
    known = [each for remark in masking.meeting.remarks for each in (remark.name, remark.speaker)]
    published = []
    for item, bulk in zip(shown, nameless, strict=True):
        extent = spoken.extent(item.words)
        turn, offset, _ = revised.spans(extent[:1])[0]
        first, last = revised.original_extent(extent)
        title = bulk.title
        if title and not bulk.title_words:  # such as the agenda's "Communication from Nora Quill"
            title = withhold(title, names.known_name_spans(title, known))
        published.append(PublishedItem(item, title, bulk.evidence, turn, offset, first, last, masking.held))
    return published


def _masked(
    meeting: Meeting, masks: Sequence[Sequence[Span]], masking: Masking, spoken: Spoken
) -> list[Item]:
    """Return a meeting's items with these masks applied to their numbers, titles and evidence."""
    if masking.held:
        return [replace(item, number=None, title=None, evidence=None) for item in meeting.items]
    items = []
    spans = [[*own, *details] for own, details in zip(masks, masking.details, strict=True)]
    for item in agenda.masked(meeting, spans).items:
        turns = masking.revised.turns_of(spoken.extent(item.words))
        # A title that an agenda or an editor wrote has no place in the talk, and so no masks of its own.
        is_written = item.title and item.title_words is None
        title = masking.written(writing.mask(item.title or ""), turns) if is_written else item.title
        number = item.number if masking.written(item.number or "", turns) == item.number else None
        items.append(replace(item, title=title, number=number))
    return items
