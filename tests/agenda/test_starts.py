from tests.agenda.factories import CARRIED, KENNEL, POOL, council
from townvoice.agenda import recap_meeting
from townvoice.agenda.joining import joined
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
