"""Runs of words that may be a name, and how alike two of them sound."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from townvoice.names.transcript import Transcript

LIKELY, POSSIBLE = 0.03, 0.01  # the tagger's chance for a mention's best word, and for its others
SHARE_OF_BEST = 0.25  # a word at the edge of a mention needs this much of its best word's chance
LONGEST = 4  # words
SOUNDS = str.maketrans("bfpvcgkqjxszdtmaeiouy", "ppppkkkkssssttnaaaaaa", "hw'-. ")


@dataclass(frozen=True, slots=True)
class Mention:
    words: range
    keys: tuple[str, ...]  # its words in lower case, without initials


def find_mentions(transcript: Transcript, chances: NDArray[np.float64]) -> list[Mention]:
    """Return the meeting's possible names in order, given the tagger's chance for each word."""
    runs: list[list[int]] = []
    for at in np.flatnonzero((chances > POSSIBLE) & (transcript.traits["title"] != 1)).tolist():
        if runs and runs[-1][-1] == at - 1 and not _starts_again(transcript, runs[-1], at):
            runs[-1].append(at)
        else:
            runs.append([at])
    mentions = []
    for run in runs:
        best = chances[run].max()
        strong = [at for at in run if chances[at] >= SHARE_OF_BEST * best]
        whole = range(strong[0], strong[-1] + 1)
        size = LONGEST if len(whole) <= LONGEST else 2  # a longer run is a list with no commas
        for words in (whole[first : first + size] for first in range(0, len(whole), size)):
            keys = tuple(key for at in words if len(key := transcript.words[at].key) > 1)
            if keys and best > LIKELY:
                mentions.append(Mention(words, keys))
    return mentions


def _starts_again(transcript: Transcript, run: list[int], at: int) -> bool:
    last, word = transcript.words[at - 1], transcript.words[at]
    is_repeat = len(word.key) > 1 and any(
        transcript.words[earlier].key == word.key for earlier in run[-LONGEST:]
    )
    return bool(last.traits.pause or last.traits.contracted or is_repeat)


@lru_cache(maxsize=20_000)
def _letter_pairs(word: str) -> tuple[frozenset[tuple[str, str]], ...]:
    sound = re.sub(r"(.)\1+", r"\1", word.translate(SOUNDS))
    return frozenset(pairwise(f" {word} ")), frozenset(pairwise(f" {sound} "))


@lru_cache(maxsize=100_000)
def likeness(one: str, other: str) -> float:
    """From 0 to 1, by spelling and by sound, since a recogniser seldom spells a name the same way twice."""
    forms = zip(_letter_pairs(one), _letter_pairs(other), strict=True)
    return sum(len(first & second) / (len(first) + len(second)) for first, second in forms)


class Agreement(NamedTuple):
    """How well the words of the shorter of two names are found in the longer."""

    best: float
    worst: float


@lru_cache(maxsize=50_000)
def agreement(one: tuple[str, ...], other: tuple[str, ...]) -> Agreement:
    """Compare two names, each given as its words."""
    short, long = sorted((one, other), key=len)
    matches = [max(likeness(word, theirs) for theirs in long) for word in short]
    return Agreement(max(*matches, likeness("".join(one), "".join(other))), min(matches))
