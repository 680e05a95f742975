"""A second look at where items begin, in the light of the votes, the item numbers and changes of subject."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import log1p, nan

import numpy as np

from townvoice.agenda.chapters import cut_at
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.numerals import BARE, FILED, LISTED, number_key, numbers_said
from townvoice.agenda.subjects import Rarity, likeness, terms, together
from townvoice.agenda.talk import Talk, phrase
from townvoice.agenda.votes import votes_in
from townvoice.meeting import ITEM_TYPES, Item

LEAST_ODDS = -3.5  # the encoder's, for a sentence to be considered
LEAST_START = 0.32  # the chance, gathered from the places nearby, at which an item is begun
SURE = 0.5  # a place with this chance of its own is not taken for its neighbour
NEARBY = 40  # words
CONTEXT = 250  # words on each side whose subjects are compared
FAR = 4  # times as many, for the subjects further off
TURNING = phrase(
    r"next (?:item|up|on|is|we|one|order|resolution|ordinance)|mov(?:e|ing) (?:on|along|to|into)"
    r"|(?:brings|takes|bring) us to"
    r"|on to|up next|(?:new|old|unfinished|other) business|consent (?:agenda|calendar)|(?:we're|we are) now"
)


class Landmarks:
    """The word positions, in order, of the things that show where items begin and end."""

    def __init__(self, talk: Talk, items: Sequence[Item]) -> None:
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
                if any(_follows(number, each) for each in before[max(at - 2, 0) : at + 1])
            ],
            "file number": [said.start for passage in passages for _, said in numbers_said(passage, FILED)],
            "turning": [said.start for passage in passages for said in passage.find(TURNING)],
            "remark": (np.flatnonzero(np.diff(np.array(talk.public, int))) + 1).tolist(),
        }
        for positions in self.positions.values():
            positions.sort()

    def around(self, word: int) -> Features:
        """Return how many words lie between a place and the last and next of each kind of landmark."""
        features = {}
        for name, positions in self.positions.items():
            at = bisect_left(positions, word)
            features[f"words since {name}"] = word - positions[at - 1] if at else nan
            features[f"words to {name}"] = positions[at] - word if at < len(positions) else nan
        # Two results in one item suggest that a start was missed between them.
        cuts = self.positions["first cut"]
        after = bisect_right(cuts, word + 10)
        first, stop = (
            cuts[max(bisect_left(cuts, word - 10) - 1, 0)],
            cuts[after] if after < len(cuts) else np.inf,
        )
        for name in ("vote", "result", "remark"):
            at = bisect_left(self.positions[name], word)
            features[f"{name}s since cut"] = at - bisect_left(self.positions[name], first)
            features[f"{name}s to cut"] = bisect_left(self.positions[name], stop) - at
        return features


def _follows(number: str, earlier: str) -> bool:
    """Whether a number is the next after another, as "7 b" is after "7 a"."""
    head, last = re.split(r" ?(?=\S*$)", earlier, maxsplit=1)
    following = str(int(last) + 1) if last.isdecimal() and len(last) < 9 else last and chr(ord(last[-1]) + 1)
    return bool(following) and number == f"{head} {following}".strip()


def start_features(talk: Talk, items: Sequence[Item]) -> dict[int, Features]:
    """Describe each word at which an item may begin. `items` are the remarks model's first cut."""
    landmarks = Landmarks(talk, items)
    odds, marks = talk.scores["item_start"], landmarks.positions
    places = {start for start in talk.sentence_starts[:-1] if odds[start : start + 5].max() > LEAST_ODDS}
    places |= {talk.sentence_at(word).start for word in (*marks["new number"], *marks["turning"])}
    places |= {talk.sentence_at(word).stop for word in marks["result"]} - {len(talk)}
    places = {place for place in places if not talk.public[place]} | set(marks["first cut"])
    counts = [terms(talk.plain[at : at + CONTEXT]) for at in range(0, len(talk), CONTEXT)]
    rarity = Rarity(counts)
    blocks = [rarity.subject(count) for count in counts]
    # Whether the talk returns to an earlier subject, as it does when a hearing ends and members debate.
    lasting = [
        likeness(together(blocks[max(at - FAR, 0) : at]), together(blocks[at + 1 : at + 1 + FAR]))
        for at in range(len(blocks))
    ]
    described = {}
    for place in sorted(places - {0}):
        behind, ahead = talk.within(range(place - CONTEXT, place)), talk.within(range(place, place + CONTEXT))
        before, after, opening = (
            terms(talk.plain[each.start : each.stop]) for each in (behind, ahead, ahead[:30])
        )
        own = talk.highest("item_start", ahead[:5])
        features = landmarks.around(place) | {
            "sounds like a start": own,
            "start of its sentence": talk.mean("item_start", ahead[:8]),
            "lead in starting over before": own - talk.highest("item_start", behind[-60:-3]),
            "lead in starting over after": own - talk.highest("item_start", ahead[12:70]),
            "sounds decided before": talk.highest("decided", behind[-40:]),
            "decided after": talk.highest("decided", ahead[:25]),
            "item number": talk.highest("item_number", ahead[:20]),
            "same subject": likeness(rarity.subject(before), rarity.subject(after)),
            "same subject further off": lasting[place // CONTEXT],
            "opens an old subject": likeness(rarity.subject(before), rarity.subject(opening)),
            "opens the next subject": likeness(rarity.subject(after - opening), rarity.subject(opening)),
            "words left": log1p(len(talk) - place),
            "words before": log1p(place),
            "pace": len(items) / len(talk),
        }
        for each in (*ITEM_TYPES, "period", "hearing_item"):
            features[f"{each} before"] = talk.mean(each, behind[-100:])
            features[f"{each} after"] = talk.mean(each, ahead[:100])
        described[place] = features
    return described


def recut(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items with the starts that the judge believes in. Neighbouring procedure is one item."""
    items = cut_at(talk, (item.words.start for item in items), items)
    described = start_features(talk, items)
    places, chances = np.array(list(described), int), model.judges["start"].chances(list(described.values()))
    starts = []
    for at in np.argsort(-chances):
        near = (np.abs(places - places[at]) <= NEARBY) & ((chances < SURE) | (places == places[at]))
        if chances[at] > 0 and chances[near].sum() >= LEAST_START:
            starts.append(int(places[at]))
            chances[near] = 0
    cut = cut_at(talk, starts, items)
    kept = (
        item for item, last in zip(cut[1:], cut, strict=False) if not item.type == last.type == "procedure"
    )
    return cut_at(talk, (item.words.start for item in kept), cut)
