"""Whether each item is business, a consent agenda, a comment period, a report or procedure."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import log1p, nan

import numpy as np

from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.talk import Talk, phrase
from townvoice.meeting import ITEM_TYPES, Item

OPENING, ENDING = 60, 80  # words
INVITATION = phrase(r"comments?|speak\w*|address|forum|participation|testimony|audience|citizens?")
NEIGHBOURS_SHOW = (*(f"sounds like {each}" for each in ITEM_TYPES), "ends decided")


def type_features(talk: Talk, items: Sequence[Item]) -> list[Features]:
    """Describe each item for the judges of its type. Its present type is the remarks model's guess."""
    odds = np.column_stack([talk.scores[each] for each in ITEM_TYPES])
    chances = np.exp(odds - odds.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    all_public = np.array(talk.public)
    in_hearing = np.zeros(len(talk), bool)
    for remark in talk.remarks:
        span = talk.span_of(remark)
        in_hearing[span.start : span.stop] = remark.kind == "hearing"
    described: list[Features] = []
    for item in items:
        words = slice(item.words.start, item.words.stop)
        own, public = chances[words], all_public[words]
        parts = {"sounds": own, "opens": own[:OPENING], "officials sound": own[~public]}
        features: Features = {
            f"{name} like {each}": share
            for name, part in parts.items()
            if len(part)
            for each, share in zip(ITEM_TYPES, part.mean(axis=0), strict=True)
        }
        features |= {f"first taken for {each}": item.type == each for each in ITEM_TYPES}
        described.append(
            features
            | {
                "item length": log1p(len(item.words)),
                "words before": log1p(item.words.start),
                "words left": log1p(len(talk) - item.words.stop),
                "public's share": public.mean(),
                "hearing remarks' share": in_hearing[words][public].mean() if public.any() else nan,
                "remarks on an item": float(talk.scores["on_item"][words][public].mean())
                if public.any()
                else nan,
                "hearing": talk.mean("hearing_item", item.words),
                "decided": talk.highest("decided", item.words),
                "ends decided": talk.highest("decided", item.words[-ENDING:]),
                "numbered": talk.highest("item_number", item.words[:OPENING]),
                "invitations": len(talk.official(item.words[: 2 * OPENING]).find(INVITATION)),
            }
        )
    for earlier, later in pairwise(described):
        earlier |= {f"next {name}": later[name] for name in NEIGHBOURS_SHOW}
        later |= {f"last {name}": earlier[name] for name in NEIGHBOURS_SHOW}
    return described


def typed(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items, each with its likeliest type."""
    rows = type_features(talk, items)
    chances = np.column_stack([model.judges[f"type {each}"].chances(rows) for each in ITEM_TYPES])
    # The remarks model is surer of what a hearing is than these judges, who have seen few long ones.
    is_hearing = [row["hearing remarks' share"] > 0.5 for row in rows]
    chances[is_hearing, ITEM_TYPES.index("comment")] = 0
    return [replace(item, type=ITEM_TYPES[own.argmax()]) for item, own in zip(items, chances, strict=True)]
