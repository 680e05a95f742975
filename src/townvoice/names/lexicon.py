"""What a dictionary and the census say of a word. Nothing here was learnt from a meeting."""

import gzip
import math
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from townvoice.names.vocabulary import GRAMMAR, NEVER_NAMES, OFFICES, PARTICLES, SPANISH, TITLES, is_ordinary

BUNDLED = Path(__file__).with_name("bundled")
LEXICON_FILE = BUNDLED / "lexicon.txt.gz"
LETTERS = re.compile(r"[^\W_](?:.*[^\W_])?")
CONTRACTION = re.compile(r"'(?:s|m|d|t|re|ve|ll)$")


@dataclass(frozen=True)
class Lexicon:
    everyday: frozenset[str]  # written in lower case in a dictionary
    proper: frozenset[str]  # written there with a capital
    given: dict[str, int]  # given names, each with its rank from the commonest
    surnames: dict[str, int]


@cache
def lexicon() -> Lexicon:
    lines = (line.partition(" ") for line in gzip.decompress(LEXICON_FILE.read_bytes()).decode().splitlines())
    lists = {name: words.split() for name, _, words in lines}
    given, surnames = (
        {word: rank for rank, word in enumerate(lists[name], 1)} for name in ("given", "surnames")
    )
    return Lexicon(frozenset(lists["everyday"]) | SPANISH, frozenset(lists["proper"]), given, surnames)


class Traits(NamedTuple):
    """One word as a transcript writes it. The numbers are what the models read."""

    given: float  # how common it is as a given name: 0 if it is none, and about 10 for the commonest
    surname: float
    everyday: float  # 2 for a frequent English word, 1 for any other in the dictionary, else 0
    proper: float
    never_name: float
    title: float  # 1 for "Mrs", 2 for an office such as "Mayor"
    number: float
    capital: float
    letters: float
    contracted: float
    pause: float  # after it: 0 for none, 1 for a comma, 2 for the end of a sentence


class Word(NamedTuple):
    key: str  # in lower case, without the punctuation around it or a final 's
    cue: str  # the key if it is an everyday word, else only its kind, so that no model learns a name
    first: int  # where its letters lie in the word as written
    end: int
    traits: Traits


@lru_cache(maxsize=60_000)
def look_up(written: str) -> Word:
    """Describe a word, given with any punctuation that clings to it."""
    letters = LETTERS.search(written)
    first, end = letters.span() if letters else (0, 0)
    whole = written[first:end].lower().replace("’", "'")
    key = CONTRACTION.sub("", whole)
    plain = key if key.isascii() else unicodedata.normalize("NFKD", key).encode("ascii", "ignore").decode()
    parts = plain.replace("'", "").split("-")
    known, tail = lexicon(), written[end:]
    is_everyday = all(part in known.everyday for part in parts) or key in NEVER_NAMES
    is_abbreviated = tail == "." and (key in TITLES or len(key.rpartition(".")[2]) == 1 or key in PARTICLES)
    traits = Traits(
        given=max(_commonness(known.given.get(part)) for part in parts),
        surname=max(_commonness(known.surnames.get(part)) for part in parts),
        everyday=2 if is_ordinary(key) or whole.endswith("n't") else is_everyday,
        proper=plain in known.proper,
        never_name=2 if key in GRAMMAR or whole.endswith("n't") else key in NEVER_NAMES or not key,
        title=2 if key in OFFICES else key in TITLES,
        number=any(map(str.isdigit, key)),
        capital=written[first:end][:1].isupper(),
        letters=len(key),
        contracted=key != whole,
        pause=0 if is_abbreviated or not tail else 2 if any(mark in tail for mark in ".?!") else 1,
    )
    return Word(key, _cue(whole, traits), first, max(end - (len(whole) - len(key)), first), traits)


def _commonness(rank: int | None) -> float:
    return round(11 - math.log(rank), 1) if rank else 0.0


def _cue(word: str, traits: Traits) -> str:
    if traits.number:
        return "<number>"
    if traits.never_name:
        return word
    if traits.given > 3 and word not in PARTICLES:
        return "<given>"
    if traits.everyday == 2:
        return word
    return "<word>" if traits.everyday else "<surname>" if traits.surname else "<rare>"
