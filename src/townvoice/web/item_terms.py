"""Find the terms that each item is about. They often say more than a title taken from a chair's words."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from townvoice.library.models import Item, Meeting, Transcript
from townvoice.salience import Salience
from townvoice.salience.ranking import clarity, holds

WITH_A_SUBJECT = ("business", "report")  # types of item
MOST_TERMS = 4
LEAST_MENTIONS = 3
LEAST_SHARE = 0.5  # an item's term has at least this share of its mentions there
CANDIDATES = 25
FULLER = 0.5  # "mobile home park" replaces "home park" if it has this share of its score

Outline = tuple[tuple[int, int, str, str], ...]  # each item's first turn and character, its type and title


def item_terms(salience: Salience, items: Sequence[Item]) -> list[list[str]]:
    """Return for each item the terms that are said often in it and little elsewhere."""
    return _terms(salience, _outline(items))


def stored_terms(items: Mapping[Meeting, Sequence[Item]]) -> dict[Meeting, list[list[str]]]:
    """Return `item_terms` for each of several meetings, with one query."""
    stored = dict(Transcript.objects.filter(meeting__in=items).values_list("meeting", "salience"))
    return {
        meeting: _remembered(bytes(stored[meeting.pk]), _outline(own))
        for meeting, own in items.items()
        if meeting.pk in stored
    }


def _outline(items: Sequence[Item]) -> Outline:
    return tuple((item.first_turn, item.first_offset, item.type, item.title or "") for item in items)


@lru_cache(maxsize=96)
def _remembered(salience: bytes, outline: Outline) -> list[list[str]]:
    return _terms(Salience.from_bytes(salience), outline)


def _terms(salience: Salience, outline: Outline) -> list[list[str]]:
    mentions, size = salience.mention_table, len(salience.terms)
    turns = salience.sentence_table["turn"][mentions["sentence"]].astype(np.int64)
    # A turn and a character are packed into one number, which sorts as the pair does.
    starts = [(turn << 32) + character for turn, character, *_ in outline]
    item_of = np.searchsorted(starts, (turns << 32) + mentions["first"], side="right") - 1
    everywhere = np.bincount(mentions["term"], minlength=size).clip(1)
    found = []
    for position, (*_, type, title) in enumerate(outline):
        here = np.bincount(mentions["term"][item_of == position], minlength=size)
        share = here / everywhere
        is_typical = (here >= LEAST_MENTIONS) & (share >= LEAST_SHARE) & (type in WITH_A_SUBJECT)
        scores = here * share * salience.weights() * is_typical
        candidates = np.flatnonzero(scores > 0)
        best = candidates[np.argsort(-scores[candidates], kind="stable")[:CANDIDATES]].tolist()
        found.append(_distinct({salience.terms[at]: scores[at] for at in best}, title))
    return found


def _distinct(scores: Mapping[str, float], title: str) -> list[str]:
    """Return the best terms that the title lacks, with compounds favoured. No two share a word."""
    chosen: list[str] = []
    for part in sorted(scores, key=lambda term: -scores[term] * clarity(term) ** 2):
        fuller = (term for term in scores if holds(term, part) and scores[term] >= FULLER * scores[part])
        term = max(fuller, key=len)
        if all(set(term.split()).isdisjoint(other.split()) for other in chosen):
            chosen.append(term)
    in_title = f" {title.lower()}"
    return [term for term in chosen if f" {term}" not in in_title][:MOST_TERMS]
