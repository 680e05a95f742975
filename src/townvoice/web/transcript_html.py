"""Write a transcript's turns as HTML. A template would take ten times as long over a long meeting."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from django.urls import reverse

from townvoice.clock import timestamp
from townvoice.library.models import Remark, Turn
from townvoice.library.published import View
from townvoice.salience.result import seconds
from townvoice.web.wording import speaker_label

Row = tuple[int, int, int, float]  # a sentence's turn, its first and last characters there, and its second


def turn_blocks(view: View, cuts: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Yield each turn's first sentence and its HTML. A turn is split at each sentence number in `cuts`."""
    remarks = {remark.turns[0]: remark for remark in view.remarks}
    rows: list[Row] = view.salience.sentence_table[["turn", "first", "end", "start_time"]].tolist()
    page = reverse("web:meeting", args=[view.meeting.key])

    def block_of(numbered: tuple[int, Row]) -> tuple[int, int]:
        number, (turn, *_) = numbered
        return turn, bisect_right(cuts, number)

    for (position, _), run in groupby(enumerate(rows), key=block_of):
        turn, sentences = view.turns[position], list(run)
        first, (*_, start) = sentences[0]
        when = timestamp(seconds(start)) or f"¶{position + 1}"
        link = f'<a class="when" href="{page}?s={first}#s{first}">{when}</a>'
        who = f'<div class="who">{link} {_who(turn, remarks.pop(position, None))}</div>'
        yield first, f'<div class="turn {turn.kind}">{who}<p>{_spans(turn, sentences)}</p></div>'


def _who(turn: Turn, opened: Remark | None) -> str:
    """Return the HTML that names a turn's speaker. `opened` is the remark that the turn begins, if any."""
    if opened:
        name = escape(opened.name or "Member of the public")
        return f'<a href="{reverse("web:remark", args=[opened.id])}">{name}</a>'
    if turn.withheld:
        return ""
    return escape(speaker_label(turn.speaker)) if turn.kind == "other" else "continues"


def _spans(turn: Turn, sentences: list[tuple[int, Row]]) -> str:
    spans: list[str] = []
    is_plain = not (turn.masks or turn.withheld) and escape(turn.original, quote=False) == turn.original
    for number, (_, first, end, start) in sentences:
        time = "" if math.isnan(start) else f' data-t="{start:.2f}"'
        if is_plain:  # as nearly every turn is
            shown = turn.original[first:end]
        else:
            shown = "" if turn.withheld and spans else escape(turn.excerpt(first, end), quote=False)
        spans.append(f'<span class="s" id="s{number}"{time}>{shown}</span>')
    return " ".join(spans)
