"""What to hide in a meeting, and how hidden words are shown."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from townvoice import encoder, names
from townvoice.meeting import Meeting
from townvoice.names.transcript import RECENT, Transcript, transcript_of
from townvoice.privacy import contacts, homes, japanese, spanish
from townvoice.spans import Span, merge

MASK = "[withheld]"


@dataclass(frozen=True)
class Masks:
    """What to hide in a meeting. Each field holds, for each turn, spans of characters in order and apart."""

    details: list[list[Span]]  # home addresses, phone numbers and e-mail: hidden in all that is published
    names: list[list[Span]]  # the public speakers' names: hidden as well in bulk outputs


def find_masks(meeting: Meeting, agenda: str = "") -> Masks:
    """Find what to hide in a meeting whose remarks are found. `agenda` is the text of the town's agenda."""
    return Masks(spans_by_turn([turn.text for turn in meeting.turns], agenda), names.public_names(meeting))


def spans_by_turn(turns: Sequence[str], agenda: str = "") -> list[list[Span]]:
    """Return where each of a meeting's turns gives personal details, in order and apart.

    The turns are read as one text: a question, its answer and the halves of an address may each be a turn.
    """
    transcript = transcript_of(turns)
    return transcript.by_turn(_personal_details(transcript, agenda))


@lru_cache(maxsize=RECENT)
def _personal_details(transcript: Transcript, agenda: str) -> list[Span]:
    """The characters of the transcript's text that give a home address, a phone number or an e-mail."""
    text = transcript.text
    return [
        *homes.home_addresses(transcript, agenda),
        *contacts.phone_numbers(text),
        *contacts.email_addresses(text),
        *spanish.own_details(text),
        *japanese.own_details(text),
    ]


def private_spans(text: str, previous: str = "") -> list[Span]:
    """Return the same for one turn. `previous` is the turn before it, such as the chair's "Your address?"."""
    return spans_by_turn([previous, text])[1]


def withhold(text: str, spans: Iterable[Span]) -> str:
    """Return `text` with `MASK` in place of each span. Spans may overlap."""
    pieces, done = [], 0
    for start, end in merge(spans):
        pieces += [text[done:start], MASK]
        done = end
    return "".join(pieces) + text[done:]


def mask(text: str, previous: str = "", agenda: str = "") -> str:
    """Return one turn's text with its personal details withheld."""
    return withhold(text, spans_by_turn([previous, text], agenda)[1])


@cache
def masks_version() -> str:
    """Return a string that changes whenever a release may find other names or masks in the same words."""
    digest = hashlib.blake2b(encoder.version().encode(), digest_size=6)
    for package in (Path(names.__file__).parent, Path(__file__).parent):
        for file in sorted([*package.glob("*.py"), *package.glob("bundled/*")]):
            digest.update(file.read_bytes())
    return digest.hexdigest()
