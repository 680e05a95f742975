"""Which of the agenda's entries each item is, though they are taken out of order, skipped or resumed."""

import re
from collections.abc import Sequence, Set
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from townvoice.agenda.chapters import NEAR
from townvoice.agenda.entries import Agenda
from townvoice.agenda.numerals import item_number, number_key
from townvoice.agenda.reading import tidied
from townvoice.agenda.subjects import Rarity, terms
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item

OPENING = 80  # words in which an item is announced
LEAST_FIT = 0.45  # for an item to be taken for an entry
LEAST_FIT_TO_CUT = 0.6  # for an entry that is read out inside an item to begin an item of its own
SAME_NUMBER = 0.3
GOING_BACK, SKIPPING = 0.15, 0.04  # what it costs to leave the agenda's order
FEW_TERMS = 4.0  # the weight of about two rare terms; a title with less is matched by chance too easily
LEAST_START = -2.5  # the encoder's log odds that an item starts, for a place to be compared with the agenda
# These items mention many of the agenda's entries, but are none of them.
TITLED_AS = {
    "consent": re.compile("consent", re.I),
    "comment": re.compile("public|citizen|comment|forum|audience|visitor|speaker|floor", re.I),
}
LONGEST_HEADING = 60  # words from "Now other business" to its first item


class Aligner:
    """Compares the places in a meeting's talk with the entries of its agenda."""

    def __init__(self, talk: Talk, agenda: Agenda) -> None:
        self.talk = talk
        self.entries = list(map(tidied, agenda.entries))
        titles = [terms(entry.title.split()) for entry in self.entries]
        texts = [terms(f"{entry.title} {entry.text}".split()) for entry in self.entries]
        rarity = Rarity(texts)
        self.titles, self.texts = (
            [{term: rarity[term] / rarity.most * 2 for term in own} for own in each]
            for each in (titles, texts)
        )
        self.numbers = [number_key(entry.number or "") for entry in self.entries]

    def fits(self, words: range) -> NDArray[np.float64]:
        """Return how well each entry fits an item with these words: about 1 if it is read out as it opens."""
        opening = terms(self.talk.official(words[:OPENING]).words).keys()
        whole = terms(self.talk.plain[words.start : words.stop][: 10 * OPENING]).keys()
        number = number_key(item_number(self.talk, words) or "")
        return np.array(
            [
                0.65 * _share(title, opening) + 0.2 * _share(title, whole) + 0.35 * _share(text, whole)
                + SAME_NUMBER * (bool(number) and number == listed)
                for title, text, listed in zip(self.titles, self.texts, self.numbers, strict=True)
            ]
        )  # fmt: skip

    def entries_of(self, items: Sequence[Item]) -> list[int | None]:
        """Return the position of each item's entry, or None. In a tie, the next in order wins."""
        places = np.arange(len(self.entries))
        best = np.where(places == 0, 0, -SKIPPING)  # the best total so far, by the entry that is due next
        best, steps = np.append(best, -np.inf), []
        may_be = {
            item_type: np.array([bool(pattern.search(entry.title)) for entry in self.entries])
            for item_type, pattern in TITLED_AS.items()
        }
        for item in items:
            gain = np.where(
                may_be.get(item.type, item.type != "procedure"), self.fits(item.words) - LEAST_FIT, -1
            )
            leader = int(best.argmax())
            jump = best[leader] - np.where(places >= leader - 1, SKIPPING, GOING_BACK)
            before = np.where(best[:-1] >= jump, places, leader)
            taken = np.maximum(best[:-1], jump) + gain
            steps.append((before, taken > best[1:]))
            best = np.append(best[0], np.maximum(best[1:], taken))
        due, found = int(best.argmax()), []
        for before, is_taken in reversed(steps):
            entry = due - 1 if due and is_taken[due - 1] else None
            found.append(entry)
            due = due if entry is None else int(before[entry])
        return found[::-1]

    def starts(self, items: Sequence[Item]) -> set[int]:
        """Return where items begin: not where an entry goes on, but also where an unused one is read out."""
        found = self.entries_of(items)
        starts = {
            item.words.start
            for at, (item, entry) in enumerate(zip(items, found, strict=True))
            if not (at and self._goes_on(found[at - 1], entry, len(items[at - 1].words)))
        }
        unused = np.array([at not in found for at in range(len(self.entries))])
        places = [
            range(start, item.words.stop)
            for item in items
            if item.type not in ("consent", "comment")
            for start in self.talk.peaks("item_start", item.words[NEAR:-NEAR], LEAST_START, NEAR)
        ]
        fits = np.array([self.fits(place[: 2 * OPENING]) * unused for place in places]).reshape(
            -1, len(unused)
        )
        while fits.size and fits.max() >= LEAST_FIT_TO_CUT:
            place, entry = np.unravel_index(fits.argmax(), fits.shape)
            starts.add(places[place].start)
            fits[place] = fits[:, entry] = 0
        return starts

    def _goes_on(self, earlier: int | None, entry: int | None, words_between: int) -> bool:
        """Whether an entry is the one before it again, or the first under a heading that was just read."""
        if earlier is None or entry is None:
            return False
        is_under = entry == earlier + 1 and self.numbers[entry].startswith(f"{self.numbers[earlier]} ")
        return entry == earlier or (is_under and words_between <= LONGEST_HEADING)

    def marks(self) -> dict[int, int]:
        """Return the position of each entry that the portal has timed, by the word at which it begins."""
        end = self.talk.time_of(len(self.talk))
        timed = sorted(
            (entry.start, at)
            for at, entry in enumerate(self.entries)
            if entry.start is not None and end is not None and entry.start < end
        )
        marks = {}
        for word, together in groupby(timed, key=lambda mark: self.talk.word_at(mark[0])):
            group = [at for _, at in together]
            # Two at one moment are a heading and its first item. More are a consent agenda under its heading.
            marks[word] = group[-1] if len(group) == 2 else group[0]
        return marks


def _share(weights: dict[str, float], said: Set[str]) -> float:
    total = sum(weights.values())
    return (
        sum(weights[term] for term in weights.keys() & said) / (max(total, FEW_TERMS) + total) * 2
        if total
        else 0
    )
