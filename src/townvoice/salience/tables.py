"""The two tables that salience is computed from: one row for each sentence, and one for each mention."""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Table = NDArray[Any]  # a structured array
Floats = NDArray[np.float32]
Rows = NDArray[np.intp]  # positions in a table
Columns = dict[str, NDArray[np.generic]]  # features by name

MENTION = np.dtype(
    [("term", "<i4"), ("sentence", "<i4"), ("first", "<i4"), ("end", "<i4"), ("traits", "<i4")]
)
SENTENCE = np.dtype(
    [
        ("turn", "<i4"),
        ("first", "<i4"),
        ("end", "<i4"),
        ("speaker", "<i4"),
        ("words", "<i4"),
        ("cues", "<i4"),
        ("mentions", "<i4"),
        ("carried", "<i4"),  # how many of its terms the sentence before had too
        ("start_time", "<f8"),  # NaN in a file with no clock
        ("end_time", "<f8"),
    ]
)


class Trait(IntEnum):
    """The grammatical function and the form of a mention, as bits. They are stored: only ever add to them."""

    SUBJECT = 1 << 0
    OBJECT = 1 << 1
    OBLIQUE = 1 << 2
    POSSESSOR = 1 << 3
    MODIFIER = 1 << 4
    TOPIC = 1 << 5  # marked by は or も
    MAIN_CLAUSE = 1 << 6
    PREDICATE = 1 << 7
    PRONOUN = 1 << 8
    FIRST_PERSON = 1 << 9
    SECOND_PERSON = 1 << 10
    PROPER = 1 << 11
    PLURAL = 1 << 12
    DEFINITE = 1 << 13
    INDEFINITE = 1 << 14
    DEMONSTRATIVE = 1 << 15
    COMPOUND = 1 << 16
    UNSPOKEN = 1 << 17  # a zero pronoun
    PERSON = 1 << 18  # a word for people, or someone's name
    ADDRESSED = 1 << 19
    GROUP = 1 << 20  # an organisation


class Cue(IntEnum):
    """What a sentence shows of where the talk is going, as bits. Stored, as traits are."""

    QUESTION = 1 << 0
    NO_VERB = 1 << 1
    SINGULAR_PRONOUN = 1 << 2
    PLURAL_PRONOUN = 1 << 3
    PERSONAL_PRONOUN = 1 << 4
    REQUEST = 1 << 5
    SAYS_I = 1 << 6
    SAYS_WE = 1 << 7
    SAYS_YOU = 1 << 8
    NAMES_A_PERSON = 1 << 9


class Mention(NamedTuple):
    term: str
    first: int  # characters into the turn
    end: int
    traits: int


class Parsed(NamedTuple):
    """A sentence as a language's parser hands it over."""

    turn: int
    first: int
    end: int
    words: int
    cues: int
    mentions: list[Mention]


def tabulate(parsed: Iterable[Parsed], speakers: Sequence[Hashable]) -> tuple[tuple[str, ...], Table, Table]:
    """Return the terms, the table of sentences, and the table of mentions sorted by term.

    `speakers` has an entry for each turn.
    """
    terms: dict[str, int] = {}
    voices: dict[Hashable, int] = {}
    sentences, mentions = [], []
    before: set[str] = set()
    for number, (turn, first, end, words, cues, found) in enumerate(parsed):
        here = {mention.term for mention in found}
        voice = voices.setdefault(speakers[turn], len(voices))
        sentences.append(
            (turn, first, end, voice, words, cues, len(here), len(here & before), np.nan, np.nan)
        )
        mentions += [(terms.setdefault(term, len(terms)), number, *rest) for term, *rest in sorted(found)]
        before = here
    sentence_table, mention_table = np.array(sentences, SENTENCE), np.array(mentions, MENTION)
    of_people = mention_table[mention_table["traits"] & Trait.PERSON > 0]
    sentence_table["cues"][of_people["sentence"]] |= Cue.NAMES_A_PERSON
    return tuple(terms), sentence_table, mention_table[np.argsort(mention_table["term"], kind="stable")]


def first_mentions(mentions: Table) -> Rows:
    """Return the positions of the mentions that are the first of their term in their sentence."""
    return np.flatnonzero(np.diff(mentions["term"], prepend=-1) | np.diff(mentions["sentence"], prepend=-1))


def speech_starts(sentences: Table) -> Rows:
    """Return, for each sentence, the first sentence that its speaker has said without a break."""
    changes = np.diff(sentences["speaker"], prepend=-1) != 0
    return np.maximum.accumulate(np.where(changes, np.arange(len(sentences)), 0))
