"""Which item each remark is about, even when it is made in a comment period hours before."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log1p, nan

import numpy as np
from numpy.typing import NDArray

from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.numerals import number_key, numbers_said
from townvoice.agenda.subjects import Rarity, Subject, likeness, terms, terms_by_passage
from townvoice.agenda.talk import Passage, Talk
from townvoice.meeting import ITEM_TYPES, Item, Remark

LEAST_LINK = 0.4
OPENING = 70  # words that say what an item is
CALL = 25  # words before a remark, in which the clerk may say what it is on
PASSAGE = 200  # words; a term's rarity is counted over passages of this length
MOST_CANDIDATES = 6  # items that are weighed for one remark


class Subjects:
    """What the remarks and the items of one meeting are about, and how alike they are."""

    def __init__(
        self, talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], listed: Mapping[int, str]
    ) -> None:
        """`listed` is what the town's agenda says of each item, by the item's position."""
        self.rarity = Rarity(terms_by_passage(talk.plain, PASSAGE))
        self.remarks = [self._of(Passage(talk, talk.spoken_in(remark)).words) for remark in remarks]
        official = [talk.official(item.words).words for item in items]
        openings = [words[:OPENING] + listed.get(at, "").split() for at, words in enumerate(official)]
        self.to_items = {
            "talk": self._against([self._of(words) for words in official]),
            "opening": self._against([self._of(words) for words in openings]),
        }
        self.to_remarks = self._against(self.remarks)
        np.fill_diagonal(self.to_remarks, 0)

    def _of(self, words: Sequence[str]) -> Subject:
        return self.rarity.subject(terms(words))

    def _against(self, others: Sequence[Subject]) -> NDArray[np.float64]:
        values = [[likeness(remark, other) for other in others] for remark in self.remarks]
        return np.array(values).reshape(len(self.remarks), len(others))


def link_features(
    talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], subjects: Subjects
) -> list[dict[int, Features]]:
    """Describe, for each remark, the items that it may be about, by their positions."""
    spans = [talk.span_of(remark) for remark in remarks]
    homes = [
        next(at for at, item in enumerate(items) if span[len(span) // 2] in item.words) for span in spans
    ]
    eligible = np.array([item.type not in ("comment", "procedure") for item in items])
    numbers = [number_key(item.number or "") for item in items]
    cited = [_numbers_cited(talk, span) for span in spans]
    alike = {name: values * eligible for name, values in subjects.to_items.items()}
    # People who speak of the same thing speak on the same item, and together they show better which it is.
    weights = subjects.to_remarks**2
    alike["fellows' talk"] = (
        weights @ (alike["talk"] + alike["opening"]) / (weights.sum(1, keepdims=True) + 0.01)
    )
    heard_in = np.eye(len(items))[homes] * eligible
    alike["remarks in item"] = weights @ heard_in / (weights.sum(1, keepdims=True) + 0.01)
    citing = np.array([[bool(number) and number in own for number in numbers] for own in cited]) * eligible
    alike["fellows citing"] = weights @ citing / (weights.sum(1, keepdims=True) + 0.01)
    speakers = Counter(homes)
    # Those who speak one after another were invited to speak on the same thing, or on anything at all.
    in_turn = np.equal.outer(homes, homes) * 0.8 ** np.abs(np.subtract.outer(*[range(len(homes))] * 2))
    in_turn /= in_turn.sum(axis=1, keepdims=True)
    alike["neighbours' talk"] = in_turn @ (alike["talk"] + alike["opening"])
    on_item = np.array([talk.mean("on_item", span) for span in spans])
    about_neighbours = {
        "sounds on an item, with neighbours": in_turn @ on_item,
        "sounds on an item, with fellows": weights @ on_item / (weights.sum(axis=1) + 0.01),
        "neighbours' likeness": in_turn @ (in_turn * subjects.to_remarks).sum(axis=1),
        "general comment around": in_turn @ [talk.mean("comment", span) for span in spans],
        "business around": in_turn @ [talk.mean("business", span) for span in spans],
    }
    described = []
    for at, (remark, span, home) in enumerate(zip(remarks, spans, homes, strict=True)):
        ties = alike["talk"][at] + alike["opening"][at] + citing[at] + heard_in[at]
        about_remark = {
            "hearing": remark.kind == "hearing",
            "remark length": log1p(len(span)),
            "sounds on an item": on_item[at],
            "opens on an item": talk.mean("on_item", span[:60]),
            "cites a number": len(cited[at]),
            "closest fellow": subjects.to_remarks[at].max(),
            "speakers at home": speakers[home],
            "items": eligible.sum(),
        } | {f"heard in {each}": items[home].type == each for each in ITEM_TYPES}
        about_remark |= {name: values[at] for name, values in about_neighbours.items()}
        described.append(
            {
                int(other): about_remark
                | _likeness_features(alike, at, other)
                | _item_features(items[other], other - home, speakers[other])
                | {"cites its number": citing[at, other]}
                for other in np.argsort(-ties)[:MOST_CANDIDATES]
                if eligible[other] and ties[other] > 0
            }
        )
    return described


def _numbers_cited(talk: Talk, remark: range) -> set[str]:
    passage = Passage(talk, talk.within(range(remark.start - CALL, remark.stop)))
    return {number_key(number) for number, _ in numbers_said(passage)}


def _likeness_features(alike: dict[str, NDArray[np.float64]], remark: int, item: int) -> Features:
    features = {}
    for name, values in alike.items():
        features[f"like {name}"] = values[remark, item]
        features[f"lead in {name}"] = values[remark, item] - np.delete(values[remark], item).max(initial=0)
    return features


def _item_features(item: Item, items_ahead: int, speakers: int) -> Features:
    features: Features = {f"type {each}": item.type == each for each in ITEM_TYPES}
    return features | {
        "heard in it": items_ahead == 0,
        "items ahead": items_ahead or nan,
        "item length": log1p(len(item.words)),
        "decided": item.outcome != "none",
        "speakers in item": speakers,
    }


def linked_items(
    talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], subjects: Subjects, model: RecapModel
) -> list[tuple[int | None, float]]:
    """Return the position of each remark's item, or None if it is on none, with the chance that it is."""
    described = link_features(talk, items, remarks, subjects)
    chances = iter(model.judges["link"].chances([row for own in described for row in own.values()]))
    found: list[tuple[int | None, float]] = []
    for own in described:
        chance, item = max(((next(chances), item) for item in own), default=(0.0, None))
        found.append((item if chance >= LEAST_LINK else None, chance))
    return found
