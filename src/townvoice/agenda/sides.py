"""Whether each remark is for or against its item, and the sentence that shows it."""

from collections.abc import Sequence
from dataclasses import replace
from math import log1p, nan

import numpy as np

from townvoice.agenda.asking import PHRASES, RESERVATION, Ask, asks_in
from townvoice.agenda.links import Subjects
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.talk import Passage, Talk
from townvoice.agenda.vote_features import mentions_of_appeal
from townvoice.meeting import Item, Remark, Stance

SIDES: tuple[Stance, ...] = ("for", "against", "mixed")
LEAST_SIDE = 0.7  # the chance that a side is right, below which it is "unclear"
WEIGHTS = {"declares": 1.0, "asks": 1.0, "feels": 0.25}


def leaning(asks: Sequence[Ask]) -> float:
    """Return how far a remark's phrases lean, from -1 for against to 1 for in favour."""
    return float(np.tanh(sum(WEIGHTS[ask.kind] * (1 if ask.side == "for" else -1) for ask in asks) / 1.5))


def side_features(
    talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], subjects: Subjects
) -> list[Features]:
    """Describe each remark for the judges of its side. A remark on no item has no features."""
    passages = [Passage(talk, talk.spoken_in(remark)) for remark in remarks]
    asks = list(map(asks_in, passages))
    spans = [talk.span_of(remark) for remark in remarks]
    leanings = {
        "phrases": np.array([leaning(own) for own in asks]),
        "sound": np.array([talk.mean("for", span) - talk.mean("against", span) for span in spans]),
    }
    described: list[Features] = []
    for at, (remark, span) in enumerate(zip(remarks, spans, strict=True)):
        if remark.item is None:
            described.append({})
            continue
        item = items[remark.item]
        features: Features = {
            f"{kind} {side}": sum((ask.kind, ask.side) == (kind, side) for ask in asks[at])
            for kind in PHRASES
            for side in ("for", "against")
        }
        features |= {f"sounds {side}": talk.mean(side, span) for side in SIDES}
        fellows = np.array([other.item == remark.item and other is not remark for other in remarks])
        weights = fellows * (subjects.to_remarks[at] + 0.02) ** 2
        for name, values in leanings.items():
            features[f"leaning of {name}"] = values[at]
            features[f"fellows' leaning of {name}"] = (
                weights @ values / (weights.sum() + 0.01) if fellows.any() else nan
            )
        described.append(
            features
            | {
                "reservations": len(passages[at].find(RESERVATION)),
                "remark length": log1p(len(span)),
                "fellows": fellows.sum(),
                "appeal": mentions_of_appeal(talk, item),
                "heard in it": span.start in item.words,
                "business": item.type == "business",
                "decided": item.outcome != "none",
                "like opening": subjects.to_items["opening"][at, remark.item],
            }
        )
    return described


def with_sides(
    talk: Talk,
    items: Sequence[Item],
    remarks: Sequence[Remark],
    subjects: Subjects,
    link_chances: Sequence[float],
    model: RecapModel,
) -> list[Remark]:
    """Return the remarks with their sides and evidence. A doubtful side, or item, makes it unclear."""
    rows = side_features(talk, items, remarks, subjects)
    chances = {side: model.judges[side].chances(rows) for side in SIDES}
    found = []
    for at, remark in enumerate(remarks):
        side = max(SIDES, key=lambda side: chances[side][at])
        if remark.item is None:
            side = "none"
        elif chances[side][at] * link_chances[at] ** 0.5 < LEAST_SIDE:
            side = "unclear"
        found.append(with_side(talk, remark, side))
    return found


def with_side(talk: Talk, remark: Remark, side: Stance) -> Remark:
    """Return the remark on that side, with the sentence of it that best shows the side."""
    if side not in SIDES:
        return replace(remark, stance=side, stance_evidence=None, stance_words=None)
    asks = asks_in(Passage(talk, talk.spoken_in(remark)))

    def merit(sentence: range) -> float:
        own = [ask for ask in asks if ask.words[-1] in sentence]
        said = sum(WEIGHTS[ask.kind] * (1 if side in (ask.side, "mixed") else -1) for ask in own)
        heard = talk.mean("point", sentence) + talk.mean(side, sentence)
        return 3 * min(said, 1.25) + heard - 3 * (len(sentence) < 5)

    turns = (range(*talk.turn_starts[turn : turn + 2]) for turn in remark.turns)
    best = max((sentence for turn in turns for sentence in talk.sentences_in(turn)), key=merit)
    return replace(remark, stance=side, stance_evidence=talk.quote(best), stance_words=best)
