"""Which of the addresses in English speech are the speaker's own."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from townvoice.privacy import vocabulary as known
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.mentions import Mention
from townvoice.privacy.ownership import Verdict, judge
from townvoice.privacy.streets import (
    Address,
    garbled_street_end,
    postcode_after,
    read_address,
)
from townvoice.privacy.tokens import joined
from townvoice.spans import Span

NUMBER = re.compile(
    rf"(?<!\w)(?<!\d[.,:])"
    rf"(?:(?!\d\d?(?:st|nd|rd|th))\d|(?=[zotfsenh])(?:{'|'.join(known.NUMBERS)})\b(?!'))"
    r"|(?:(?<=[a-z]{4})|(?<=\b[nsew]))\d\d\d"  # fused with the name, or a rural grid's N4512
    r"|(?<=\bat [a-z])\d",  # eighty-two heard as A2
    re.I,
)
# After these comes an address even with no number: a building, or a number misheard as words.
UNNUMBERED = re.compile(
    r"\b(?:(?:live|reside|living|residing) at|(?:my|our)(?: home| street| mailing)? address is,?)\s+"
    r"(?:(?:uh|um|the|to|too|for|won|ate|oh|a)\b,? )*(?=\w)",
    re.I,
)
POST_BOX = re.compile(r"\b(?:p\.? ?o\.?|post office) box,? (?=\w)", re.I)
STREET_FIRST = re.compile(
    r"\b(?:lived?|resided?|living|resident|from|i'm|i am)\b(?: \w+){0,2}? (?:on|from|of|in) (?=\w)", re.I
)
LISTED = re.compile(
    r",? (?:(?:and|or|formerly|previously)(?: also)?(?: at| of)? )?(?:\d+ )?(?:through |to )?", re.I
)
ECHO_TURNS = 2


def own_addresses(text: str, turn_starts: list[int]) -> Iterator[Span]:
    """In the text of a whole meeting, its turns joined by line breaks."""
    judged = list(_judged(text, turn_starts))
    claimed: dict[tuple[str, str], set[int]] = defaultdict(set)
    discussed: dict[tuple[str, str], set[int]] = defaultdict(set)
    for turn, _, address, verdict in judged:
        if verdict == Verdict.OWN:  # the speaker may say it again, or the chair call or repeat it
            claimed[address.number, address.name].update(range(turn - 1, turn + ECHO_TURNS + 1))
        elif verdict == Verdict.DISCUSSED and address.name:
            discussed[address.number, address.name].add(turn)
    for turn, start, address, verdict in judged:
        key = address.number, address.name
        others_discuss_it = any(other != turn for other in discussed[key])
        if verdict == Verdict.OWN or (verdict == Verdict.SUSPECT and not others_discuss_it):
            end = garbled_street_end(text, address)
            yield start, end
            if postcode := postcode_after(text, end):
                yield postcode
        elif address.name and turn in claimed[key]:
            yield address.span
    yield from _without_leading_number(text)


def _judged(text: str, turn_starts: list[int]) -> Iterator[tuple[int, int, Address, Verdict]]:
    """Each number that may begin an address: its turn, where a mask would start, and the verdict."""
    read_to, last_end, last = 0, 0, Verdict.OTHER
    for start in (match.start() for match in NUMBER.finditer(text)):
        if start < read_to:
            continue
        address = read_address(text, start)
        if address.counts and not address.is_long and text[max(start - 4, 0) : start].lower() != " at ":
            continue
        turn = bisect_right(turn_starts, start) - 1
        mention = Mention.of(text, address, range(turn_starts[turn], turn_starts[turn + 1] - 1))
        verdict = judge(mention)
        is_named, is_listed = (
            address.likeness >= Likeness.NAMED,
            LISTED.fullmatch(text, last_end, mention.start),
        )
        if is_listed and last == Verdict.DISCUSSED and not mention.is_claimed_after:
            verdict = last  # one more in a list of properties
        elif is_listed and last == Verdict.OWN and is_named and verdict != Verdict.DISCUSSED:
            verdict = last  # a second home
        yield turn, mention.start, address, verdict
        if is_named or (is_listed and last == Verdict.DISCUSSED):
            last, last_end = verdict, address.span[1]
        if verdict in (Verdict.OWN, Verdict.SUSPECT):
            read_to = address.span[1]
        elif not address.is_year and joined(mention.before[-1:]) not in known.AREAS:  # "ward 5 12 Elm"
            read_to = start + len(re.split(r"[.,] |\n", text[slice(*address.span)])[0])


def _without_leading_number(text: str) -> Iterator[Span]:
    for cue in UNNUMBERED.finditer(text):
        address = read_address(text, cue.end())
        if address.likeness > Likeness.VAGUE and not address.number:
            yield address.span
            # "Maple Manor, 12 Elm Street", or a number that comes second.
            if following := re.compile(r",? (?:at |on |number )?(?=\d)").match(text, address.span[1]):
                second = read_address(text, following.end())
                yield from [] if second.counts else [second.span]
    for cue in POST_BOX.finditer(text):
        if (box := read_address(text, cue.end())).number:
            yield cue.start(), box.span[1]
    for cue in STREET_FIRST.finditer(text):
        street = read_address(text, cue.end())
        if street.number or street.likeness < Likeness.NAMED:
            continue
        if re.search(r"(?i)\b(?:number|apartment|unit) \w+(?: \w+){0,3}$", text[slice(*street.span)]):
            yield street.span
        elif link := re.compile(r"(?i),? (?:at |house )?(?:number )?(?=\d)").match(text, street.span[1]):
            house = read_address(text, link.end())
            if street.likeness == Likeness.STREET and not house.counts:
                yield street.span[0], house.span[1]
