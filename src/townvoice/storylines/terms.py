"""A story's terms: the phrases by which people name it, and how they are found in a text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from townvoice.words import CLAUSE_END, WORD, is_content, stem, stems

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


def searchable(text: str) -> str:
    """Return a text in which `uses` finds terms. No term runs across a mask or the end of a clause."""
    return "|".join(f" {term_key(clause)} " for clause in CLAUSE_END.split(text))


def uses(key: str, text: str) -> int:
    """Return how often a `searchable` text has the term with this key."""
    return text.count(f" {key} ")


def phrases_in(text: str) -> Iterator[Use]:
    """Yield each run of up to four content words."""
    for clause in CLAUSE_END.split(text):
        words = WORD.findall(clause)
        keys = [stem(word) for word in words]
        for first in range(len(words)):
            before = keys[first - 1] if first else ""
            for last in range(first, min(first + LONGEST_PHRASE, len(words))):
                if not is_content(keys[last]):
                    break
                run = slice(first, last + 1)
                goes_on = last + 1 < len(keys) and is_content(keys[last + 1])
                yield Use(" ".join(keys[run]), " ".join(words[run]), before, goes_on)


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
