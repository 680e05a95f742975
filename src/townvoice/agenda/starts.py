"""A second look at where items begin, in the light of the votes, the item numbers and changes of subject."""

from collections.abc import Callable, Sequence
from functools import cache
from math import log1p, nan

from townvoice.agenda.landmarks import Landmarks
from townvoice.agenda.model import Features
from townvoice.agenda.subjects import Rarity, Subject, likeness, terms, terms_by_passage, together
from townvoice.agenda.talk import Talk
from townvoice.meeting import ITEM_TYPES, Item

LEAST_ODDS = -3.5  # the encoder's, for a sentence to be considered
CONTEXT = 250  # words on each side whose subjects are compared
FAR = 4  # times as many, for the subjects further off


def start_features(talk: Talk, items: Sequence[Item]) -> dict[int, Features]:
    """Describe each word at which an item may begin. `items` are the remarks model's first cut."""
    landmarks = Landmarks(talk, items)
    odds, marks = talk.scores["item_start"], landmarks.positions
    is_likely = (odds > LEAST_ODDS).tolist()
    places = {start for start in talk.sentence_starts[:-1] if any(is_likely[start : start + 5])}
    places |= {talk.sentence_at(word).start for word in (*marks["new number"], *marks["turning"])}
    places |= {talk.sentence_at(word).stop for word in marks["result"]} - {len(talk)}
    places = {place for place in places if not talk.public[place]} | set(marks["first cut"])
    counts = terms_by_passage(talk.plain, CONTEXT)
    rarity = Rarity(counts)
    blocks = [rarity.subject(count) for count in counts]

    @cache
    def subject_of(first_block: int, stop_block: int) -> Subject:
        return together(blocks[first_block:stop_block])

    described = {}
    for place in sorted(places - {0}):
        behind, ahead = talk.within(range(place - CONTEXT, place)), talk.within(range(place, place + CONTEXT))
        before, after, opening = (
            terms(talk.plain[each.start : each.stop]) for each in (behind, ahead, ahead[:30])
        )
        block = place // CONTEXT
        own = talk.highest("item_start", ahead[:5])
        features = landmarks.around(place) | {
            "sounds like a start": own,
            "start of its sentence": talk.mean("item_start", ahead[:8]),
            "lead in starting over before": own - talk.highest("item_start", behind[-60:-3]),
            "lead in starting over after": own - talk.highest("item_start", ahead[12:70]),
            "sounds decided before": talk.highest("decided", behind[-40:]),
            "decided after": talk.highest("decided", ahead[:25]),
            "item number": talk.highest("item_number", ahead[:20]),
            "title after": talk.highest("title", ahead[:40]),
            "title before": talk.highest("title", behind[-40:]),
            "same subject": likeness(rarity.subject(before), rarity.subject(after)),
            "same subject further off": likeness(
                subject_of(max(block - FAR, 0), block), subject_of(block + 1, block + 1 + FAR)
            ),
            "opens an old subject": likeness(rarity.subject(before), rarity.subject(opening)),
            "opens the next subject": likeness(rarity.subject(after - opening), rarity.subject(opening)),
            "words left": log1p(len(talk) - place),
            "words before": log1p(place),
            "pace": len(items) / len(talk),
        }
        for each in (*ITEM_TYPES, "period", "hearing_item"):
            features[f"{each} before"] = talk.mean(each, behind[-100:])
            features[f"{each} after"] = talk.mean(each, ahead[:100])
        first, stop = landmarks.cuts_around(place)
        described[place] = features | _halves(talk, range(first, place), range(place, stop), subject_of)
    return described


def _halves(talk: Talk, earlier: range, later: range, subject_of: Callable[[int, int], Subject]) -> Features:
    """Describe the two items that a cut would make. A matter that is not yet decided usually goes on."""
    block = later.start // CONTEXT
    first, stop = max(earlier.start // CONTEXT + 1, block - FAR), min(later.stop // CONTEXT, block + 1 + FAR)
    decided = [talk.highest("decided", words) for words in (earlier, later)]
    return {
        "same subject in both": likeness(subject_of(first, block), subject_of(block + 1, stop))
        if first < block < stop - 1
        else nan,
        "earlier one decided": decided[0],
        "both decided": min(decided),
        "only the later one decided": decided[1] - decided[0],
        "earlier one is business": talk.mean("business", earlier),
        "later one is business": talk.mean("business", later),
        "length of the shorter": min(len(earlier), len(later)),
    }
