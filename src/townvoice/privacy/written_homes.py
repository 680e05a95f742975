"""Home addresses in writing: those that the words beside them give as a person's home."""

import re
from collections.abc import Iterator

from townvoice.names.lexicon import look_up
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.mentions import addresses_in
from townvoice.privacy.streets import Address, postcode_after
from townvoice.spans import Span

REACH = 110  # characters before an address that may say whose it is
FLAT_WORD = r"(?i:apartment|apt|unit|flat)\.? ?#?"
FLAT = rf"(?:{FLAT_WORD}|#)\s?(?:\d{{1,4}}[A-Za-z]?|[A-Z]\d{{0,3}})\b"
WHOSE = r"(?:my|our|his|her|their|\w+['’]s)"
HOME = r"(?:home|house|apartment|flat|condo|duplex|residence|place|driveway|back ?yard|basement|addr(?:ess)?)"
LIVING = r"(?:live[sd]?|living|reside[sd]?|residing|rent|renting)"
WE_ARE = r"(?:I['’]?m|I am|we['’]re|we are)"
DWELLER = r"(?:resident|tenant|renter|homeowner|neighbou?r)"
# What may stand between those words and the house number. "Near 12 Elm Street" is another building.
LINK = re.compile(
    rf"[\s,:(@#|–—-]*(?i:the |no\.? |number )?(?P<prefix>(?:{FLAT},? |{FLAT_WORD})?(?:\b[NSEW])?)$",
)
HOME_BEFORE = re.compile(
    rf"(?i)(?:\b{LIVING}\b(?:[^.?!,;]{{0,60}} at| in| on)?"
    rf"|\b(?:{WHOSE} (?:\w+ )?{HOME}|my property)(?: is| was)?(?: located)?(?: at| on)?"
    rf"|\b(?:owns?|bought|purchased|{LIVING} in) (?:an?|the) (?:\w+ )?{HOME}(?: located)?(?: at| on| in)?"
    rf"|\b(?:{WE_ARE}|my \w+ (?:is|are)(?<!office is)(?<!business is))"
    r"(?: right| just| here| over| next door| across the street,?)* at"
    r"|\b(?:I|we) stay at|\bmoved (?:in)?to|\b(?:write to|mail|visit|find|with) (?:me|us) at"
    rf"|\b(?:{DWELLER}|(?:as|are) (?:[\w-]+ )?{DWELLER}s) (?:of|at)"
    r"|(?:^|\n|\bhome )address|\bvivo en|\bvivimos en|\bmi direcci[oó]n es)$"
)
INTRODUCED = re.compile(
    rf"(?i)\b(?:my name is(?: [\w'’-]+){{1,3}}?|(?:{WE_ARE}|this is) (?P<name>[\w'’-]+ [\w'’-]+?))"
    r",?(?: at| of| from)?$"
)
ANOTHER_BUILDING = re.compile(
    r"(?i)\b(?:(?:people|residents|families|tenants|seniors|those) (?:who |that )?\w+ (?:at|in)"
    r"|(?:near|from|to|opposite|by) the [^.?!]{0,25} at)$"
)
HOME_AFTER = re.compile(
    rf"(?i)\.?,? \(?(?:(?:which )?is |has been )?"
    rf"(?:{WHOSE} {HOME}\b|where (?:I|we) live|and (?:I|we) live there|{DWELLER} here)"
)
# A name and an address, as at the foot of a letter or the start of a speech.
SIGNED = re.compile(r"(?:^|\n|[.!?,] )(?:[-–—] ?)?(?P<name>[A-Z][a-z'’-]+(?: [A-Z][\w'’.-]*){1,2})$")
PLACE_NAME = re.compile(
    r"\b(?:The|Hall|Center|Centre|School|Library|Church|Park|Building|Office|Room|Chambers?|Market|Store|"
    r"Apartments|Station|Hospital|Club|Hotel|Cafe|Elementary|High|Academy|College|Plaza|District|Department)\b"
)
SIGNATURE_ENDS = re.compile(r"[.)]?(?:,? [A-Z\d][\w.]*){0,5}\s*(?:[.|\n]|$)")
OWN_FLAT = re.compile(
    rf"(?i:\b(?:I|we|he|she) {LIVING} (?:in|at)|\b{WE_ARE} in|\b(?:my|our)) (?P<detail>{FLAT})"
)
OWN_BOX = re.compile(r"(?i)\b(?:me|my)\b[^.?!]{0,25}?(?P<detail>\bP\.? ?O\.? Box \d+)")


def written_homes(text: str) -> Iterator[Span]:
    """Yield the characters of each home address, with its flat number and postcode."""
    for pattern in (OWN_FLAT, OWN_BOX):
        yield from (found.span("detail") for found in pattern.finditer(text))
    for address in filter(lambda address: address.looks_like_one, addresses_in(text)):
        start, end = address.span
        link = LINK.search(text, max(start - 30, 0), start)
        assert link  # the pattern may be empty
        if _is_home(text[max(start - REACH, 0) : link.start()], address, text[end : end + REACH]):
            yield link.start("prefix"), end
            if postcode := postcode_after(text, end):
                yield postcode


def _is_home(before: str, address: Address, after: str) -> bool:
    may_be_year = address.is_year and not address.has_suffix
    if may_be_year and before.endswith(" in"):  # "I lived in 2019 Detroit"
        return False
    if HOME_BEFORE.search(before):
        return not ANOTHER_BUILDING.search(before)
    if address.likeness < Likeness.NAMED or may_be_year:
        return False
    introduced, signed = INTRODUCED.search(before), SIGNED.search(before)
    return bool(
        HOME_AFTER.match(after)
        or (introduced and (not introduced["name"] or _is_a_persons(introduced["name"])))
        or (signed and _is_a_persons(signed["name"]) and SIGNATURE_ENDS.match(after))
    )


def _is_a_persons(name: str) -> bool:
    """Whether the words can name a person, as "Nora Quill" can and "Town Hall" and "here about" cannot."""
    first, *rest = (look_up(word).traits for word in name.split())
    is_given_name = (first.given or not first.everyday) and not first.never_name
    return bool(is_given_name and not any(word.never_name for word in rest) and not PLACE_NAME.search(name))
