"""A second look at where items begin, in the light of the votes, the item numbers and changes of subject."""

from collections.abc import Sequence
from math import log1p

from townvoice.agenda.landmarks import Landmarks
from townvoice.agenda.model import Features
from townvoice.agenda.subjects import Rarity, likeness, terms, terms_by_passage, together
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
    # Whether the talk returns to an earlier subject, as it does when a hearing ends and members debate.
    lasting = {
        at: likeness(together(blocks[max(at - FAR, 0) : at]), together(blocks[at + 1 : at + 1 + FAR]))
        for at in {place // CONTEXT for place in places}
    }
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
