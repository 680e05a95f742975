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
from townvoice.privacy.mentions import Mention, addresses_in, find_mentions, is_same_address, other_mentions
from townvoice.privacy.streets import garbled_street_end
from townvoice.privacy.vocabulary import DIGITS
from townvoice.scorer import Scorer
from townvoice.spans import Span

MODEL_FILE = Path(__file__).with_name("bundled") / "homes.npz"
# The chance of being a home above which a number is masked.
MAYBE = 0.005  # when a street follows it
GARBLED = 0.04  # when no clear street does
TOPIC = 0.025  # when its own clause speaks of it as a matter under discussion
OTHER_NUMBER = 0.3  # when it seems to count something
PROBABLY = 0.5  # when it labels something, or the agenda or another mention shows it under discussion
REPEATED = 0.1  # above this, the address is masked wherever else it is said
NEXT_DOOR = 8  # words
ECHO = 150  # words within which a sure home's repeat is masked, even if the address is under discussion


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
    homes = [mentions[at] for at in _homes(mentions, chances, agenda)]
    spans = [(home.start, garbled_street_end(transcript.spoken, home.address)) for home in homes]
    for span in [*spans, *without_leading_number(transcript)]:
        yield from whole_address(transcript, span)


def _homes(mentions: Sequence[Mention], chances: Sequence[float], agenda: str) -> set[int]:
    """The positions of the mentions to mask."""
    listed = [address for address in addresses_in(agenda) if address.likeness >= Likeness.NAMED]
    homes: set[int] = set()
    for at, (mention, others) in enumerate(zip(mentions, other_mentions(mentions), strict=True)):
        chance = chances[at]
        is_possible = chance > _enough_doubt(mention)
        if not (is_possible or mention.is_claimed or mention.may_be_claimed):
            continue
        is_listed = any(is_same_address(mention.address, each) for each in listed)
        # The model has not seen the agenda, so it gives way where the agenda and the wording agree.
        is_settled = is_listed and mention.is_topic
        is_sure = mention.is_claimed or (is_possible and chance > PROBABLY and not is_settled)
        if not (is_listed or any(mentions[other].is_topic for other in others)):
            homes.update([at, *others] if is_sure or chance > REPEATED else [at])
        elif is_sure:
            start = mention.words.start
            homes.update(other for other in (at, *others) if 0 <= mentions[other].words.start - start < ECHO)
    for at in range(1, len(mentions)):
        if at - 1 in homes and _is_next_door(mentions[at - 1], mentions[at]):
            homes.add(at)
    return homes


def _is_next_door(home: Mention, following: Mention) -> bool:
    """A like number just after a home, with no street of its own: "640 Elm Street, and also 642"."""
    one, other = (mention.address.number.partition(" ")[0] for mention in (home, following))
    is_bare = following.address.likeness < Likeness.NAMED and not following.address.counts
    is_like = len(one) == len(other) > 2 and one.isdigit() and one[:-2] == other[:-2]
    return is_bare and is_like and following.words.start - home.words.stop < NEXT_DOOR


def _enough_doubt(mention: Mention) -> float:
    """The chance of being a home above which this mention is masked."""
    address = mention.address
    # "A two way street", or "Nora is four, Ida is five".
    is_small = address.is_one_or_two or (address.number in DIGITS and not address.has_suffix)
    if address.likeness >= Likeness.NAMED:
        is_topic = mention.is_topic or mention.sounds_discussed
        return PROBABLY if is_small else TOPIC if is_topic else MAYBE
    if address.is_amount:  # a sum, or a phone number, which has its own rules
        return 1
    is_bare = address.likeness == Likeness.NUMBER and not address.is_long and not mention.is_flat
    if mention.is_labelled:
        return PROBABLY
    return OTHER_NUMBER if is_small or is_bare or address.is_year or address.counts else GARBLED
