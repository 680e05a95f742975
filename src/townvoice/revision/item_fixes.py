"""Makes the fixes to items and sides. Each also settles which words its item is made of.

Words are counted as items count them: see `Spoken`.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from townvoice.meeting import Item
from townvoice.revision.fixes import Fix
from townvoice.revision.making import about_remark
from townvoice.revision.spoken import Spoken

QUOTED = ("evidence_words", "title_words")  # fields that are kept as passages, and so follow word fixes


def cut(spoken: Spoken, how: str, *edges: int) -> Fix:
    """Make a fix that sets exactly one item from each of these word positions to the next."""
    return Fix("item start", tuple(spoken.passage(range(*pair)) for pair in pairwise(edges)), how)


def about_item(spoken: Spoken, action: str, item: Item, fields: Mapping[str, Any]) -> Fix:
    """Make a fix that sets some of an item's fields, which are named as `ItemPin` names them."""
    quoted = [name for name in QUOTED if fields.get(name)]
    passages = (spoken.passage(words) for words in (item.words, *(fields[name] for name in quoted)))
    # In place of each quotation, the value holds the position of its passage.
    value = {**fields, **{name: at for at, name in enumerate(quoted, 1)}}
    return Fix(action, tuple(passages), json.dumps(value, ensure_ascii=False))


def verify_item(spoken: Spoken, item: Item) -> Fix:
    """Make a fix that confirms an item's fields as they stand. `item` is unmasked."""
    fields: dict[str, Any] = {"number": item.number, "type": item.type, "outcome": item.outcome}
    fields |= {"title_words": item.title_words} if item.title_words else {"title": item.title}
    fields |= {"count": None if item.yes is None else (item.yes, item.no)}
    return about_item(spoken, "verify item", item, fields | {"evidence_words": item.evidence_words})


def side(spoken: Spoken, turns: Sequence[int], item: Item | None, stance: str = "") -> Fix:
    """Make a fix that sets a remark's item, or None, and its side.

    With no `stance`, the model finds the side.
    """
    fix = about_remark(spoken.revised, "side", turns, stance)
    return replace(fix, passages=(*fix.passages, spoken.passage(item.words))) if item else fix
