"""How far an address runs from its house number, and how sure it is to be one."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from townvoice.privacy import vocabulary as known
from townvoice.privacy.address_parts import Likeness, number_end, numbered_road_end, street_end, unit_end
from townvoice.privacy.tokens import joined, tokens_in
from townvoice.spans import Span

MARKS_MEASURE = re.compile(r"%| ?[ap]\. ?m\b", re.I)
AMOUNT = re.compile(
    r"(?<=[$£€-])|\d+,\d00\b|\d\d+,\d{3}|\d,\d{3},\d|\d+0s|\d{6,}|\d{3}-\d{3}-|(?:19|20)\d\d(?:-| to )\d"
)
SHORT = re.compile(r"\d\d?[a-z]*|\d\W\d|[a-z]+(?:(?<=ty) (?!\w+ty|\w+teen)[a-z]+)?|\S+ [a-f]")
REACH = 160  # characters: the longest address, with its flat
POSTCODE = re.compile(
    r"\b(?:\d{5}(?:-\d{4})?|[a-z]\d[a-z] ?\d[a-z]\d|[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}"
    rf"|(?:(?:{'|'.join(known.NUMBERS)}|oh|o|\d)[ ,-]+){{2,8}}(?:{'|'.join(known.NUMBERS)}|oh|\d)"
    r"|(?<!since )(?<!in )(?<!of )(?!19|20[0-2]\d)\d{4}|(?:(?<=nsw )|(?<=wales ))\d{4})\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Address:
    span: Span
    likeness: Likeness
    number: str
    number_end: int  # the character after it
    name: str  # the first word of the street that is no direction
    has_suffix: bool  # if only one that is an everyday word too: 12 garden way
    is_amount: bool  # $412, 1,200, 2019-2020, CA-17
    counts: bool  # a measure follows the number: 12 years

    @property
    def is_long(self) -> bool:
        """Three digits or so, however they are written."""
        return not SHORT.fullmatch(self.number)

    @property
    def looks_like_one(self) -> bool:
        """Whether its own words make it an address, rather than a count, a sum or a year."""
        if self.is_one_or_two or self.is_year:
            return self.likeness >= Likeness.NAMED + self.is_one_or_two
        return self.likeness >= Likeness.NAMED or (self.is_long and not (self.is_amount or self.counts))

    @property
    def houses(self) -> set[str]:
        """Its house numbers as digits without zeros, so that "three fifty" and "350" are the same.

        There are several in "416 and 422 Elm Street".
        """
        whole = "".join(str(known.NUMBERS.get(word, word)) for word in self.number.split())
        return {re.sub(r"[^1-9]", "", each) for each in (whole, *re.findall(r"\d{3,}", self.number))}

    @property
    def is_one_or_two(self) -> bool:
        return self.number in ("one", "two", "1", "2")

    @property
    def is_year(self) -> bool:
        return bool(
            re.match(r"(?:19|20)\d\d\b|(?:nineteen|twenty) \w*(?:teen|ty)|two thousand ", self.number)
        )


def read_address(text: str, start: int) -> Address:
    """The address, if that is what it is, that begins at `start` with its number or else its street."""
    read = _address_opening(text[start - 1 : start + REACH] if start else f" {text[:REACH]}")
    shift = start - 1
    return replace(read, span=(start, read.span[1] + shift), number_end=read.number_end + shift)


@lru_cache(maxsize=4096)  # a fix to one word leaves the meeting's other numbers as they were
def _address_opening(text: str) -> Address:
    """The address that starts at the second character. The first may show it to be a sum: $412."""
    start = 1
    tokens = tokens_in(text, start, len(text))
    street = number_end(tokens)
    numbered_road = numbered_road_end(tokens, street)
    end, likeness = (numbered_road, Likeness.STREET) if numbered_road else street_end(tokens, street)
    counts = (
        street < len(tokens) and not tokens[street].gap.strip("-") and tokens[street].word in known.MEASURES
    )
    if likeness < Likeness.STREET and (
        (counts and likeness < Likeness.NAMED) or MARKS_MEASURE.match(text, tokens[max(street - 1, 0)].end)
    ):
        end, likeness, counts = street, Likeness.NUMBER, True
    if likeness == Likeness.VAGUE and tokens[street].gap == ".":  # a new sentence
        end, likeness = street, Likeness.NUMBER
    if street == 1 and tokens[0].word.endswith("ty") and likeness == Likeness.NAMED and tokens[1].is_ordinal:
        end, likeness = street, Likeness.NUMBER  # the fifty fourth
    names = (token.word for token in tokens[street:end] if token.word not in known.DIRECTIONS)
    number = joined(tokens[:street])
    last = max(unit_end(tokens, end), 1) - 1
    has_suffix = end > street + 1 and tokens[end - 1].word in known.SUFFIXES
    span = (start, tokens[last].end)
    return Address(
        span,
        likeness,
        number,
        tokens[street - 1].end if street else start,
        next(names, ""),
        has_suffix,
        bool(AMOUNT.match(text, start)),
        counts and end == street,
    )


def garbled_street_end(text: str, address: Address) -> int:
    """Where an address known to be one ends, if a stop or misheard words hide its street."""
    end = address.span[1]
    if address.likeness == Likeness.STREET:
        return end
    following = [] if address.has_suffix else tokens_in(text, end, end + 80)[:5]
    for at, token in enumerate(following):
        if token.gap or text[end] in ".,":
            break
        if token.word in known.LIKELY_SUFFIXES and (not address.name or not address.number or at < 3):
            return token.end
    is_name = following and following[0].is_rare and "\n" not in text[end : following[0].start]
    return following[0].end if is_name and not address.name else end


def postcode_after(text: str, end: int) -> Span | None:
    """Past the town and state, which are no secret."""
    tokens = tokens_in(text, end, end + 110)
    for at, token in enumerate(tokens[:7]):
        if (found := POSTCODE.match(text, token.start)) and not read_address(text, token.start).counts:
            return found.span()
        is_link = token.word in ("in", "here", "the", "of", "is") and not (at and token.gap == ".")
        if token.is_number or token.word in known.LABELS or (token.word in known.SMALL_WORDS and not is_link):
            return None
    return None
