"""A story's terms: the phrases by which people name it, and how they are found in a text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from townvoice.sentences import sentence_spans
from townvoice.words import CLAUSE_END, WORD, is_content, stem, stems

IN_BRACKETS = re.compile(r"\[[^\[\]]*\]")
WORDS_AROUND = 16  # a term, where it is quoted
LONGEST_PHRASE = 4  # words, in a proposed term; an editor's may be longer


class Use(NamedTuple):
    """A phrase, as it is said in one place."""

    key: str
    spelling: str
    before: str  # the stem of the word before it
    goes_on: bool  # another content word follows


def term_key(term: str) -> str:
    """Return what is the same in every form of a term, whatever its case, hyphens or plural."""
    return " ".join(stems(term))


def capitalised(term: str) -> str:
    return term[:1].upper() + term[1:]


def searchable(text: str) -> str:
    """Return a text in which terms are found by their keys. No term runs across a mask or an interruption."""
    return "|".join(f" {term_key(part)} " for part in IN_BRACKETS.split(text))


@lru_cache(maxsize=10_000)
def fixed_parts(key: str) -> tuple[str, ...]:
    """Return letters that every form of a term has, by which most texts can be passed over quickly.

    Only ASCII words count, since SQLite ignores the case of no other letters.
    """
    words = (word.partition("'")[0] for word in key.split() if word.isascii())
    return tuple(word[:-2] if word.endswith("man") else word.removesuffix("y") for word in words)


def passage_with(terms: Sequence[str], text: str) -> str | None:
    """Return the first sentence of a text that has one of the terms, cut down around it if it is long."""
    for start, end in sentence_spans(text):
        words = list(WORD.finditer(text, start, end))
        said = [stem(word[0]) for word in words]
        for key in map(stems, terms):
            for at in range(len(words)):
                if said[at : at + len(key)] == key:
                    first, last = at - WORDS_AROUND, at + len(key) + WORDS_AROUND
                    return text[
                        words[first].start() if first > 0 else start : words[last].end()
                        if last < len(words) - 1
                        else end
                    ]
    return None


def phrases_in(text: str) -> Iterator[Use]:
    """Yield each run of up to four content words."""
    for clause in CLAUSE_END.split(text):
        words = WORD.findall(clause)
        keys = [stem(word) for word in words]
        for first in range(len(words)):
            before = keys[first - 1] if first else ""
            for last in range(first, min(first + LONGEST_PHRASE, len(words))):
                if not (is_content(keys[last]) if last == first else _may_follow(keys[last])):
                    break
                run = slice(first, last + 1)
                goes_on = last + 1 < len(keys) and _may_follow(keys[last + 1])
                yield Use(" ".join(keys[run]), " ".join(words[run]), before, goes_on)


def _may_follow(word: str) -> bool:
    """Return whether a stem can go on a phrase: "lot" says nothing in "a lot", but does in "library lot"."""
    return is_content(word) or word == "lot"


def are_forms_of_one_name(one: Sequence[str], other: Sequence[str]) -> bool:
    """Return whether one phrase shortens another, as "comp plan" does "comprehensive land use plan"."""
    short, full = sorted((one, other), key=lambda words: (len(words), len(words[0])))
    return (
        len(short) > 1
        and short[-1] == full[-1]
        and len(short[0]) >= 3
        and full[0].startswith(short[0])
        and set(short[1:]) <= set(full)
    )
