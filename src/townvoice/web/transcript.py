"""A published meeting laid out for the browser: its sentences as HTML, and where its landmarks fall."""

import math
import re
from bisect import bisect_left
from functools import cached_property, lru_cache
from html import escape
from itertools import groupby
from pathlib import Path

from django.urls import reverse

from townvoice.clock import timestamp
from townvoice.library import current_library
from townvoice.library.models import Meeting, Remark, Turn
from townvoice.library.published import Sentence, View
from townvoice.salience.result import seconds
from townvoice.salience.spelling import plain
from townvoice.spans import TurnSpan
from townvoice.web.salience_chart import Stretch
from townvoice.web.wording import PERIODS, speaker_label

NEARBY = 30  # sentences in which the word of a search hit is looked for
# Brings the sentence into view where there is no script to do it.
SCROLL_HERE = '<noscript><span tabindex="-1" autofocus></span></noscript>'


class Layout:
    """Reads the salience's table of sentences: an object for each would double a long meeting's time."""

    def __init__(self, meeting: Meeting) -> None:
        self.view = View(meeting)
        self._table = self.view.salience.sentence_table
        self._turns: list[int] = self._table["turn"].tolist()
        self.count = len(self._turns)
        self.timed = bool(self.count) and self.sentence(0).start is not None

    def sentence(self, number: int) -> Sentence:
        turn, first, end, start, stop = self._table[["turn", "first", "end", "start_time", "end_time"]][
            number
        ].tolist()
        text = self.view.turns[turn].excerpt(first, end)
        return Sentence(number, TurnSpan(turn, first, end), seconds(start), seconds(stop), text)

    def sentence_of_turn(self, turn: int, offset: int = 0) -> int:
        """Return the number of the sentence that holds a character of a turn."""
        first, stop = bisect_left(self._turns, turn), bisect_left(self._turns, turn + 1)
        later = int((self._table["first"][first + 1 : stop] <= offset).sum())
        return min(first + later, self.count - 1)

    def sentence_with(self, word: str, near: int) -> int:
        """Return the first sentence from `near` on that holds a word, else one just before, else `near`."""
        pattern = re.compile(rf"(?<![A-Za-z0-9]){re.escape(word)}(?![A-Za-z0-9])")
        onward, back = (
            range(near, min(near + NEARBY, self.count)),
            range(near - 1, max(near - NEARBY, -1), -1),
        )
        return next((at for at in [*onward, *back] if pattern.search(self.sentence(at).text)), near)

    @cached_property
    def top_terms(self) -> list[str]:
        return self.view.salience.top_terms(15)

    @cached_property
    def periods(self) -> list[Stretch]:
        return [
            Stretch(
                self.sentence_of_turn(period["first_turn"]),
                bisect_left(self._turns, period["last_turn"] + 1) - 1,
                PERIODS[period["kind"]],
                period["kind"],
            )
            for period in self.view.meeting.periods
        ]

    @cached_property
    def agenda(self) -> list[Stretch]:
        """The items that have a time, each lasting until the next."""
        timed = self.view.meeting.agenda.exclude(start=None).order_by("start").values_list("start", "title")
        if not self.timed:
            return []
        starts = [
            (self.view.salience.sentence_at(start + 1), title) for start, title in timed if start is not None
        ]
        ends = [*(first for first, _ in starts[1:]), self.count]
        return [
            Stretch(first, max(end - 1, first), title)
            for (first, title), end in zip(starts, ends, strict=False)
        ]

    def mentions(self, typed: str) -> list[bool]:
        """Which published sentences hold a word that starts so, whatever the apostrophes and hyphens."""
        words = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", plain(typed))))
        pattern = re.compile(rf"(?<![a-z0-9\[]){words}")
        return [bool(pattern.search(plain(sentence.text))) for sentence in self.view.sentences]

    def html(self, current: int) -> str:
        mark = f'" id="s{current}"'
        return self._html.replace(
            f'<span class="s{mark}', f'{SCROLL_HERE if current else ""}<span class="s current{mark}', 1
        )

    @cached_property
    def _html(self) -> str:
        """Joined by hand, as a template takes ten times as long over a long meeting's sentences."""
        headings = list(reversed(self.agenda))
        remarks = {remark.turns[0]: remark for remark in self.view.remarks}
        rows = self._table[["turn", "first", "end", "start_time"]].tolist()
        parts = []
        for position, run in groupby(enumerate(rows), key=lambda numbered: numbered[1][0]):
            turn, sentences = self.view.turns[position], list(run)
            while headings and headings[-1].first <= sentences[-1][0]:
                parts.append(f"<h3>{escape(headings.pop().label)}</h3>")
            first, (*_, start) = sentences[0]
            when = timestamp(seconds(start)) or f"¶{position + 1}"
            parts.append(
                f'<div class="turn {turn.kind}"><div class="who"><a class="when" href="?s={first}#s{first}">'
                f"{when}</a> {_who(turn, remarks.get(position))}</div><p>{_spans(turn, sentences)}</p></div>"
            )
        return "\n".join(parts)


def _who(turn: Turn, opened: Remark | None) -> str:
    if opened:
        name = escape(opened.name or "Member of the public")
        return f'<a href="{reverse("web:remark", args=[opened.id])}">{name}</a>'
    if turn.withheld:
        return ""
    return escape(speaker_label(turn.speaker)) if turn.kind == "other" else "continues"


def _spans(turn: Turn, sentences: list[tuple[int, tuple[int, int, int, float]]]) -> str:
    spans: list[str] = []
    for number, (_, first, end, start) in sentences:
        time = "" if math.isnan(start) else f' data-t="{start:.2f}"'
        text = turn.excerpt(first, end) if turn.masks else turn.original[first:end]
        shown = "" if turn.withheld and spans else escape(text, quote=False)
        spans.append(f'<span class="s" id="s{number}"{time}>{shown}</span>')
    return " ".join(spans)


def layout_of(meeting: Meeting) -> Layout:
    """Remembered until the meeting's next revision."""
    return _remembered(current_library().folder, meeting, meeting.revision, meeting.added_at)


@lru_cache(maxsize=24)
def _remembered(_library: Path, meeting: Meeting, *_version: object) -> Layout:
    return Layout(meeting)
