import numpy as np
import pytest

from tests.agenda.factories import CARRIED, KENNEL, POOL, council
from townvoice.agenda import recap_meeting
from townvoice.agenda.cutting import StartChances
from townvoice.agenda.joining import joined
from townvoice.agenda.resuming import with_resumed
from townvoice.agenda.talk import Talk


def test_two_announced_matters_with_a_vote_each_are_two_items():
    meeting = recap_meeting(council(("business", POOL, CARRIED, KENNEL, CARRIED)))
    assert [item.number for item in meeting.items if item.outcome == "approved"] == ["4", "5"]


def test_items_cover_every_word_in_order():
    items = recap_meeting(meeting := council(("business", POOL, CARRIED, KENNEL), ("report", CARRIED))).items
    assert [word for item in items for word in item.words] == list(range(meeting.items[-1].words.stop))


def test_a_debate_is_joined_to_its_presentation_unless_that_was_voted_on():
    debate = "The kennel would board forty dogs, and the barking and traffic on Juniper Road worry me. " * 10
    for ending, count in [("", 3), (CARRIED, 4)]:
        meeting = council(("business", f"{KENNEL} {debate} {ending}"), ("business", debate, CARRIED))
        assert len(joined(Talk(meeting), meeting.items)) == count


def test_a_consent_agenda_is_one_item_until_it_is_voted_on_and_then_resumes():
    listed = "Next is the consent agenda. Does anyone wish to pull an item from the consent agenda?"
    meeting = council(("consent", listed), ("consent", CARRIED), ("business", POOL), ("consent", CARRIED))
    talk = Talk(meeting)
    items = with_resumed(talk, joined(talk, meeting.items), {})
    assert [(item.type, item.resumes) for item in items[1:-1]] == [
        ("consent", None),
        ("business", None),
        ("consent", 1),
    ]


def test_a_vote_is_doubted_if_its_item_may_have_begun_just_before_it():
    starts = StartChances(np.array([100, 500, 1000, 1100]), np.array([1, 0.3, 0.25, 1]))
    item = range(100, 1100)
    # An item from word 500 is still much the same one, but an item from word 1000 is another.
    assert starts.of_same_item(item, 1090, 2000) == pytest.approx(0.75)
    assert starts.knowing([item]).of_same_item(item, 1090, 2000) == 1


def test_a_vote_resumes_its_hearing_across_another_item():
    meeting = council(("business", KENNEL), ("business", POOL, CARRIED), ("business", KENNEL, CARRIED))
    assert [item.resumes for item in with_resumed(Talk(meeting), meeting.items, {})] == [None] * 3 + [1, None]
