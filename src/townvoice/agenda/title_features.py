"""What the judges of titles read about each of an item's opening words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log1p

import numpy as np
from numpy.typing import NDArray

from townvoice.agenda.model import Columns
from townvoice.agenda.numerals import VALUES
from townvoice.agenda.subjects import Rarity, term, terms
from townvoice.agenda.talk import Talk, plain
from townvoice.meeting import Item
from townvoice.words import CALENDAR_WORDS, FUNCTION_WORDS, stem

OPENING = 90  # words of an item in which its title is looked for
AROUND = 5  # words on each side whose classes are counted
ENCODER_COLUMNS = ("title", "sentence_start", "speaker_change", "item_start", "item_number", "discussed")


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
    "article": stem_set("a an the our"),
    "link": stem_set("to for of on regarding is"),
}
TRAITS = (*WORD_CLASSES, "digits", "capital", "names a subject", "full stop", "comma")


@dataclass(frozen=True)
class Opening:
    """The positions of the words from which an item's title may be taken, and what describes each."""

    words: list[int]
    columns: Columns


@lru_cache(maxsize=50_000)
def _traits(word: str) -> tuple[bool, ...]:
    """Return which of `TRAITS` a word has."""
    root = stem(plain(word))
    classes = (root in words for words in WORD_CLASSES.values())
    marks = (word[-1] in ".?!", word[-1] in ",;:")
    return (*classes, any(map(str.isdigit, root)), word[0].isupper(), bool(term(root)), *marks)


def openings(talk: Talk, items: Sequence[Item]) -> dict[int, Opening]:
    """Describe the opening of each item of business and each report, by the item's position."""
    counts = [terms(talk.plain[item.words.start : item.words.stop]) for item in items]
    positions = [talk.official(item.words[: 3 * OPENING]).positions[:OPENING] for item in items]
    rarities = {
        "rarity": Rarity(counts),
        "rarity in openings": Rarity([terms(talk.plain[at] for at in words) for words in positions]),
    }
    return {
        at: Opening(
            words,
            _wording(talk, words) | _subjects(talk, words, count, rarities) | _setting(talk, words, item),
        )
        for at, (item, words, count) in enumerate(zip(items, positions, counts, strict=True))
        if words and item.type in ("business", "report")
    }


def _with_neighbours(name: str, column: NDArray[np.float64]) -> Columns:
    padded = np.concatenate([[np.nan], column, [np.nan]])
    return {name: column, f"last {name}": padded[:-2], f"next {name}": padded[2:]}


def _wording(talk: Talk, words: Sequence[int]) -> Columns:
    """Describe the kind of each word, of its two neighbours and of the words around it."""
    traits = np.array([_traits(talk.words[at]) for at in words], float)
    sums = np.pad(traits, ((AROUND + 1, AROUND), (0, 0))).cumsum(axis=0)
    before = sums[AROUND : -AROUND - 1] - sums[: len(words)]
    ahead = sums[-len(words) :] - sums[AROUND + 1 : -AROUND]
    columns: Columns = {}
    for at, name in enumerate(TRAITS):
        columns |= _with_neighbours(name, traits[:, at])
        columns |= {f"{name} before": before[:, at], f"{name} ahead": ahead[:, at]}
    return columns


def _subjects(talk: Talk, words: Sequence[int], count: Counter[str], rarities: dict[str, Rarity]) -> Columns:
    """Describe how much the item goes on to use each word, and how little the other items do."""
    own = [term(talk.plain[at]) for at in words]
    uses = np.array([count[each] for each in own], float)
    is_new = np.array([bool(each) and own.index(each) == at for at, each in enumerate(own)], float)
    columns = _with_neighbours("uses", uses) | {
        "share of uses": uses / max(count.total(), 1),
        "new subject": is_new,
        "subjects before": is_new.cumsum() - is_new,
    }
    for name, rarity in rarities.items():
        columns |= _with_neighbours(name, np.array([rarity[each] for each in own]))
    return columns


def _setting(talk: Talk, words: Sequence[int], item: Item) -> Columns:
    """Describe each word's place in its sentence and its item, and what the encoder makes of it."""
    sentences = [talk.sentence_at(at) for at in words]
    columns: Columns = {
        "place": np.arange(len(words), dtype=float),
        "words into sentence": np.subtract(words, [each.start for each in sentences], dtype=float),
        "words left in sentence": np.subtract([each.stop for each in sentences], words, dtype=float),
        "item length": np.full(len(words), log1p(len(item.words))),
        "report": np.full(len(words), float(item.type == "report")),
    }
    for name in ENCODER_COLUMNS:
        columns |= _with_neighbours(f"heard as {name}", talk.scores[name][words].astype(float))
    in_title = columns["heard as title"]
    columns["lead in title"] = in_title - in_title.max()
    columns["rise into title"] = np.diff(in_title, prepend=in_title.min())
    columns["fall from title"] = -np.diff(in_title, append=in_title.min())
    for name in ("item_start", "item_number"):
        earlier = np.subtract.outer(words, np.arange(3 * AROUND)).clip(0)
        columns[f"{name} lately"] = talk.scores[name][earlier].max(axis=1).astype(float)
    return columns
