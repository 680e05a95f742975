"""Which of the addresses in English speech are someone's home. In doubt, they are."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from townvoice.names import model
from townvoice.names.tagging import tag_names
from townvoice.names.transcript import Transcript
from townvoice.privacy.address_parts import Likeness
from townvoice.privacy.evidence import address_evidence
from townvoice.privacy.extents import whole_address, without_leading_number
from townvoice.privacy.mentions import AddressBook, Mention, addresses_in, find_mentions
from townvoice.privacy.streets import garbled_street_end
from townvoice.privacy.vocabulary import DIGITS
from townvoice.scorer import Scorer
from townvoice.spans import Span

MODEL_FILE = Path(__file__).with_name("bundled") / "homes.npz"
MAYBE = 0.008  # the chance of being a home at which an address is masked
GARBLED = (
    0.02  # the same for a number with no clear street, whose mask seldom hides a matter under discussion
)
PROBABLY = 0.5  # the same for a topic or a count; above it, the repeats are masked too
ECHO = 150  # words within which a repeat is always masked


@cache
def bundled_scorer() -> Scorer:
    return Scorer.load(MODEL_FILE)


def home_addresses(transcript: Transcript, agenda: str) -> Iterator[Span]:
    """Yield the characters of each home address. `agenda` is the text of the town's agenda, or empty."""
    mentions = find_mentions(transcript)
    chances: list[float] = []
    if mentions:
        tagged = tag_names(transcript, model.bundled_model().tagger)
        chances = bundled_scorer().chances(address_evidence(transcript, tagged, mentions)).tolist()
    homes = [mentions[at] for at in _homes(mentions, chances, AddressBook(list(addresses_in(agenda))))]
    spans = [(home.start, garbled_street_end(transcript.spoken, home.address)) for home in homes]
    for span in [*spans, *without_leading_number(transcript)]:
        yield from whole_address(transcript, span)


def _homes(mentions: Sequence[Mention], chances: Sequence[float], agenda: AddressBook) -> set[int]:
    """The positions of the mentions to mask."""
    said, homes = AddressBook([mention.address for mention in mentions]), set()
    for at, (mention, chance) in enumerate(zip(mentions, chances, strict=True)):
        is_possible = chance > _enough_doubt(mention)
        is_sure = mention.is_claimed or (is_possible and chance > PROBABLY)
        if not (is_sure or is_possible or mention.may_be_claimed):
            continue
        same = said.find(mention.address)
        is_matter = bool(agenda.find(mention.address)) or any(
            mentions[other].is_topic for other in same if other != at
        )
        # An address that came up, unmasked, before anyone claimed it is the meeting's business too.
        is_business = is_matter or any(other < at and other not in homes for other in same)
        if is_sure or (is_possible and not is_matter) or not is_business:
            homes.add(at)
        for other in same if is_sure else ():
            if other > at and (not is_business or mentions[other].words.start - mention.words.start < ECHO):
                homes.add(other)
    return homes


def _enough_doubt(mention: Mention) -> float:
    """The chance of being a home above which this mention is masked."""
    address = mention.address
    # "A two way street", or "Nora is four, Ida is five".
    is_small = address.is_one_or_two or (address.number in DIGITS and not address.has_suffix)
    if address.likeness >= Likeness.NAMED:
        return PROBABLY if mention.is_topic or is_small else MAYBE
    if address.is_amount:  # a sum, or a phone number, which has its own rules
        return 1
    is_bare = address.likeness == Likeness.NUMBER and not address.is_long and not mention.is_flat
    is_other_number = is_small or is_bare or mention.is_labelled or address.is_year or address.counts
    return PROBABLY if is_other_number else GARBLED
