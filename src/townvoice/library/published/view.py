"""A stored meeting as anyone may see it: sentences, salience, quotes and related passages."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice

from townvoice.errors import TownVoiceError
from townvoice.library.folder import current_library
from townvoice.library.models import Action, Item, Meeting, Remark, Status, Transcript, Turn
from townvoice.library.models.items import read_words
from townvoice.library.published.items import Chapter, chapters
from townvoice.library.store.relating import index_pending
from townvoice.library.store.transactions import snapshot
from townvoice.revision.anchors import CONTEXT, Anchor
from townvoice.revision.masking import is_only_masks
from townvoice.revision.places import Passage
from townvoice.revision.revised import Revised
from townvoice.salience import Salience
from townvoice.salience.result import seconds
from townvoice.spans import TurnSpan


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of a published meeting, with its masks in place."""

    number: int  # its place in the meeting's salience
    span: TurnSpan
    start: float | None
    end: float | None
    text: str


@dataclass(frozen=True, slots=True)
class Quote:
    """The published words at a permanent address, with some context on each side."""

    spans: list[TurnSpan]
    text: str
    prefix: str
    suffix: str
    start: float | None
    hidden: bool  # nothing of it may be shown


@dataclass(frozen=True, slots=True)
class RelatedPassage:
    """A passage of another meeting or document that is on the same subject."""

    meeting: Meeting
    sentence: int
    start: float | None
    text: str
    score: float


class View:
    """Everything that is published of one revision of a meeting.

    It never changes, so it may be cached by `meeting.key` and `revision`.
    """

    def __init__(self, meeting: Meeting) -> None:
        with snapshot():
            self.meeting = Meeting.objects.select_related("town").get(pk=meeting.pk)
            self.turns = list(Turn.objects.filter(meeting=meeting))
            self.remarks = list(self.meeting.remarks.all())
            self.items = list(self.meeting.items.all())
            self.salience = salience(meeting)
            self._rewordings = list(self.meeting.corrections.filter(action=Action.WORDS, undone_at=None))
        items: dict[str | None, Item] = {item.id: item for item in self.items}
        for remark in self.remarks:
            remark.item, remark.spoken_in = items.get(remark.item_id), items.get(remark.spoken_in_id)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            Sentence(number, span, start, end, self.turns[span.turn].excerpt(span.start, span.end))
            for number, (span, start, end) in enumerate(_places(self.salience))
        ]

    @cached_property
    def chapters(self) -> list[Chapter]:
        """Its items in order, each with the remarks that belong under it."""
        return chapters(self.items, self.remarks)

    @cached_property
    def revised(self) -> Revised:
        """Its unmasked words, and their permanent places."""
        fixes = [entry.as_fix() for entry in self._rewordings]
        return Revised([turn.as_plain() for turn in self.turns], [turn.edge for turn in self.turns], fixes)

    def anchor(self, span: TurnSpan) -> Passage:
        """Return a permanent address for a sentence's span, or any other. It holds no words."""
        words = self.revised.of_span(span) if 0 <= span.turn < len(self.turns) else None
        if not words:
            raise TownVoiceError(f"{self.meeting}: there are no words at that place. Reload the meeting.")
        return self.revised.passage_around(words)

    def quote(self, anchor: Passage) -> Quote | None:
        """Return the published words at an address, or None if they are gone."""
        words = self.revised
        if not (passage := words.positions(anchor)):
            return None
        before, after = (
            words.clip(passage.start - CONTEXT, passage.start),
            words.clip(passage.stop, passage.stop + CONTEXT),
        )
        text, prefix, suffix = (self._text(words.spans(part)) for part in (passage, before, after))
        hidden = is_only_masks(text)
        return Quote(words.spans(passage), text, prefix, suffix, words.seconds(passage.start), hidden)

    def sentence_of(self, anchor: Passage | Anchor) -> Sentence | None:
        """Return the sentence that holds most of the words at an address, or of an imported quotation."""
        words = anchor.find(self.revised) if isinstance(anchor, Anchor) else self.revised.positions(anchor)
        spans = {span.turn: span for span in self.revised.spans(words)}

        def shared(sentence: Sentence) -> int:
            span = spans[sentence.span.turn]
            return min(span.end, sentence.span.end) - max(span.start, sentence.span.start)

        return max((s for s in self.sentences if s.span.turn in spans), key=shared, default=None)

    def evidence_span(self, claim: Item | Remark) -> TurnSpan | None:
        """Return the first of the words that announce an item's result, or that show a remark's side."""
        words = read_words(
            claim.original["evidence_words"] if isinstance(claim, Item) else claim.stance_words
        )
        if not words:
            return None
        turn = bisect_right(self._first_words, words.start) - 1
        in_turn = re.finditer(r"\S+", self.turns[turn].original)
        return TurnSpan(turn, *next(islice(in_turn, words.start - self._first_words[turn], None)).span())

    @cached_property
    def _first_words(self) -> list[int]:
        return [0, *accumulate(len(turn.original.split()) for turn in self.turns)]

    def _text(self, spans: Sequence[TurnSpan]) -> str:
        return " ".join(self.turns[turn].excerpt(start, end) for turn, start, end in spans)


def salience(meeting: Meeting) -> Salience:
    """Return a meeting's published salience, which has no term that is heard only under a mask."""
    stored = Transcript.objects.filter(meeting=meeting).values_list("salience", flat=True).first()
    if stored is None:
        raise TownVoiceError(f"{meeting}: the library has no words for it ({meeting.status}).")
    return Salience.from_bytes(bytes(stored))


def related_passages(meeting: Meeting, sentence: int, count: int = 5) -> list[RelatedPassage]:
    """Return up to `count` published passages of other meetings that relate to one sentence of this one."""
    index_pending()
    hits = current_library().related.query(meeting.key, sentence, count=count)
    found = []
    with snapshot():
        stored = Meeting.objects.filter(status=Status.ANALYSED).select_related("town")
        others = stored.in_bulk([hit.key for hit in hits], field_name="key")
        for hit in hits:
            other = others.get(hit.key)
            if other and (shown := _places(salience(other), slice(hit.first, hit.sentence + 1))):
                spans = [span for span, _, _ in shown]
                rows = other.turns.filter(position__in={span.turn for span in spans}, withheld=False)
                turns = {turn.position: turn for turn in rows}
                if text := " ".join(
                    turns[turn].excerpt(start, end) for turn, start, end in spans if turn in turns
                ):
                    _, begins, _ = shown[0]
                    found.append(RelatedPassage(other, hit.sentence, begins, text, hit.score))
    return found


def _places(
    measured: Salience, part: slice = slice(None)
) -> list[tuple[TurnSpan, float | None, float | None]]:
    """Return each sentence's span, start and end. This is far quicker than `Salience.sentences`."""
    rows = measured.sentence_table[part][["turn", "first", "end", "start_time", "end_time"]].tolist()
    return [
        (TurnSpan(turn, first, end), seconds(start), seconds(stop)) for turn, first, end, start, stop in rows
    ]
