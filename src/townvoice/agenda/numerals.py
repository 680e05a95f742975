"""Numbers as they are spoken, and an item's number as the chair gives it."""

import re

from townvoice.agenda.talk import Passage, Talk, phrase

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
_LETTER = r"(?:[b-hj-z]|[ai](?= (?:an?|is|this|which) ))"
_ALONE = rf"{_LETTER}|a(?= (?:resolution|ordinance|discussion|approv\w+|consider\w*) )"
_NUMBER = rf"(?P<number>(?:[a-z]{{1,2}} )?{_PART}(?: (?:point|dash) {_PART})*(?: {_LETTER})?|{_ALONE})"
LISTED = phrase(rf"(?:items?|(?:to|is|okay|right|next) number)(?: (?:is|numbers?|no|uh|um))* {_NUMBER}")
FILED = phrase(
    rf"(?:number|resolution|ordinance|bill|docket|case|petition|file)(?: (?:number|no|uh|um))* {_NUMBER}"
)
NO_PREFIX = re.compile(r"(?:an|as|at|by|if|in|is|it|my|of|on|or|so|to|up|we) ")  # as "CA" is in "CA 8"
_NO_TIME = "".join(
    f"(?<! {word} )" for word in ("at", "until", "it's", "it's now", "is now", "time is", "it is")
)
BARE = phrase(rf"{_NO_TIME}(?P<number>\d{{1,2}}(?:\.\d{{1,2}}){{1,2}}|\d{{1,2}}-?[a-h])(?! [ap]\.?m )")
WORDINGS = (LISTED, BARE, FILED)  # the clearest first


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
        if not NO_PREFIX.match(match["number"])
    ]


def item_number(talk: Talk, words: range) -> str | None:
    """Return the number under which an item is announced, or None if none is said as it opens."""
    opening = talk.official(words[:OPENING])
    for pattern in WORDINGS:
        for number, said in numbers_said(opening, pattern):
            if talk.highest("item_number", said) > LEAST_NUMBER:
                return number
    return None


def follows(number: str, earlier: str) -> bool:
    """Whether a number is the next after another, as "7 b" is after "7 a"."""
    head, last = re.split(r" ?(?=\S*$)", earlier, maxsplit=1)
    following = str(int(last) + 1) if last.isdecimal() and len(last) < 9 else last and chr(ord(last[-1]) + 1)
    return bool(following) and number == f"{head} {following}".strip()
