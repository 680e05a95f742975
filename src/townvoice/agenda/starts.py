"""A second look at where items begin, in the light of the votes, the item numbers and changes of subject."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log1p

import numpy as np

from townvoice.agenda.chapters import cut_at
from townvoice.agenda.joining import joined
from townvoice.agenda.landmarks import Landmarks
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.subjects import Rarity, likeness, terms, terms_by_passage, together
from townvoice.agenda.talk import Talk, phrase
from townvoice.meeting import ITEM_TYPES, Item, ItemType

LEAST_ODDS = -3.5  # the encoder's, for a sentence to be considered
LEAST_START = 0.32  # the chance, gathered from the places nearby, at which an item is begun
SURE = 0.5  # a place with this chance of its own is not taken for its neighbour
NEARBY = 40  # words
CONTEXT = 250  # words on each side whose subjects are compared
FAR = 4  # times as many, for the subjects further off
INVITATION = phrase(r"comments?|speak\w*|address|forum|participation|testimony|audience|citizens?")
FIRST_TYPE = 0.4  # the head start of the type that the first cut gave


def start_features(talk: Talk, items: Sequence[Item]) -> dict[int, Features]:
    """Describe each word at which an item may begin. `items` are the remarks model's first cut."""
    landmarks = Landmarks(talk, items)
    odds, marks = talk.scores["item_start"], landmarks.positions
    places = {start for start in talk.sentence_starts[:-1] if odds[start : start + 5].max() > LEAST_ODDS}
    places |= {talk.sentence_at(word).start for word in (*marks["new number"], *marks["turning"])}
    places |= {talk.sentence_at(word).stop for word in marks["result"]} - {len(talk)}
    places = {place for place in places if not talk.public[place]} | set(marks["first cut"])
    counts = terms_by_passage(talk.plain, CONTEXT)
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
    """Cut the items where the judge believes that one starts, joining runs of procedure or comment."""
    items = cut_at(talk, (item.words.start for item in items), items)
    described = start_features(talk, items)
    places, chances = np.array(list(described), int), model.judges["start"].chances(list(described.values()))
    starts = []
    for at in np.argsort(-chances):
        near = (np.abs(places - places[at]) <= NEARBY) & ((chances < SURE) | (places == places[at]))
        if chances[at] > 0 and chances[near].sum() >= LEAST_START:
            starts.append(int(places[at]))
            chances[near] = 0
    cut = [replace(item, type=_likeliest_type(talk, item)) for item in cut_at(talk, starts, items)]
    kept = (
        item
        for last, item in pairwise(cut)
        if item.type != last.type or item.type not in ("procedure", "comment")
    )
    return joined(talk, cut_at(talk, (item.words.start for item in kept), cut))


def _likeliest_type(talk: Talk, item: Item) -> ItemType:
    """Return the type from the first cut, unless this piece of it clearly sounds like another."""
    odds = np.array([talk.scores[each][item.words.start : item.words.stop] for each in ITEM_TYPES])
    chances = np.exp(odds - odds.max(axis=0))
    shares = (chances / chances.sum(axis=0)).mean(axis=1)
    shares[ITEM_TYPES.index(item.type)] += FIRST_TYPE
    if not any(talk.public[item.words.start : item.words.stop]) and not talk.official(item.words).find(
        INVITATION
    ):
        shares[ITEM_TYPES.index("comment")] = 0
    return ITEM_TYPES[int(shares.argmax())]
