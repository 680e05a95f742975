import pytest

from tests.agenda.factories import CARRIED, SUPPORTER, contested, council, meeting_of
from townvoice.agenda import recap_meeting
from townvoice.agenda.numerals import item_number
from townvoice.agenda.talk import Talk
from townvoice.agenda.titles import as_title


@pytest.mark.parametrize(
    ("said", "number"),
    [
        ("Next is item 7b, a resolution on the pool roof.", "7B"),
        ("We move on to item number nine point one, the pool roof.", "9.1"),
        ("okay moving on to item twenty three a resolution on the pool roof", "23"),
        ("Item 4, a resolution on the pool roof.", "4"),
        ("Next we have item C, the pool roof.", "C"),
        ("Next is resolution 24-118, on the pool roof.", "24-118"),
        ("The next item is a resolution on the pool roof.", None),
    ],
)
def test_numbers(said, number):
    meeting = council(("business", said, CARRIED))
    assert item_number(Talk(meeting), meeting.items[1].words) == number


def test_a_title_is_the_announcement_without_its_boilerplate():
    meeting = recap_meeting(contested())
    opening, comment, pool, kennel, closing = meeting.items
    assert (opening.title, comment.title, closing.title) == ("Opening", "Public comment", "Adjournment")
    assert "roof" in pool.title and "dog kennel" in kennel.title
    assert not any(word in f"{pool.title} {kennel.title}".lower() for word in ("item", "resolution", "staff"))
    assert Talk(meeting).quote(kennel.title_words).lower().startswith(kennel.title.lower())


def test_an_item_that_is_never_described_has_no_title():
    assert recap_meeting(council(("business", "Okay, next is item 6.", CARRIED))).items[1].title is None


def test_procedure_is_named_by_its_parts():
    said = "I call us to order. Please call the roll. All here. Is there a motion to approve the minutes?"
    assert recap_meeting(meeting_of(("procedure", said))).items[0].title == "Opening, roll call and minutes"


def test_hesitations_and_stammers_are_left_out():
    assert as_title(["uh", "new", "new", "pool", "um,", "roof,"]) == "New pool roof"


def test_a_title_never_names_a_public_speaker():
    meeting = council(("business", "Next is Odile Farrow.", SUPPORTER))
    assert recap_meeting(meeting).items[1].title is None
