"""Every number in a meeting that may begin an address."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from townvoice.names.mentions import likeness
from townvoice.names.transcript import Transcript
from townvoice.privacy import claims
from townvoice.privacy import vocabulary as known
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.streets import Address, read_address

NUMBER = re.compile(
    rf"(?<!\w)(?<!\d[.,:])(?:(?!\d\d?(?:st|nd|rd|th))\d|(?<=\bat )\d"
    rf"|(?=[zotfsenh])(?:{'|'.join(known.NUMBERS)})\b(?!'))"
    r"|(?:(?<=[a-z]{4})|(?<=\b[nsew]))\d\d\d"  # fused with the name, or a rural grid's N4512
    r"|(?<=\bat [a-z])\d",  # eighty-two heard as A2
    re.IGNORECASE,
)
LEAD = re.compile(r"(?i)\b(?:(?:apartment|apt\.?|flat|unit)(?: number)? #?[a-z]?-?|a |[a-z])$")
LISTED = re.compile(r",? (?:(?:and|or|through) )?(?:\d+ through )?", re.IGNORECASE)
CLAUSE_END = re.compile(r"[.?!,]\s")
LOOK_BACK, LOOK_AHEAD = 130, 50  # characters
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
    return Mention(
        address,
        start,
        transcript.words_in((start, end)),
        before,
        after,
        is_flat=is_flat,
        is_claimed=claims.is_claimed(before, address, after, is_flat=is_flat),
        may_be_claimed=may_be_claimed,
        is_topic=is_topic,
    )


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


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[\w']+", text.lower().replace("’", "'")))


class AddressBook:
    """Finds the other mentions of an address, however its number is said and its street spelt."""

    def __init__(self, addresses: Sequence[Address]) -> None:
        self.addresses = addresses
        self.by_number: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for position, address in enumerate(addresses):
            if address.likeness >= Likeness.NAMED and address.name:
                self.by_number[address.digits][address.name].append(position)

    def find(self, address: Address) -> list[int]:
        """Return the positions, among the book's addresses, of those that are the same as this one."""
        streets = self.by_number.get(address.digits, {}) if address.name else {}
        return [
            at
            for name, found in streets.items()
            if likeness(name, address.name) >= SAME_STREET
            for at in found
        ]
