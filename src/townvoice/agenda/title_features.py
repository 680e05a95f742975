"""What the judge of titles reads about each of an item's opening words."""

from collections.abc import Sequence
from math import log1p

import numpy as np

from townvoice.agenda.model import Features
from townvoice.agenda.numerals import VALUES
from townvoice.agenda.subjects import Rarity, term, terms
from townvoice.agenda.talk import Talk
from townvoice.meeting import Item
from townvoice.words import CALENDAR_WORDS, FUNCTION_WORDS, stem

OPENING = 110  # words of an item in which its title is looked for


def stem_set(words: str) -> frozenset[str]:
    """Return the stems of some words that are parted by spaces."""
    return frozenset(map(stem, words.split()))


WORD_CLASSES = {
    "function word": FUNCTION_WORDS,
    "date": CALENDAR_WORDS,
    "spelt number": frozenset(VALUES) | {"dash", "point", "hundred", "thousand"},
    "procedure": stem_set(
        """item agenda next move moving moved motion second seconded number page section chapter discussion
        action consider consideration possible vote favor aye opposed read reading title floor order
        business please thank thanks okay ok alright tonight evening welcome turn presentation presenting
        present regarding meeting regular new old unfinished call recommended recommendation submitted
        sponsored hereby thereto"""
    ),
    "office": stem_set(
        """mr mrs ms miss dr madam mayor chair chairman president vice council councilmember councilman
        councilwoman member commissioner trustee supervisor alderman alder representative director manager
        clerk staff superintendent attorney administrator board city county"""
    ),
    "instrument": stem_set("resolution ordinance bill hearing request application petition file docket case"),
    "formal verb": stem_set(
        """approve approving approval authorize authorizing authorization adopt adopting adoption execute
        accept accepting enter"""
    ),
    "act": stem_set(
        """amend amending amendment rezone rezoning appeal variance permit license contract agreement
        purchase lease grant budget appointment appoint reappoint award sale fee tax plan policy
        proclamation report update recognition election plat annexation settlement"""
    ),
    "first person": stem_set("i we you i'm we're i'll we'll you're i'd let's i've we've my your me us"),
}


def opening_words(talk: Talk, item: Item) -> list[int]:
    """Return the positions of the words from which an item's title may be taken."""
    return talk.official(item.words[: 3 * OPENING]).positions[:OPENING]


def word_features(talk: Talk, items: Sequence[Item]) -> list[list[Features]]:
    """Describe each of the opening words of each item, for the judge of whether it belongs in a title."""
    counts = [terms(talk.plain[item.words.start : item.words.stop]) for item in items]
    openings = [opening_words(talk, item) for item in items]
    rarity = Rarity(counts)
    opening_rarity = Rarity([terms(talk.plain[at] for at in opening) for opening in openings])
    described: list[list[Features]] = []
    for item, count, opening in zip(items, counts, openings, strict=True):
        if item.type not in ("business", "report"):
            described.append([])
            continue
        roots = [stem(talk.plain[at]) for at in opening]
        classes = {
            name: np.array([root in words for root in roots], float) for name, words in WORD_CLASSES.items()
        }
        classes["digits"] = np.array([any(map(str.isdigit, root)) for root in roots], float)
        classes["capital"] = np.array([talk.words[at][0].isupper() for at in opening], float)
        classes["names a subject"] = np.array([bool(term(root)) for root in roots], float)
        columns = {}
        for name, column in classes.items():
            sums = np.concatenate([np.zeros(6), np.cumsum(column), np.full(5, column.sum())])
            columns[name] = column
            columns[f"after {name}"] = sums[5:-6] - sums[4:-7]
            columns[f"{name} before"] = sums[5:-6] - sums[:-11]
            columns[f"{name} ahead"] = sums[11:] - sums[6:-5]
        seen: set[str] = set()
        rows = []
        for place, (at, values) in enumerate(zip(opening, zip(*columns.values(), strict=True), strict=True)):
            own = term(roots[place])
            rows.append(
                dict(zip(columns, values, strict=True))
                | {
                    "place": place,
                    "letters": len(roots[place]),
                    "uses": count[own],
                    "share of uses": count[own] / len(item.words),
                    "rarity": rarity[own],
                    "rarity in openings": opening_rarity[own],
                    "said already": own in seen,
                    "subjects before": len(seen),
                    "item length": log1p(len(item.words)),
                    "report": item.type == "report",
                    "item number near": talk.highest("item_number", range(at - 12, at)),
                    "item start near": talk.highest("item_start", range(at - 20, at + 1)),
                    "sounds like a number": talk.highest("item_number", range(at, at + 1)),
                }
            )
            seen.add(own)
        described.append(rows)
    return described
