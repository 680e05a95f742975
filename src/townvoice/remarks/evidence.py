"""What can be counted in a meeting's turns, before any model is asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from townvoice.meeting import Turn
from townvoice.remarks.arrays import Floats, Integers, since
from townvoice.remarks.phrases import Phrases
from townvoice.remarks.words import FUNCTION_WORDS, RARE, Vocabulary, split_words, stem

# A phrase does not count within so many words after another: "close the public hearing" announces none.
EXCEPTIONS = (
    ("HearingPhrase", "HearingClosed", 4),
    ("HearingPhrase", "Excepting", 8),
    ("CommentPhrase", "PeriodClosed", 4),
)

_words_of_turn = lru_cache(maxsize=4096)(split_words)  # a fix leaves most turns as they were


@dataclass(frozen=True)
class Evidence:
    """Only the phrases read word order, since most of the paper's data gives just sets of words."""

    stem_turn: Integers  # with `stem`, a pair for each distinct stem in each turn
    stem: Integers
    variety: Floats  # distinct stems in each turn
    speaker: Integers  # each turn's; a turn with no speaker has a number of its own
    diarized: bool
    ordered: bool  # false where only the set of each turn's words is known
    likeness: Floats  # the chance that the structure gives each turn of being public, or NaN
    opening: Floats  # and of beginning a remark
    cues: Mapping[str, Floats]  # for each phrase list, whether each turn uses it

    @property
    def stem_values(self) -> Floats:
        """Damped, so that a long turn does not win on length alone."""
        return np.asarray((self.variety[self.stem_turn] + 2) ** -0.25)


def without_exceptions(cues: Mapping[str, Integers]) -> dict[str, Integers]:
    """Drop the phrases that the words just before them cancel."""
    found = dict(cues)
    for name, unless, reach in EXCEPTIONS:
        if name in found and unless in found:
            found[name] = found[name][since(found[unless], found[name] + 1, 99) > reach]
    return found


def gather(
    turns: Sequence[Turn],
    vocabulary: Vocabulary,
    phrases: Phrases,
    chances: tuple[Floats, Floats] | None = None,
    *,
    ordered: bool = True,
) -> Evidence:
    """`chances` are the structure's likeness and opening for each turn, where there is a structure."""
    spoken = [_words_of_turn(turn.text) for turn in turns]
    words = [word for said in spoken for word in said]
    owner = np.repeat(np.arange(len(turns)), [len(said) for said in spoken])
    stems = vocabulary.stems[vocabulary.encode(words)]
    stem_turn, distinct = np.divmod(
        np.unique((owner * len(vocabulary.words) + stems)[stems != RARE]), len(vocabulary.words)
    )
    variety = np.bincount(stem_turn, minlength=len(turns)).astype(float)

    numbers: dict[str | int, int] = {}
    speaker = np.array(
        [numbers.setdefault(turn.speaker or at, len(numbers)) for at, turn in enumerate(turns)]
    )
    if ordered:
        found = without_exceptions(phrases.find(words))
        cues = {
            name: np.minimum(np.bincount(owner[at], minlength=len(turns)), 1.0) for name, at in found.items()
        }
    else:
        cues = likely_cues(spoken, phrases)
    # Some files number every turn's speaker afresh, and some name only the officials.
    diarized = bool(speaker.max() < 0.8 * len(turns)) and sum(
        turn.speaker is None for turn in turns
    ) < 0.3 * len(turns)
    likeness, opening = chances or np.full((2, len(turns)), np.nan)
    return Evidence(stem_turn, distinct, variety, speaker, diarized, ordered, likeness, opening, cues)


def likely_cues(word_sets: Sequence[Sequence[str]], phrases: Phrases) -> dict[str, Floats]:
    """A phrase's words in one set are the more likely to be that phrase, the smaller the set."""
    sets = [set(map(stem, words)) for words in word_sets]
    chance = np.array([1 / (1 + (len(stems) / 70) ** 2) for stems in sets])
    cues: dict[str, Floats] = {}
    for name, listed in phrases.lists.items():
        telling = {
            frozenset(content)
            for phrase in listed
            # One word left of a longer phrase, as of "hearing is open", would match far too much.
            if len(content := [stem(word) for word in phrase if word not in FUNCTION_WORDS])
            >= min(2, len(phrase))
        }
        cues[name] = chance * [any(phrase <= stems for phrase in telling) for stems in sets]
    return cues
