"""An item's title, from the words that announce it, without the boilerplate."""

import re
from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda.model import RecapModel
from townvoice.agenda.numerals import VALUES
from townvoice.agenda.subjects import term
from townvoice.agenda.talk import Talk, phrase
from townvoice.agenda.title_features import WORD_CLASSES, opening_words, stem_set, word_features
from townvoice.meeting import Item
from townvoice.words import FUNCTION_WORDS, stem

SHORTEST, LONGEST = 2, 14  # words
WORD_COST = 0.12  # what a word must add, as a chance of belonging in the title, to be worth its room
LEAST_WORTH = 0.45
HESITATIONS = frozenset({"uh", "um", "er", "ah", "uhm"})


BOILERPLATE = frozenset({"public"}).union(
    *(WORD_CLASSES[name] for name in ("procedure", "office", "instrument"))
)
NEVER_IN_A_TITLE = WORD_CLASSES["first person"] | stem_set("item thank okay yeah please they're it's that's")
SUBJECT_FOLLOWS = stem_set(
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
    barred = [
        root in NEVER_IN_A_TITLE or _is_unfit(talk, at) for root, at in zip(roots, opening, strict=True)
    ]
    for first, start in enumerate(opening):
        if not _can_bound(roots[first]) or (first and roots[first - 1] == "item" and not term(roots[first])):
            continue
        sentence, seen, says_what = talk.sentence_at(start), set(), False
        worth = 0.15 * (start == sentence.start or roots[first - 1] in SUBJECT_FOLLOWS)
        for last in range(first, min(first + LONGEST, len(opening))):
            at, own = opening[last], term(roots[last])
            if at not in sentence or at - start > LONGEST + 2 or barred[last]:
                break
            worth += (chances[last] if own and own not in seen else 0) - WORD_COST * (1 if own else 0.5)
            says_what |= bool(own) and roots[last] not in BOILERPLATE
            seen.add(own)
            complete = (
                at + 1 == sentence.stop or talk.words[at][-1] in ",;:" or talk.plain[at + 1] in FUNCTION_WORDS
            )
            if (
                says_what
                and last - first + 1 >= SHORTEST
                and _can_bound(roots[last])
                and worth + 0.3 * complete > most
            ):
                best, most = range(start, at + 1), worth + 0.3 * complete
    return best


def _is_unfit(talk: Talk, word: int) -> bool:
    """Whether a word is a speaker's name, someone's private detail or a captioner's note."""
    return talk.names_a_speaker(word) or talk.scores["private"][word] > 0 or talk.words[word].startswith("[")


def _can_bound(root: str) -> bool:
    return root not in FUNCTION_WORDS and root not in HESITATIONS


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
