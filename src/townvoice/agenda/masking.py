"""A recap's quotations, with private details withheld as they are in the transcript."""

import re
from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda.titles import as_title
from townvoice.meeting import CUT, Meeting
from townvoice.privacy import MASK, withhold
from townvoice.spans import Span


def masked(meeting: Meeting, spans: Sequence[Sequence[Span]]) -> Meeting:
    """Return the meeting with its titles, evidence, gists and remarks' texts fit to publish.

    `spans` are the characters to withhold in each turn. The turns themselves are left as they are.
    """
    words = [
        word for turn, own in zip(meeting.turns, spans, strict=True) for word in _masked_words(turn.text, own)
    ]
    details = {
        turn.text[start:end] for turn, own in zip(meeting.turns, spans, strict=True) for start, end in own
    }

    def quoted(text: str | None, positions: range | None) -> str | None:
        if positions is not None:
            return re.sub(
                rf"(?:{re.escape(MASK)}\W? ?)+(?={re.escape(MASK)})",
                "",
                " ".join(words[positions.start : positions.stop]),
            )
        # Words from elsewhere, such as an agenda's title, may repeat a detail that is withheld in the talk.
        found = (re.finditer(rf"(?<!\w){re.escape(detail)}(?!\w)", text or "", re.I) for detail in details)
        return text and withhold(text, (match.span() for matches in found for match in matches))

    def title(text: str | None, positions: range | None) -> str | None:
        shown = quoted(text, positions)
        return shown if positions is None or shown is None else as_title(shown.split())

    items = tuple(
        replace(
            item,
            title=title(item.title, item.title_words),
            evidence=quoted(item.evidence, item.evidence_words),
        )
        for item in meeting.items
    )
    remarks = tuple(
        replace(
            remark,
            text=" ".join(
                ("" if at == remark.turns[0] or at - 1 in remark.turns else f"{CUT} ")
                + withhold(meeting.turns[at].text, spans[at])
                for at in remark.turns
            ),
            gist=quoted(remark.gist, None),
            stance_evidence=quoted(remark.stance_evidence, remark.stance_words),
        )
        for remark in meeting.remarks
    )
    return replace(meeting, items=items, remarks=remarks)


def _masked_words(text: str, spans: Sequence[Span]) -> list[str]:
    """Return the words of a turn, with the mask in place of each that a span touches."""
    if not spans:
        return text.split()
    return [
        MASK if any(start < word.end() and word.start() < end for start, end in spans) else word[0]
        for word in re.finditer(r"\S+", text)
    ]
