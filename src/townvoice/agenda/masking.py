"""A recap's quotations, with private details withheld as they are in the transcript."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from townvoice.agenda.talk import Passage, Talk, word_offsets
from townvoice.agenda.titles import as_title
from townvoice.meeting import CUT, Item, Meeting, Remark
from townvoice.privacy import MASK, withhold
from townvoice.spans import Span

MASKS_IN_A_ROW = re.compile(rf"{re.escape(MASK)}(?: {re.escape(MASK)})+")


def masked(meeting: Meeting, spans: Sequence[Sequence[Span]]) -> Meeting:
    """Return the meeting with its titles, evidence, gists and remarks' texts fit to publish.

    `spans` are the characters to withhold in each turn. The turns themselves are left as they are.
    """
    by_turn = list(zip(meeting.turns, spans, strict=True))
    shown = [word for turn, own in by_turn for word in _masked_words(turn.text, own)]
    details = {turn.text[start:end] for turn, own in by_turn for start, end in own}

    @cache
    def repeats() -> list[re.Pattern[str]]:
        return [re.compile(rf"(?<!\w){re.escape(detail)}(?!\w)", re.I) for detail in details]

    def quoted(text: str | None, words: Sequence[int] | None) -> str | None:
        if words:
            return MASKS_IN_A_ROW.sub(MASK, " ".join(shown[at] for at in words))
        # Words from elsewhere, such as an agenda's title, may repeat a detail that is withheld in the talk.
        return text and withhold(text, (match.span() for each in repeats() for match in each.finditer(text)))

    def masked_item(item: Item) -> Item:
        title = quoted(item.title, item.title_words)
        title = as_title(title.split()) if title and item.title_words else title
        return replace(item, title=title, evidence=quoted(item.evidence, item.evidence_words))

    def masked_remark(remark: Remark, talk: Talk) -> Remark:
        text = " ".join(
            ("" if at == remark.turns[0] or at - 1 in remark.turns else f"{CUT} ")
            + withhold(meeting.turns[at].text, spans[at])
            for at in remark.turns
        )
        gist = Passage(talk, talk.spoken_in(remark)).place_of(remark.gist or "")
        return replace(
            remark,
            text=text,
            gist=quoted(remark.gist, gist if gist and MASK in shown[gist.start : gist.stop] else None),
            stance_evidence=quoted(remark.stance_evidence, remark.stance_words),
        )

    remarks = map(partial(masked_remark, talk=Talk(meeting)), meeting.remarks) if meeting.remarks else ()
    return replace(meeting, items=tuple(map(masked_item, meeting.items)), remarks=tuple(remarks))


def _masked_words(text: str, spans: Sequence[Span]) -> list[str]:
    """Return the words of a turn, with the mask in place of each that a span touches."""
    words = text.split()
    for start, end in spans:
        offsets = word_offsets(text)
        is_inside_a_word = bool(text[start : start + 1].strip())
        for at in range(bisect_right(offsets, start) - is_inside_a_word, bisect_left(offsets, end)):
            words[at] = MASK
    return words
