"""An item's title: the run of its opening words that says what it is, without the boilerplate."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from townvoice.agenda.model import RecapModel
from townvoice.agenda.numerals import VALUES
from townvoice.agenda.stages import stages_in
from townvoice.agenda.subjects import term
from townvoice.agenda.talk import Talk
from townvoice.agenda.title_features import WORD_CLASSES, Opening, openings, stem_set
from townvoice.meeting import Item
from townvoice.words import FUNCTION_WORDS, stem

TITLE_JUDGES = ("title begins", "title holds", "title ends")  # each is asked about every opening word
LONGEST = 24  # words
HOLDING_WEIGHT, HOLDING_BONUS = 0.2, 2.5  # how a word's log odds of being in the title count for a run
LENGTH_COST = 0.8  # for each unit of the logarithm of a run's length
RIVALS = 30  # the likeliest runs, of which the one that agrees most with the others is chosen
LEAST_HOLDING = 0.2  # the chance of being in the title that one of a run's words must have
FEWEST_MENTIONS = 4  # of a phrase, for it to stand in as the title of an item that is not announced
HESITATIONS = frozenset({"uh", "um", "er", "ah", "uhm"})
BOILERPLATE = frozenset({"public"}).union(
    *(WORD_CLASSES[name] for name in ("procedure", "office", "instrument", "formal verb", "spelt number"))
)
NEVER_IN_A_TITLE = WORD_CLASSES["first person"] | stem_set("item thank okay yeah please they're it's that's")
FIXED = {"comment": "Public comment", "consent": "Consent agenda"}


def titled(talk: Talk, items: Sequence[Item], model: RecapModel) -> list[Item]:
    """Return the items with titles. One whose words do not say what it is about gets none."""
    described, found = openings(talk, items), []
    for at, item in enumerate(items):
        if item.type == "procedure":
            found.append(replace(item, title=stages_in(talk, item)))
        elif at in described:
            words = _announced(talk, described[at], model) or _most_mentioned(talk, item)
            title = as_title(talk.words[words.start : words.stop]) if words else None
            found.append(replace(item, title=title, title_words=words))
        else:
            found.append(replace(item, title=FIXED.get(item.type)))
    return found


def _announced(talk: Talk, opening: Opening, model: RecapModel) -> range | None:
    """Return the run of opening words that is likeliest to be the title, or None if none is likely."""
    begins, holds, ends = (model.judges[question].log_odds(opening.columns) for question in TITLE_JUDGES)
    firsts, lasts = _possible_runs(talk, opening.words)
    if not len(firsts):
        return None
    worth = np.append(0, HOLDING_WEIGHT * (holds + HOLDING_BONUS)).cumsum()
    scores = begins[firsts] + ends[lasts] + worth[lasts + 1] - worth[firsts]
    scores -= LENGTH_COST * np.log(lasts - firsts + 1)
    rivals = np.argsort(-scores, kind="stable")[:RIVALS]
    firsts, lasts, weights = firsts[rivals], lasts[rivals], np.exp(scores[rivals] - scores.max())
    shared = (np.minimum.outer(lasts, lasts) - np.maximum.outer(firsts, firsts) + 1).clip(0)
    best = np.argmax(shared / np.add.outer(lasts - firsts + 1, lasts - firsts + 1) @ weights)
    if 1 / (1 + np.exp(-holds[firsts[best] : lasts[best] + 1].max())) < LEAST_HOLDING:
        return None
    return range(opening.words[firsts[best]], opening.words[lasts[best]] + 1)


def _possible_runs(talk: Talk, words: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    """Return the first and last of each run of these words that could be a title, as indexes into them."""
    roots = [stem(talk.plain[at]) for at in words]
    can_bound = np.array([root not in FUNCTION_WORDS and root not in HESITATIONS for root in roots])
    barred = np.cumsum([0, *(_is_unfit(talk, at) for at in words)])
    telling = np.cumsum([0, *(_tells(root) for root in roots)])
    firsts, lasts = np.triu_indices(len(words))
    possible = can_bound[firsts] & can_bound[lasts]
    possible &= np.take(words, lasts) - np.take(words, firsts) < LONGEST
    possible &= (barred[lasts + 1] == barred[firsts]) & (telling[lasts + 1] > telling[firsts])
    return firsts[possible], lasts[possible]


def _tells(word: str) -> bool:
    """Whether a word says something of an item's subject."""
    return bool(term(word)) and stem(word) not in BOILERPLATE and not any(map(str.isdigit, word))


def _is_unfit(talk: Talk, word: int) -> bool:
    """Whether a word is chatter, a speaker's name, someone's private detail or a captioner's note."""
    said = talk.words[word]
    is_private = talk.names_a_speaker(word) or talk.scores["private"][word] > 0
    return is_private or stem(talk.plain[word]) in NEVER_IN_A_TITLE or "[" in said or "]" in said


def _most_mentioned(talk: Talk, item: Item) -> range | None:
    """Return where the phrase that an item's talk repeats most, such as "bike lanes", is first said."""
    mentions = defaultdict(list)
    run = 0  # how many telling words in a row end here
    for at in item.words:
        run = run + 1 if _tells(talk.plain[at]) and not talk.public[at] else 0
        for length in range(2, min(run, 4) + 1):
            mentions[tuple(talk.plain[at + 1 - length : at + 1])].append(range(at + 1 - length, at + 1))
        run *= talk.words[at][-1].isalnum()
    repeated = (
        own
        for own in mentions.values()
        if len(own) >= FEWEST_MENTIONS and not any(_is_unfit(talk, at) for words in own for at in words)
    )
    best = max(repeated, key=lambda own: len(own) * len(own[0]), default=None)
    return best[0] if best else None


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
