"""A speaker's own street address, phone number and e-mail. An address under discussion is left alone."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from townvoice import names
from townvoice.meeting import Meeting
from townvoice.spans import Span, merge

MASK = "[withheld]"


@dataclass(frozen=True)
class Masks:
    """What to hide in a meeting. Each field holds, for each turn, spans of characters in order and apart."""

    details: list[list[Span]]  # home addresses, phone numbers and e-mail: hidden in all that is published
    names: list[list[Span]]  # the public speakers' names: hidden as well in bulk outputs


def find_masks(meeting: Meeting, agenda: str = "") -> Masks:
    """Find what to hide in a meeting whose remarks are found. `agenda` is the text of the town's agenda."""
    mentions = [names.speaker_mentions(meeting, remark) for remark in meeting.remarks]
    return Masks(
        spans_by_turn([turn.text for turn in meeting.turns]),
        [
            merge((span for spans in mentions for span in spans[at]), bridge=-1)
            for at in range(len(meeting.turns))
        ],
    )


def masks_version() -> str:
    """Return a string that changes whenever a release may find other names or masks in the same words."""
    return "1"


def spans_by_turn(turns: Sequence[str]) -> list[list[Span]]:
    """Where each of a meeting's turns gives personal details, in order and apart.

    The turns are read as one text: a question, its answer and the halves of an address may each be a turn.
    """
    from townvoice.privacy import contacts, homes, japanese

    text = "\n".join(turn.replace("\n", " ").replace("\xa0", " ") for turn in turns)
    starts = [0, *accumulate(len(turn) + 1 for turn in turns)]
    found = [
        *homes.own_addresses(text, starts),
        *contacts.phone_numbers(text),
        *contacts.email_addresses(text),
        *japanese.own_details(text),
    ]
    by_turn: list[list[Span]] = [[] for _ in turns]
    for start, end in merge(found, bridge=-1):
        for turn in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            first, last = max(start - starts[turn], 0), min(end - starts[turn], len(turns[turn]))
            if first < last:
                by_turn[turn].append((first, last))
    return by_turn


def private_spans(text: str, previous: str = "") -> list[Span]:
    """The same for one turn. `previous` is the turn before it, such as the chair's "Your address?"."""
    return spans_by_turn([previous, text])[1]


def withhold(text: str, spans: Iterable[Span]) -> str:
    """`text` with `MASK` in place of each span. Spans may overlap."""
    pieces, done = [], 0
    for start, end in merge(spans, bridge=-1):
        pieces += [text[done:start], MASK]
        done = end
    return "".join(pieces) + text[done:]


def mask(text: str, previous: str = "") -> str:
    return withhold(text, private_spans(text, previous))
