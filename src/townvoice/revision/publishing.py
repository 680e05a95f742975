"""The one published view of an analysed meeting. Every page, feed and export is made from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from townvoice import privacy
from townvoice.meeting import CUT, Meeting, Remark
from townvoice.revision.fixes import LABELS, of_action, quote_digest
from townvoice.revision.masking import Masking, Masks, excerpt
from townvoice.revision.published_items import PublishedItem, publish_items
from townvoice.revision.revised import Revised
from townvoice.revision.settling import fixed_remarks
from townvoice.revision.spoken import Spoken
from townvoice.revision.words import overlap
from townvoice.spans import Span

CORRECTING = (*LABELS, "name", "topic", "words", "split", "join", "remark")
QUOTES = ("gist", "stance_evidence")  # the fields of a remark that repeat some of its words


@dataclass(frozen=True, slots=True)
class PublishedRemark:
    """A remark with its masks applied, and what editors have done to it."""

    remark: Remark  # with nothing hidden left in it
    original_name: str | None  # for editors only
    nameless_text: str  # for bulk outputs, in which speakers' names are masked as well
    nameless_gist: str | None
    first_word: int  # its position among the words of the uncorrected transcript
    last_word: int
    stance_start: float | None  # when the evidence for its side is spoken
    withheld: bool
    verified: bool
    corrected: bool
    name_is_typed: bool


@dataclass(frozen=True, slots=True)
class Published:
    """What anyone may see of a meeting. `masks`, `name_masks` and `speakers` have an entry for each turn."""

    masks: Sequence[Sequence[Span]]
    name_masks: Sequence[Sequence[Span]]  # hidden as well in bulk outputs
    speakers: Sequence[str | None]
    remarks: Sequence[PublishedRemark]
    items: Sequence[PublishedItem]
    held: bool  # everything is hidden, until an editor has looked at a new transcript
    checked: bool


def publish(meeting: Meeting, revised: Revised, found: privacy.Masks) -> Published:
    """Return what anyone may see of a meeting, given its fixes and the personal details found in it."""
    masking = Masking(meeting, revised, found)
    both = [[*details, *names] for details, names in zip(masking.masks, masking.name_masks, strict=True)]
    verified = {
        at
        for fix, at in fixed_remarks(meeting, revised, "verify")
        if fix.seen == quote_digest(meeting.remarks[at].text, meeting.remarks[at].name)
    }
    typed_names = {at for _, at in fixed_remarks(meeting, revised, "name")}
    corrected = [
        revised.positions(passage)
        for fix in of_action(revised.fixes, *CORRECTING)
        for passage in fix.passages
    ]
    remarks, spoken = [], Spoken(revised)
    for at, remark in enumerate(meeting.remarks):
        withheld, extent = (
            remark.turns in masking.withheld,
            revised.of_turns(remark.turns[0], remark.turns[-1]),
        )
        shown, nameless = (_masked(remark, meeting, masks, withheld) for masks in (masking.masks, both))
        labels = {masking.speakers[turn] for turn in remark.turns}
        first_word, last_word = revised.original_extent(extent)
        remarks.append(
            PublishedRemark(
                replace(
                    shown,
                    name=masking.name(remark),
                    speaker=remark.speaker if remark.speaker in labels else None,
                ),
                remark.name,
                nameless.text,
                nameless.gist,
                first_word=first_word,
                last_word=last_word,
                stance_start=spoken.seconds(remark.stance_words.start) if remark.stance_words else None,
                withheld=withheld,
                verified=at in verified,
                corrected=any(overlap(words, extent) for words in corrected),
                name_is_typed=at in typed_names,
            )
        )
    checked = any(not fix.lost for fix in of_action(revised.fixes, "check"))
    items = publish_items(masking, spoken, both)
    return Published(
        masking.masks, masking.name_masks, masking.speakers, remarks, items, masking.held, checked
    )


def _masked(remark: Remark, meeting: Meeting, masks: Sequence[Masks], withheld: bool) -> Remark:
    """Return the remark with the masks applied to its text, and to each quote from it."""
    quotes: dict[str, Any] = dict.fromkeys(QUOTES)
    if withheld:
        return replace(remark, text=privacy.MASK, **quotes)
    text, spans = "", []
    for previous, turn in zip((None, *remark.turns), remark.turns, strict=False):
        if previous is not None:
            text += " " if turn == previous + 1 else f" {CUT} "
        spans += [(len(text) + start, len(text) + end) for start, end in masks[turn]]
        text += meeting.turns[turn].text
    quotes = {name: _masked_quote(getattr(remark, name), text, spans) for name in QUOTES}
    return replace(remark, text=excerpt(text, spans), **quotes)


def _masked_quote(quote: str | None, text: str, spans: Sequence[Span]) -> str | None:
    """Return a quote from a remark's text with the masks applied, or None if it is not in the text."""
    if not quote or not spans:
        return quote
    start = text.find(quote)
    return excerpt(text, spans, start, start + len(quote)) if start >= 0 else None
