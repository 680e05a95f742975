"""A published meeting laid out for the browser: its sentences as HTML, and where its landmarks fall."""

import re
from bisect import bisect_left
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape

from django.urls import reverse

from townvoice.clock import timestamp
from townvoice.library.models import Meeting
from townvoice.library.published import Sentence, View
from townvoice.salience.result import seconds
from townvoice.salience.spelling import plain
from townvoice.spans import TurnSpan
from townvoice.web.salience_chart import Stretch
from townvoice.web.transcript_html import turn_blocks
from townvoice.web.wording import PERIODS

NEARBY = 200  # sentences in which the word of a search hit is looked for: more than a remark has
# Brings the sentence into view where there is no script to do it.
SCROLL_HERE = '<noscript><span tabindex="-1" autofocus></span></noscript>'


@dataclass(frozen=True, slots=True)
class Moment:
    """A sentence of the transcript that a page links to."""

    sentence: int
    seconds: float | None
    url: str

    def __str__(self) -> str:
        return timestamp(self.seconds) or f"¶{self.sentence + 1}"


class Layout:
    """One revision of a meeting, laid out by sentence for its pages.

    It reads the salience's table of sentences directly, since making an object for each would double the time
    for a long meeting.
    """

    def __init__(self, meeting: Meeting) -> None:
        self.view = View(meeting)
        self._table = self.view.salience.sentence_table
        self._turns: list[int] = self._table["turn"].tolist()
        self.count = len(self._turns)
        self._page = reverse("web:meeting", args=[meeting.key])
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

    def stretch_of_turns(self, first: int, last: int, label: str = "", kind: str = "") -> Stretch:
        """Return the sentences of turns `first` to `last`, both included."""
        return Stretch(self.sentence_of_turn(first), bisect_left(self._turns, last + 1) - 1, label, kind)

    def moment(self, sentence: int, said_at: float | None) -> Moment:
        return Moment(sentence, said_at, f"{self._page}?s={sentence}#s{sentence}")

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
            self.stretch_of_turns(
                period["first_turn"], period["last_turn"], PERIODS[period["kind"]], period["kind"]
            )
            for period in self.view.meeting.periods
        ]

    @cached_property
    def chapters(self) -> list[Stretch]:
        """The sentences of each item."""
        items = self.view.items
        starts = [self.sentence_of_turn(item.first_turn, item.first_offset) for item in items]
        return [
            Stretch(first, max(end - 1, first), str(item), item.type)
            for item, first, end in zip(items, starts, [*starts[1:], self.count], strict=False)
        ]

    def mentions(self, typed: str) -> list[bool]:
        """Return for each sentence whether it has a word that starts with `typed`, ignoring hyphens."""
        words = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", plain(typed))))
        pattern = re.compile(rf"(?<![a-z0-9\[]){words}")
        # A search of whole turns is far quicker, and most have no such word.
        said_in = {turn.position for turn in self.view.turns if re.search(words, plain(turn.text))}
        return [
            turn in said_in and bool(pattern.search(plain(self.sentence(number).text)))
            for number, turn in enumerate(self._turns)
        ]

    def html(self, current: int, *, scroll: bool) -> str:
        """Return the whole transcript under its items' titles, with one sentence marked."""
        mark = f'" id="s{current}"'
        return self._html.replace(
            f'<span class="s{mark}', f'{SCROLL_HERE if scroll else ""}<span class="s current{mark}', 1
        )

    def turns_html(self, first: int, end: int) -> str:
        """Return the turns that begin from sentence `first` and before `end`."""
        starts, blocks = self._blocks
        return "\n".join(blocks[bisect_left(starts, first) : bisect_left(starts, end)])

    @cached_property
    def _blocks(self) -> tuple[list[int], list[str]]:
        blocks = dict(turn_blocks(self.view, [chapter.first for chapter in self.chapters]))
        return list(blocks), list(blocks.values())

    @cached_property
    def _html(self) -> str:
        starts = [*(chapter.first for chapter in self.chapters), self.count]
        parts = [self.turns_html(0, starts[0])]
        for item, first, end in zip(self.view.items, starts, starts[1:], strict=False):
            title = f'<h3><a href="{reverse("web:item", args=[item.id])}">{escape(str(item))}</a></h3>'
            parts.append(f'<div class="chapter">{title}{self.turns_html(first, end)}</div>')
        return "\n".join(parts)


def layout_of(meeting: Meeting) -> Layout:
    """Return a meeting's layout, which is cached until the meeting changes."""
    return _cached_layout(meeting, meeting.cache_key)


@lru_cache(maxsize=24)
def _cached_layout(meeting: Meeting, _cache_key: Hashable) -> Layout:
    return Layout(meeting)
