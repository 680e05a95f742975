"""The fictional hearing with its true recap, so that tests of pages hold whatever the recap's model finds."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.library.factories import DAY, analysed
from tests.library.hearing import HEARING
from townvoice.agenda.talk import Talk
from townvoice.library.adding import keep
from townvoice.library.entries import Entry
from townvoice.meeting import Item

APPROVAL = "The motion carries four to one, and the rezoning that Tobias Wren backs is approved."
LINES = tuple(
    (speaker, text.replace("the rezoning is approved", "the rezoning that Tobias Wren backs is approved"))
    for speaker, text in HEARING
)
SIDES = {"against": "I am strongly opposed to this rezoning.", "for": "I strongly support this rezoning."}


def true_recap(meeting, **_settings):
    talk = Talk(meeting)
    words = list(talk.words)

    def find(passage):
        wanted = passage.split()
        first = next(at for at in range(len(words)) if words[at : at + len(wanted)] == wanted)
        return range(first, first + len(wanted))

    def item(first, end, type, title, **fields):
        return Item(range(first, end), talk.time_of(first), talk.time_of(end), type, title=title, **fields)

    def result(outcome, yes, no, evidence):
        said = find(evidence)
        fields = {"evidence": evidence, "evidence_words": said, "decided": talk.time_of(said.start)}
        return {"outcome": outcome, "yes": yes, "no": no} | fields

    fourth, fifth = find("That brings us").start, find("Next is item").start
    approved, denied = (
        result("approved", 4, 1, APPROVAL),
        result("denied", 2, 3, "The motion fails two to three."),
    )
    items = (
        item(0, fourth, "procedure", "Opening"),
        item(fourth, fifth, "business", "Rezoning of the marmalade factory", number="4", **approved),
        item(fifth, len(words), "business", "Permit for a car wash", number="5", **denied),
    )
    remarks = tuple(
        replace(remark, item=1, stance=side, stance_evidence=said, stance_words=find(said))
        for remark, (side, said) in zip(meeting.remarks, SIDES.items(), strict=True)
    )
    return replace(meeting, items=items, remarks=remarks)


def recapped_truly():
    return patch("townvoice.agenda.recap_meeting", true_recap)


@cache
def analysed_hearing(clock, closing):
    with recapped_truly():
        return analysed((*LINES, ("Clerk", closing)), clock=clock)


def stored_hearing(
    *, town="Fable Creek, ZZ", body="City Council", date=DAY, clock=True, closing="Good night."
):
    entry = Entry(Path("hearing.csv"), town, body, date, separate=True)
    return keep(entry, analysed_hearing(clock, closing), "").meeting
