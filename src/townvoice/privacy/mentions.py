"""Every number in a meeting that may begin an address."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from townvoice.names.mentions import likeness
from townvoice.names.transcript import Transcript
from townvoice.privacy import claims
from townvoice.privacy import vocabulary as known
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.streets import Address, read_address

NUMBER = re.compile(
    r"(?=\d|\b[zotfsenh])(?:"  # passes quickly over what can begin no number
    rf"(?<!\w)(?<!\d[.,:])(?:(?!\d\d?(?:st|nd|rd|th))\d|(?<=\bat )\d"
    rf"|(?:{'|'.join(known.NUMBERS)})\b(?!'))"
    r"|(?:(?<=[a-z]{4})|(?<=\b[nsew]))\d\d\d"  # fused with the name, or a rural grid's N4512
    r"|(?<=\bat [a-z])\d)",  # eighty-two heard as A2
    re.IGNORECASE,
)
LEAD = re.compile(r"(?i)\b(?:(?:apartment|apt\.?|flat|unit)(?: number)? #?[a-z]?-?|a |[a-z])$")
LISTED = re.compile(r",? (?:(?:and|or|through) )?(?:\d+ through )?", re.IGNORECASE)
CLAUSE_END = re.compile(r"[.?!,]\s")
LOOK_BACK, LOOK_AHEAD = 130, 50  # characters
NOT_PRIVATE, MAY_BEGIN = -4.0, -3.0  # the encoder's log odds
INTRODUCTION = 15  # words
SAME_STREET = 0.45  # the likeness of two spellings of a street, when the house number is the same


@dataclass(frozen=True, slots=True)
class Mention:
    address: Address
    start: int  # the character, with any word that leads the number: apartment 4, a hundred
    words: range
    before: str  # the words that lead to it, in lower case and without punctuation
    after: str
    is_flat: bool
    is_claimed: bool
    may_be_claimed: bool
    is_topic: bool
    sounds_discussed: bool  # to the encoder

    @property
    def is_labelled(self) -> bool:
        """Whether it numbers something else: "item 12", or a caller's phone "ending in 418"."""
        return self.before.rpartition(" ")[2] in known.LABELS or self.before.endswith(
            ("ending in", "ending with")
        )


def find_mentions(transcript: Transcript) -> list[Mention]:
    """Return the possible addresses in order."""
    found: list[Mention] = []
    for address in addresses_in(transcript.spoken):
        found.append(_mention(transcript, address, found[-1] if found else None))
    return found


def _mention(transcript: Transcript, address: Address, last: Mention | None) -> Mention:
    text, (start, end) = transcript.spoken, address.span
    lead = LEAD.search(text, max(start - 20, 0), start)
    if lead and (lead[0].lower() != "a " or address.number.startswith(("hundred", "thousand"))):
        start = lead.start()
    is_flat = bool(lead and claims.IS_FLAT.match(lead[0]))
    leading, following = text[max(start - LOOK_BACK, 0) : start], text[end : end + LOOK_AHEAD]
    before, after = _plain(leading), _plain(following)
    is_topic = may_be_claimed = False
    if address.likeness >= Likeness.NAMED:
        may_be_claimed = bool(claims.MAY_GIVE_HOME.search(_plain(leading.rpartition(". ")[2])))
        is_listed = last and last.is_topic and LISTED.fullmatch(text, last.address.span[1], start)
        clause = _plain(CLAUSE_END.split(leading)[-1])
        is_topic = bool(is_listed) or claims.is_topic(clause, after, runs_on=following[:1] in " :")
        may_be_claimed |= not is_topic and address.looks_like_one and bool(claims.FOLLOWS_NAME.search(before))
    words = transcript.words_in((start, end))
    return Mention(
        address,
        start,
        words,
        before,
        after,
        is_flat=is_flat,
        is_claimed=claims.is_claimed(before, address, after, is_flat=is_flat),
        may_be_claimed=may_be_claimed,
        is_topic=is_topic,
        sounds_discussed=_sounds_discussed(transcript, words[0]),
    )


def _sounds_discussed(transcript: Transcript, word: int) -> bool:
    """Whether the encoder takes an address for a topic. It is not trusted where speakers say who they are."""
    scores = transcript.scores
    is_opening = scores["remark_start"][max(word - INTRODUCTION, 0) : word + 1].max() > MAY_BEGIN
    return bool(scores["discussed"][word] > 0 and scores["private"][word] < NOT_PRIVATE and not is_opening)


def addresses_in(text: str) -> Iterator[Address]:
    """Read an address from each number that is not the rest of an earlier one."""
    read_to = 0
    for number in NUMBER.finditer(text):
        start = number.start()
        if start >= read_to:
            address = read_address(text, start)
            before = text[max(start - 10, 0) : start].lower().split()
            if address.likeness >= Likeness.NAMED or address.is_long or not address.counts:
                yield address
            # In "ward five twelve ten Elm", the house number starts inside the run.
            read_to = start if known.AREAS.intersection(before[-1:]) else address.number_end


@lru_cache(maxsize=4096)  # after a fix, nearly every number is among the same words
def _plain(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'")))


def is_same_address(one: Address, other: Address) -> bool:
    """Return whether two addresses are one, however the number is said and the street spelt."""
    if not (one.name and other.name):  # "my parents still live in 1138"
        is_plain_number = not any(each.is_year or each.is_amount or each.counts for each in (one, other))
        return one.number == other.number and one.is_long and is_plain_number
    if one.is_one_or_two and min(one.likeness, other.likeness) < Likeness.NAMED:
        return False
    return bool(one.houses & other.houses) and likeness(one.name, other.name) >= SAME_STREET


def other_mentions(mentions: Sequence[Mention]) -> list[list[int]]:
    """Return, for each mention, the positions of the others that give the same address, in order.

    Of the two, at least one must clearly name its street. A number that labels something is no address.
    """
    by_digits: dict[str, dict[tuple[object, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, mention in enumerate(mentions):
        address = mention.address
        if address.name or not mention.is_labelled:  # those that read alike are compared only once
            reading = address.number, address.name, address.likeness, address.counts
            for house in address.houses:
                by_digits[house][reading].append(at)
    others: list[set[int]] = [set() for _ in mentions]
    for readings in by_digits.values():
        for ones, rest in product(readings.values(), repeat=2):
            one, other = mentions[ones[0]].address, mentions[rest[0]].address
            if max(one.likeness, other.likeness) >= Likeness.NAMED and is_same_address(one, other):
                for at in ones:
                    others[at].update(rest)
    return [sorted(same - {at}) for at, same in enumerate(others)]
