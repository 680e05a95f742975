"""How far the mask over a home address runs, so that no part of it stays beside the mask."""

import re
from collections.abc import Iterator

from townvoice.names.transcript import Transcript
from townvoice.names.vocabulary import SPANISH
from townvoice.privacy import vocabulary as known
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.streets import garbled_street_end, postcode_after, read_address
from townvoice.spans import Span

PART_OF_IT = 0.0  # the encoder's log odds at which a word beside a mask joins it
LONGEST_GROWTH = 6  # words on either side
BETWEEN_NUMBERS = known.BETWEEN_DIGITS | known.UNITS | {"through", "department"}  # "apartment", misheard
NO_PART = known.SMALL_WORDS | SPANISH
# After these comes an address even with no number: a building, or a number misheard as words.
UNNUMBERED = re.compile(
    r"\b(?:(?:live|reside|living|residing) at|(?:my|our)(?: home| street| mailing)? address is,?)\s+"
    r"(?:(?:uh|um|the|to|too|for|won|ate|oh|a)\b,? )*(?=\w)",
    re.IGNORECASE,
)
POST_BOX = re.compile(r"\b(?:p\.? ?o\.?|post office) box,? (?=\w)", re.IGNORECASE)
STREET_FIRST = re.compile(
    r"\b(?:lived?|resided?|living|resident|from|i'm|i am)\b(?: \w+){0,2}? (?:on|from|of|in) (?=\w)",
    re.IGNORECASE,
)
NUMBER_SECOND = re.compile(r",? (?:at |on |house )?(?:number )?(?=\d)", re.IGNORECASE)
# A house number heard only as words: "to through to Elm Street", or "Nora Quill to Elm Street".
MISHEARD_NUMBER = re.compile(
    r"\b(?:to|too|for|won|ate)(?P<more>(?: (?:to|too|for|won|ate|through|oh))*) (?=\w)"
)
AFTER_A_NAME = -4.0  # the encoder's log odds that the word before is a speaker's name
HAS_FLAT = re.compile(r"\b(?:number|apartment|unit) \w+(?: \w+){0,3}$", re.IGNORECASE)


def whole_address(transcript: Transcript, span: Span) -> Iterator[Span]:
    """Yield the span, grown over stray digits and misheard words beside it, and any postcode after it."""
    words = transcript.words_in(span)
    first, last = _grown(transcript, words[0], -1), _grown(transcript, words[-1], 1)
    start = span[0] if first == words[0] else transcript.letters_of(first)[0]
    end = span[1] if last == words[-1] else transcript.letters_of(last)[1]
    yield start, end
    if postcode := postcode_after(transcript.spoken, end):
        yield postcode


def _grown(transcript: Transcript, edge: int, step: int) -> int:
    words = transcript.words
    for at in range(edge + step, edge + step * (LONGEST_GROWTH + 1), step):
        if not 0 <= at < len(words):
            break
        key = words[at].key
        if _is_stray_number(transcript, at):
            edge = at
        elif words[min(at, at - step)].traits.pause == 2:
            break
        elif at == edge + step and not words[min(at, edge)].traits.pause and _sounds_private(transcript, at):
            edge = at
        elif abs(at - edge) > 1 or not (key in BETWEEN_NUMBERS or _splits_number(transcript, at)):
            break
    return edge


def _sounds_private(transcript: Transcript, at: int) -> bool:
    private, name = transcript.scores["private"][at], transcript.scores["name"][at]
    return bool(private > max(PART_OF_IT, name)) and transcript.words[at].key not in NO_PART


def _splits_number(transcript: Transcript, at: int) -> bool:
    """A misheard digit between two others, as in "six foot four Elm Court"."""
    return {transcript.cue_at(at - 1), transcript.cue_at(at + 1)} <= known.NUMBERS.keys()


def _counts_next_word(transcript: Transcript, at: int) -> bool:
    """A number that opens a new phrase of everyday words, as in "12 Elm Street, 36 neighbours signed"."""
    if not 0 < at < len(transcript.words) - 1:
        return False
    before, own, after = transcript.words[at - 1 : at + 2]
    is_noun = after.traits.everyday and not after.traits.capital and after.key not in known.SMALL_WORDS
    return bool(before.traits.pause and not own.traits.pause and is_noun and after.key not in known.NUMBERS)


def _is_stray_number(transcript: Transcript, at: int) -> bool:
    """A number that neither counts something ("30 years") nor labels it ("ward 5")."""
    key, before, after = transcript.words[at].key, transcript.cue_at(at - 1), transcript.cue_at(at + 1)
    if not (key[:1].isdigit() or key.partition("-")[0] in known.NUMBERS) or "$" in transcript.written[at]:
        return False
    if not transcript.words[at].traits.pause and (after in known.MEASURES or key in ("one", "two")):
        return after == "<number>" or after in known.NUMBERS or _splits_number(transcript, at + 1)
    if _counts_next_word(transcript, at):
        return False
    return before not in known.LABELS - known.UNITS and key.rpartition("-")[2] not in known.MEASURES


def without_leading_number(transcript: Transcript) -> Iterator[Span]:
    """Yield the homes that start with no house number: a building, a box, a street, or misheard words."""
    text = transcript.spoken
    for cue in UNNUMBERED.finditer(text):
        address = read_address(text, cue.end())
        if address.likeness > Likeness.VAGUE and not address.number:
            yield address.span[0], garbled_street_end(text, address)
            if link := NUMBER_SECOND.match(text, address.span[1]):  # "Maple Manor, 12 Elm Street"
                second = read_address(text, link.end())
                yield from [] if second.counts else [(second.span[0], garbled_street_end(text, second))]
    for heard in MISHEARD_NUMBER.finditer(text):
        before = transcript.words_in(heard.span()).start - 1
        if heard["more"].count(" ") > 1 or (before >= 0 and transcript.scores["name"][before] > AFTER_A_NAME):
            street = read_address(text, heard.end())
            if street.likeness == Likeness.STREET and not street.number:
                yield heard.start(), street.span[1]
    for cue in POST_BOX.finditer(text):
        if (box := read_address(text, cue.end())).number:
            yield cue.start(), box.span[1]
    for cue in STREET_FIRST.finditer(text):
        street = read_address(text, cue.end())
        if street.number or street.likeness < Likeness.NAMED:
            continue
        if HAS_FLAT.search(text[slice(*street.span)]):
            yield street.span
        elif street.likeness == Likeness.STREET and (link := NUMBER_SECOND.match(text, street.span[1])):
            house = read_address(text, link.end())
            yield from [] if house.counts else [(street.span[0], house.span[1])]
