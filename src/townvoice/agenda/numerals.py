"""Numbers as they are spoken, and an item's number as the chair gives it."""

import re

from townvoice.agenda.talk import Passage, Talk, phrase
from townvoice.words import EMPTY_WORDS

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_UNITS = "|".join(_SMALL.split()[1:10])
SPELT = rf"(?:{'|'.join(_TENS.split())})(?:[ -](?:{_UNITS}))?|{'|'.join(reversed(_SMALL.split()))}"
SPELT_NUMBER = re.compile(rf"\b(?:{SPELT})\b")

OPENING = 40  # words of an item in which its number is given
LEAST_NUMBER = -3.0  # the encoder's log odds
_PART = rf"(?:[a-z]{{0,3}}-?\d[\w.-]*|{SPELT})"
# "A" and "I" are words too, so they count only where no such word would stand.
_LETTER = (
    r"(?:[b-hj-z]|[ai](?= (?:an?|is|this|which|resolution|ordinance|discussion|approv\w+|consider\w*) ))"
)
_NUMBER = (
    rf"(?P<number>(?:[a-z]{{1,2}} (?={_PART} ))?{_PART}(?: (?:point|dash) {_PART})*(?: {_LETTER})?|{_LETTER})"
)
LISTED = phrase(
    rf"(?:items?|(?<=\w )?(?:to|is|okay|right|next) number)(?: (?:is|numbers?|no|uh|um))* {_NUMBER}"
)
FILED = phrase(
    rf"(?:number|resolution|ordinance|bill|docket|case|petition|file)(?: (?:number|no|uh|um))* {_NUMBER}"
)
BARE = phrase(r"(?P<number>\d{1,2}(?:\.\d{1,2}){1,2}|\d{1,2}-?[a-h])")


def value_of(spoken: str) -> int:
    """Return the value of a whole number below 100, in digits or in words."""
    return int(spoken) if spoken.isdecimal() else sum(VALUES[word] for word in re.split("[ -]", spoken))


def in_digits(spoken: str) -> str:
    """Return "9.1" for "nine point one", and "7B" for "seven b"."""
    digits = SPELT_NUMBER.sub(lambda match: str(value_of(match[0])), spoken)
    return digits.replace(" point ", ".").replace(" dash ", "-").replace(" ", "").upper()


def number_key(number: str) -> str:
    """Return what two spellings of one number share, such as "5-C" and "5c"."""
    return " ".join(part.lstrip("0") for part in re.findall(r"\d+|[a-z]+", number.lower()))


def numbers_said(passage: Passage, pattern: re.Pattern[str] = LISTED) -> list[tuple[str, range]]:
    """Return each item number that is given in a passage, with its words."""
    return [
        (in_digits(match["number"]), passage.words_of(match, "number"))
        for match in passage.matches(pattern)
        if " " not in match["number"] or match["number"].split()[0] not in EMPTY_WORDS
    ]


def item_number(talk: Talk, words: range) -> str | None:
    """Return the number under which an item is announced, or None if none is said as it opens."""
    opening = talk.official(words[:OPENING])
    for pattern in (LISTED, BARE, FILED):
        for number, said in numbers_said(opening, pattern):
            if talk.highest("item_number", said) > LEAST_NUMBER:
                return number
    return None
