"""Where each part of a spoken address ends, counted in tokens: the number, the street and the flat."""

from enum import IntEnum

from townvoice.privacy import vocabulary as known
from townvoice.privacy.tokens import Token


class Likeness(IntEnum):
    NUMBER = 0  # nothing like a street follows
    VAGUE = 1  # twelve garden
    NAMED = 2  # 12 Elm
    STREET = 3  # 12 Elm Street


def number_end(tokens: list[Token]) -> int:
    end = 0
    for at, token in enumerate(tokens[:14]):
        is_split = token.gap == "." and token.is_number and token.word != "one" and at < 3  # "27. 40 Elm"
        if at and token.gap not in ("", "-", ",", "/", "\n", "–") and not is_split:
            break
        if token.is_number:
            end = at + 1
        elif (
            at == end > 0
            and token.word in "abcdf"
            and len(token.word) == 1
            and (token.capital or token.gap or _is_named(tokens[at + 1 :]))
        ):
            end = at + 1  # 12 B
        elif (
            not end or token.word not in known.BETWEEN_DIGITS or (token.word in ("for", "and") and token.gap)
        ):
            break
        elif token.word in ("oh", "half"):
            end = at + 1
        elif token.word in ("to", "too", "for") and _is_named(tokens[at + 1 :]):
            end = at + 1  # a last digit misheard
    return end


def _is_named(street: list[Token]) -> bool:
    return bool(street) and (street[0].is_rare or street[0].capital)


def numbered_road_end(tokens: list[Token], first: int) -> int | None:
    """`County Road 170`, `Avenue B`, `West Highway 9`: the kind of road comes before its name."""
    at = first
    while at < len(tokens) - 2 and tokens[at].word in known.DIRECTIONS | known.ROAD_KEEPERS:
        at += 1
    if (
        not first
        or at + 1 >= len(tokens)
        or tokens[at].word not in known.NUMBERED_ROADS
        or tokens[first].gap == "."
    ):
        return None
    letter = len(tokens[at + 1].word) == 1 and tokens[at + 1].word.isalpha() and not tokens[at + 1].gap
    number = (
        number_end(tokens[at + 1 + letter :])
        if not letter or not any(t.gap for t in tokens[at + 2 : at + 3])
        else 0
    )
    return at + 1 + letter + number if letter or number else None


def street_end(tokens: list[Token], first: int) -> tuple[int, Likeness]:
    end, likeness, is_open = first, Likeness.NUMBER, True
    for at, token in enumerate(tokens[first : first + 7], first):
        named = at > first and any(one.word not in known.FILLERS for one in tokens[first:at])
        allowed = ("", "-", "\n") if named else ("", "-", "\n", ",", ".")
        if token.gap not in allowed and not (token.gap == "," and token.word in known.SURE_SUFFIXES):
            break
        if token.word in known.SUFFIXES and (named or (token.word == "street" and first)):
            end, is_open = at + 1, False
            is_sure = token.word in known.SURE_SUFFIXES or token.capital or likeness >= Likeness.NAMED
            likeness = max(likeness, Likeness.STREET if is_sure else Likeness.NAMED)
            if token.word in known.SURE_SUFFIXES:
                break
        elif not (grade := _as_street_word(tokens, at, first)):
            if token.word not in known.FILLERS:
                break
        elif is_open and (likeness < Likeness.NAMED or grade > Likeness.VAGUE or _leads(tokens[at - 1])):
            if at - first < 2 or tokens[first].word == "block" or likeness >= Likeness.NAMED:
                after_stop = tokens[first].gap in (",", ".") and token.word not in known.DIRECTIONS
                end, likeness = at + 1, max(likeness, Likeness.VAGUE if after_stop else grade)
        else:
            is_open = False
    if first < end < len(tokens) and tokens[end].word in known.DIRECTIONS and tokens[end].gap in ("", ","):
        end += 1
    return end, likeness


def _leads(token: Token) -> bool:
    return token.word in known.DIRECTIONS or token.word in known.STREET_PREFIXES


def _as_street_word(tokens: list[Token], at: int, first: int) -> Likeness:
    token = tokens[at]
    before_suffix = at + 1 < len(tokens) and tokens[at + 1].word in known.SUFFIXES and not tokens[at + 1].gap
    if (token.word == "of" and tokens[at - 1].word == "block") or (token.word, at) == ("block", first):
        return Likeness.VAGUE
    if (at, token.gap) == (first, "") and token.capital and token.word in known.ALSO_STREET_NAMES:
        is_street = len(tokens[at - 1].word) > 2 or before_suffix  # 1200 June
        return Likeness.NAMED if is_street else Likeness.NUMBER
    if token.is_number:
        return Likeness.NAMED if at > first and _leads(tokens[at - 1]) else Likeness.NUMBER
    if token.word in known.SMALL_WORDS or token.word in known.MEASURES or token.word in known.FILLERS:
        is_measure = (
            token.word in known.MEASURES and before_suffix and tokens[at + 1].word in known.SURE_SUFFIXES
        )
        is_name = token.capital or token.word in known.ALSO_STREET_NAMES or (is_measure and at == first)
        is_article = token.word == "the" and at == first and token.capital and not token.gap
        return (
            Likeness.NAMED
            if (before_suffix and is_name and token.word[:2] != "i'") or is_article
            else Likeness.NUMBER
        )
    if token.word in known.UNITS and not before_suffix:
        return Likeness.NUMBER
    if token.word in ("de", "del", "la", "las", "los", "van") and at + 1 < len(tokens):
        return Likeness.NAMED
    is_marked = token.capital or token.is_rare or token.is_ordinal or token.word in known.DIRECTIONS
    return Likeness.NAMED if is_marked else Likeness.VAGUE


def unit_end(tokens: list[Token], end: int) -> int:
    at = end + (end < len(tokens) and tokens[end].word == "in")
    label = at
    while label < min(len(tokens), at + 3) and tokens[label].word in known.UNITS:
        label += 1
    if label == at or label == len(tokens):
        return end
    unit = label + (
        len(tokens[label].word) == 1 and tokens[label].word.isalpha() and tokens[label].word != "i"
    )
    unit += number_end(tokens[unit:])
    return unit_end(tokens, unit) if unit > label else end
