import pytest

from tests.agenda.factories import CARRIED, POOL, SUPPORTER, contested, council, meeting_of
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


def test_an_item_that_is_not_announced_is_named_by_what_its_talk_repeats():
    chatter = (
        "Okay, we are now on to item 6, and I think you all have it. Thank you. Please, it's yours. " * 6
    )
    talk = "We saw the heron rookery. I like the heron rookery, and you said the heron rookery is old. " * 2
    assert recap_meeting(council(("business", chatter, talk))).items[1].title == "Heron rookery"


def test_the_number_is_the_one_beside_the_title_and_a_time_is_none():
    skipped = f"Item 3, communications. We have none. {POOL}"
    late = "It is now 10.07, so let us be quick. We have a permit for a dog kennel on Juniper Road."
    items = recap_meeting(council(("business", skipped, CARRIED), ("business", late, CARRIED))).items
    assert items[1].number in ("4", None) and items[2].number is None
