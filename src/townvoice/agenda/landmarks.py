"""The things that show where items begin and end: votes, item numbers and the chair's turns of phrase."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import nan

import numpy as np

from townvoice.agenda.model import Features
from townvoice.agenda.numerals import BARE, FILED, LISTED, follows, number_key, numbers_said
from townvoice.agenda.talk import Talk, phrase
from townvoice.agenda.votes import votes_in
from townvoice.meeting import Item

TURNING = phrase(
    r"next (?:item|up|on|is|we|one|order|resolution|ordinance)|mov(?:e|ing) (?:on|along|to|into)"
    r"|(?:brings|takes|bring) us to"
    r"|on to|up next|(?:new|old|unfinished|other) business|consent (?:agenda|calendar)|(?:we're|we are) now"
)
SAME_CUT = 20  # words


class Landmarks:
    """The word positions, in order, of the things that show where items begin and end."""

    def __init__(self, talk: Talk, items: Sequence[Item]) -> None:
        self.total_words = len(talk)
        passages = [talk.official(item.words) for item in items]
        votes = [vote for item in items for vote in votes_in(talk, item.words)]
        listed = sorted(
            (said.start, number_key(number))
            for passage in passages
            for pattern in (LISTED, BARE)
            for number, said in numbers_said(passage, pattern)
        )
        before = ["", *(number for _, number in listed)]
        self.positions = {
            "first cut": [item.words.start for item in items],
            "vote": [vote.result.start for vote in votes if vote.is_over or "put_off" in vote.cues],
            "result": [word for item in items for word in talk.peaks("decided", item.words, 0, 10)],
            "motion": [motion.words.start for vote in votes for motion in vote.motions],
            "number": [word for word, _ in listed],
            "new number": [
                word
                for at, (word, number) in enumerate(listed)
                if number not in before[max(at - 5, 0) : at + 1]
            ],
            "next number": [
                word
                for at, (word, number) in enumerate(listed)
                if any(follows(number, each) for each in before[max(at - 2, 0) : at + 1])
            ],
            "file number": [said.start for passage in passages for _, said in numbers_said(passage, FILED)],
            "turning": [said.start for passage in passages for said in passage.find(TURNING)],
            "remark": (np.flatnonzero(np.diff(np.array(talk.public, int))) + 1).tolist(),
        }
        for positions in self.positions.values():
            positions.sort()

    def cuts_around(self, word: int) -> tuple[int, int]:
        """Return where the first cut begins an item before a place and after it, but for any cut at it."""
        cuts = [*self.positions["first cut"], self.total_words]
        before, after = bisect_left(cuts, word - SAME_CUT) - 1, bisect_right(cuts, word + SAME_CUT)
        return cuts[max(before, 0)], cuts[min(after, len(cuts) - 1)]

    def around(self, word: int) -> Features:
        """Return how many words lie between a place and the last and next of each kind of landmark."""
        features = {}
        for name, positions in self.positions.items():
            at = bisect_left(positions, word)
            features[f"words since {name}"] = word - positions[at - 1] if at else nan
            features[f"words to {name}"] = positions[at] - word if at < len(positions) else nan
        # Two results in one item suggest that a start was missed between them.
        first, stop = self.cuts_around(word)
        for name in ("vote", "result", "remark"):
            at = bisect_left(self.positions[name], word)
            features[f"{name}s since cut"] = at - bisect_left(self.positions[name], first)
            features[f"{name}s to cut"] = bisect_left(self.positions[name], stop) - at
        return features
