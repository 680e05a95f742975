"""A recap's quotations, with private details withheld as they are in the transcript."""

import re
from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda.talk import Passage, Talk
from townvoice.agenda.titles import as_title
from townvoice.meeting import CUT, Item, Meeting, Remark
from townvoice.privacy import MASK, withhold
from townvoice.spans import Span

MASKS_IN_A_ROW = re.compile(rf"{re.escape(MASK)}(?: {re.escape(MASK)})+")


def masked(meeting: Meeting, spans: Sequence[Sequence[Span]]) -> Meeting:
    """Return the meeting with its titles, evidence, gists and remarks' texts fit to publish.

    `spans` are the characters to withhold in each turn. The turns themselves are left as they are.
    """
    talk = Talk(meeting)
    by_turn = list(zip(meeting.turns, spans, strict=True))
    shown = [word for turn, own in by_turn for word in _masked_words(turn.text, own)]
    details = {turn.text[start:end] for turn, own in by_turn for start, end in own}

    def quoted(text: str | None, words: Sequence[int] | None) -> str | None:
        if words:
            return MASKS_IN_A_ROW.sub(MASK, " ".join(shown[at] for at in words))
        # Words from elsewhere, such as an agenda's title, may repeat a detail that is withheld in the talk.
        found = (re.finditer(rf"(?<!\w){re.escape(detail)}(?!\w)", text or "", re.I) for detail in details)
        return text and withhold(text, (match.span() for matches in found for match in matches))

    def masked_item(item: Item) -> Item:
        title = quoted(item.title, item.title_words)
        title = as_title(title.split()) if title and item.title_words else title
        return replace(item, title=title, evidence=quoted(item.evidence, item.evidence_words))

    def masked_remark(remark: Remark) -> Remark:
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

    items, remarks = map(masked_item, meeting.items), map(masked_remark, meeting.remarks)
    return replace(meeting, items=tuple(items), remarks=tuple(remarks))


def _masked_words(text: str, spans: Sequence[Span]) -> list[str]:
    """Return the words of a turn, with the mask in place of each that a span touches."""
    if not spans:
        return text.split()
    return [
        MASK if any(start < word.end() and word.start() < end for start, end in spans) else word[0]
        for word in re.finditer(r"\S+", text)
    ]
