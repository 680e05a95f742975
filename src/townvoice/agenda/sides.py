"""Whether each remark is for or against its item, and the sentence that shows it."""

from collections.abc import Sequence
from math import log1p, tanh

import numpy as np

from townvoice.agenda.asking import RESERVATION, asks_in
from townvoice.agenda.links import OPENING, Subjects
from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.side_evidence import SIDES, with_side
from townvoice.agenda.subjects import terms
from townvoice.agenda.talk import Passage, Talk, phrase
from townvoice.agenda.vote_features import mentions_of_appeal
from townvoice.meeting import Item, Remark, Stance

JUDGE_OF = {"for": "side", "against": "side", "mixed": "mixed"}

OWN_WORDS = ("own phrases", "sound of the point")
STATING = ("direct phrases", "own sound", "sound of the point")
LEAST_SIDE = 0.8  # the chance that a side is right, below which it is "unclear"
LEAST_STATED = 0.4  # the same, if the speaker says so in so many words, and the encoder hears it too
LINK_WEIGHT = 0.5  # the judge of sides already allows for some of the doubt about a remark's item
BUDGET = phrase("budget")
INTRODUCTION, BUDGET_MENTIONS = 400, 4  # an item is a budget if its first words mention one so often
ON_THE_BUDGET = phrase(
    r"(?:support|oppose|against|approve|pass|adopt|reject|(?:yes|no) on)(?: of)? (?:the|this)(?: \S+)? budget"
)


def side_features(
    talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], subjects: Subjects
) -> list[dict[Stance, Features]]:
    """Describe the case for each side of each remark. A remark on no item has none.

    One judge weighs "for" and "against" as mirror images, so it cannot learn that most people are for.
    """
    passages = [Passage(talk, talk.spoken_in(remark)) for remark in remarks]
    proposals = {at: terms(talk.official(item.words[:OPENING]).words).keys() for at, item in enumerate(items)}
    asks = [
        [] if remark.item is None else asks_in(passage, proposals[remark.item])
        for remark, passage in zip(remarks, passages, strict=True)
    ]
    spans = [talk.span_of(remark) for remark in remarks]
    own = np.tanh([sum(ask.leaning for ask in each) / 1.5 for each in asks])
    heard = np.array([talk.mean("for", span) - talk.mean("against", span) for span in spans])
    mixed = np.array([talk.mean("mixed", span) for span in spans])
    pointed = np.array([_sound_of_point(talk, span) for span in spans])
    # People who make the same arguments about one item are mostly on the same side.
    on = np.array([-1 if remark.item is None else remark.item for remark in remarks])
    weights = ((on[:, None] == on) & ~np.eye(len(on), dtype=bool)) * (subjects.to_remarks + 0.02) ** 2
    weights /= weights.sum(axis=1, keepdims=True) + 0.01
    fellows = weights @ own
    leanings = {
        "own phrases": own,
        "fellows' phrases": fellows,
        "all phrases": own + 1.5 * fellows + weights @ fellows,
        "own sound": heard,
        "sound of the point": pointed,
        "fellows' sound": weights @ heard,
        "all sound": heard + pointed + weights @ (heard + pointed),
    }
    described: list[dict[Stance, Features]] = []
    for at, (remark, span) in enumerate(zip(remarks, spans, strict=True)):
        if remark.item is None:
            described.append({})
            continue
        leaning = {name: values[at] for name, values in leanings.items()}
        for kind in ("direct", "indirect", "tone"):
            leaning[f"{kind} phrases"] = tanh(sum(ask.leaning for ask in asks[at] if ask.kind == kind))
        stated = {ask.side for ask in asks[at] if ask.kind == "direct"}
        shared = {
            "reservations": len(passages[at].find(RESERVATION)),
            "both sides": len({ask.side for ask in asks[at] if ask.kind in ("direct", "indirect")}) == 2,
            "sounds mixed": mixed[at],
            "fellows sound mixed": weights[at] @ mixed / max(weights[at].sum(), 1e-6),
            "fellows' likeness": weights[at] @ subjects.to_remarks[at],
            "sounds sided": max(talk.mean("for", span), talk.mean("against", span)),
            "states a side": len(stated) == 1,
            "appeal": mentions_of_appeal(talk, items[remark.item]),
            "remark length": log1p(len(span)),
        }
        described.append(
            {
                "for": shared | {f"lead in {name}": value for name, value in leaning.items()},
                "against": shared | {f"lead in {name}": -value for name, value in leaning.items()},
                "mixed": shared | {f"strength of {name}": abs(value) for name, value in leaning.items()},
            }
        )
    return described


def _sound_of_point(talk: Talk, remark: range) -> float:
    """Return how far the encoder leans towards "for" in those words that make the speaker's point."""
    point, in_favour, against = (
        talk.scores[column][remark.start : remark.stop] for column in ("point", "for", "against")
    )
    return float(np.average(in_favour - against, weights=np.exp(point)))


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
    chances = {
        side: model.judges[JUDGE_OF[side]].chances([own.get(side, {}) for own in rows]) for side in SIDES
    }
    found = []
    for at, (remark, own) in enumerate(zip(remarks, rows, strict=True)):
        side = max(SIDES, key=lambda side: chances[side][at])
        if remark.item is None:
            side = "none"
        elif not _is_shown(own[side], chances[side][at] * link_chances[at] ** LINK_WEIGHT) or (
            side != "mixed" and _asks_of_a_budget(talk, items[remark.item], remark)
        ):
            side = "unclear"
        found.append(with_side(talk, remark, side))
    return found


def _is_shown(case: Features, chance: float) -> bool:
    """Whether a side is likely enough to be given. The company that a speaker keeps is not enough."""
    is_stated = all(case.get(f"lead in {name}", 0) > 0 for name in STATING) and not case["both sides"]
    in_own_words = any(case.get(f"lead in {name}", 1) > 0 for name in OWN_WORDS)
    return in_own_words and chance >= (LEAST_STATED if is_stated else LEAST_SIDE)


def _asks_of_a_budget(talk: Talk, item: Item, remark: Remark) -> bool:
    """Whether a speaker on a budget backs or opposes only some part of it, which is no side on the whole."""
    is_budget = len(talk.official(item.words[:INTRODUCTION]).find(BUDGET)) >= BUDGET_MENTIONS
    return is_budget and not Passage(talk, talk.spoken_in(remark)).find(ON_THE_BUDGET)
