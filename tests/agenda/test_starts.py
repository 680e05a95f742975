from tests.agenda.factories import CARRIED, KENNEL, POOL, council
from townvoice.agenda import recap_meeting


def test_two_announced_matters_with_a_vote_each_are_two_items():
    meeting = recap_meeting(council(("business", POOL, CARRIED, KENNEL, CARRIED)))
    assert [item.number for item in meeting.items if item.outcome == "approved"] == ["4", "5"]


def test_items_cover_every_word_in_order():
    items = recap_meeting(meeting := council(("business", POOL, CARRIED, KENNEL), ("report", CARRIED))).items
    assert [word for item in items for word in item.words] == list(range(meeting.items[-1].words.stop))
