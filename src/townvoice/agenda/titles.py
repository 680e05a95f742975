"""An item's title, from the words that announce it, without the boilerplate."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import log1p

import numpy as np

from townvoice.agenda.model import Features, RecapModel
from townvoice.agenda.numerals import VALUES
from townvoice.agenda.subjects import Rarity, term, terms
from townvoice.agenda.talk import Talk, phrase
from townvoice.meeting import Item
from townvoice.words import CALENDAR_WORDS, FUNCTION_WORDS, stem

OPENING = 110  # words of an item in which its title is looked for
SHORTEST, LONGEST = 2, 14  # words
WORD_COST = 0.12  # what a word must add, as a chance of belonging in the title, to be worth its room
LEAST_WORTH = 0.45
HESITATIONS = frozenset({"uh", "um", "er", "ah", "uhm"})


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


WORD_CLASSES = {
    "function word": FUNCTION_WORDS,
    "date": CALENDAR_WORDS,
    "spelt number": frozenset(VALUES) | {"dash", "point", "hundred", "thousand"},
    "procedure": _stems(
        """item agenda next move moving moved motion second seconded number page section chapter discussion
        action consider consideration possible vote favor aye opposed read reading title floor order
        business please thank thanks okay ok alright tonight evening welcome turn presentation presenting
        present regarding meeting regular new old unfinished call recommended recommendation submitted
        sponsored hereby thereto"""
    ),
    "office": _stems(
        """mr mrs ms miss dr madam mayor chair chairman president vice council councilmember councilman
        councilwoman member commissioner trustee supervisor alderman alder representative director manager
        clerk staff superintendent attorney administrator board city county"""
    ),
    "instrument": _stems("resolution ordinance bill hearing request application petition file docket case"),
    "formal verb": _stems(
        """approve approving approval authorize authorizing authorization adopt adopting adoption execute
        accept accepting enter"""
    ),
    "act": _stems(
        """amend amending amendment rezone rezoning appeal variance permit license contract agreement
        purchase lease grant budget appointment appoint reappoint award sale fee tax plan policy
        proclamation report update recognition election plat annexation settlement"""
    ),
    "first person": _stems("i we you i'm we're i'll we'll you're i'd let's i've we've my your me us"),
}
SUBJECT_FOLLOWS = _stems(
    "is to for of on regarding approving authorizing adopting approve authorize a an the"
)
STAGES = {
    "Roll call": phrase(r"roll call|call the roll"),
    "Agenda": phrase(r"(?:approv\w+|adopt\w*|changes?|additions?)(?: \S+){0,2} agenda"),
    "Minutes": phrase(
        r"(?:approv\w+|adopt\w*|accept\w*)(?: \S+){0,5} minutes|meeting minutes|minutes (?:of|from|are)"
    ),
    "Recess": phrase(r"recess|minutes? break"),
    "Closed session": phrase(r"(?:closed|executive) session"),
    "Adjournment": phrase(r"adjourn\w*"),
}
FIXED = {"comment": "Public comment", "consent": "Consent agenda"}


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


def titled(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items with titles. One whose opening does not say what it is about gets none."""
    found = []
    for item, rows in zip(items, word_features(talk, items), strict=True):
        if item.type == "procedure":
            found.append(replace(item, title=_stages(talk, item)))
        elif item.type in FIXED:
            found.append(replace(item, title=FIXED[item.type]))
        else:
            words = _best_run(talk, opening_words(talk, item), model.judges["title"].chances(rows).tolist())
            title = as_title(talk.words[words.start : words.stop]) if words else None
            found.append(replace(item, title=title, title_words=words))
    return found


def _best_run(talk: Talk, opening: Sequence[int], chances: Sequence[float]) -> range | None:
    """Return the run of words, within one sentence, that holds the most of a title and the least else."""
    best, most = None, LEAST_WORTH
    roots = [stem(talk.plain[at]) for at in opening]
    for first, start in enumerate(opening):
        if not _can_bound(roots[first]):
            continue
        sentence, seen = talk.sentence_at(start), set()
        worth = 0.15 * (start == sentence.start or roots[first - 1] in SUBJECT_FOLLOWS)
        for last in range(first, min(first + LONGEST, len(opening))):
            at, own = opening[last], term(roots[last])
            if at not in sentence or at - start > LONGEST + 2:
                break
            worth += (chances[last] if own and own not in seen else 0) - WORD_COST * (1 if own else 0.5)
            worth -= 0.3 * (roots[last] in WORD_CLASSES["first person"])
            seen.add(own)
            complete = (
                at + 1 == sentence.stop or talk.words[at][-1] in ",;:" or talk.plain[at + 1] in FUNCTION_WORDS
            )
            if last - first + 1 >= SHORTEST and _can_bound(roots[last]) and worth + 0.3 * complete > most:
                best, most = range(start, at + 1), worth + 0.3 * complete
    return best


def _can_bound(root: str) -> bool:
    return root not in FUNCTION_WORDS and root not in HESITATIONS and root not in WORD_CLASSES["first person"]


def as_title(words: Sequence[str]) -> str:
    """Write spoken words as a title, without hesitations, stammers or closing punctuation."""
    bare = [word.lower().strip(".,") for word in words]
    kept = [
        word
        for at, word in enumerate(words)
        if bare[at] not in HESITATIONS and (bare[at : at + 2] != [bare[at]] * 2 or bare[at] in VALUES)
    ]
    title = re.sub(r"[\s.,;:!?–—-]+$", "", " ".join(kept))
    return title[:1].upper() + title[1:]


def _stages(talk: Talk, item: Item) -> str:
    """Name a stretch of procedure by its parts, such as "Opening, roll call and minutes"."""
    passage = talk.official(item.words)
    said = {name: found[0].start for name, pattern in STAGES.items() if (found := passage.find(pattern))}
    if item.words.stop < len(talk):
        said.pop("Adjournment", None)
    if item.words.start:
        said.pop("Roll call", None)
    *others, last = ["Opening"] * (item.words.start == 0) + sorted(said, key=said.__getitem__) or [
        "Procedure"
    ]
    return f"{', '.join(others)} and {last}".capitalize() if others else last
