from dataclasses import replace

import pytest

from tests.agenda.factories import CARRIED, KENNEL, OPPONENT, PASSER_BY, POOL, contested, council, public
from townvoice.agenda import Tally, recap_meeting, tally
from townvoice.agenda.asking import asks_in
from townvoice.agenda.side_evidence import with_side
from townvoice.agenda.talk import Passage, Talk


@pytest.mark.parametrize(
    ("said", "side"),
    [
        ("I strongly support this.", "for"),
        ("I cannot support this.", "against"),
        ("We are not opposed to it.", "for"),
        ("Please vote no.", "against"),
        ("I urge you not to approve it.", "against"),
        ("I ask that you approve it.", "for"),
    ],
)
def test_phrases_that_take_a_side(said, side):
    talk = Talk(council(("comment", public(said))))
    assert {ask.side for ask in asks_in(Passage(talk, range(len(talk))))} == {side}


def test_each_remark_has_its_item_its_side_and_a_sentence_that_shows_it():
    meeting = recap_meeting(contested())
    passer_by, supporter, opponent = meeting.remarks
    assert [(each.item, each.stance) for each in meeting.remarks] == [
        (None, "none"),
        (3, "for"),
        (3, "against"),
    ]
    assert passer_by.stance_evidence is None
    assert supporter.stance_evidence in (
        "I am here in strong support of the kennel permit.",
        "I urge you to approve it.",
    )
    assert opponent.stance_evidence in ("I am opposed to this kennel.", "Please deny the permit.")


def test_a_remark_in_an_earlier_comment_period_finds_its_item():
    meeting = council(
        ("comment", OPPONENT, "Next.", PASSER_BY), ("business", POOL, CARRIED), ("business", KENNEL, CARRIED)
    )
    assert [remark.item for remark in recap_meeting(meeting).remarks] == [3, None]


def test_a_question_takes_no_side():
    question = public(
        "I just have a question about the kennel. What hours would it be open? That is all, thanks."
    )
    (remark,) = recap_meeting(council(("business", KENNEL, question, CARRIED))).remarks
    assert (remark.stance, remark.stance_evidence) == ("unclear", None)


@pytest.mark.parametrize(
    ("speakers", "expected"),
    [
        ([("Ada Fenn", "for"), ("ada fenn", "for"), ("Bo Reed", "against")], Tally(1, 1)),
        ([("Ada Fenn", "for"), ("Ada Fenn", "unclear")], Tally(1)),
        ([("Ada Fenn", "for"), ("Ada Fenn", "against")], Tally(mixed=1)),
        ([("Ada", "for"), ("Ada", "for"), (None, "none"), (None, "unclear")], Tally(2, unclear=2)),
    ],
)
def test_a_tally_counts_a_person_once(speakers, expected):
    meeting = council(("business", KENNEL, *(public("Words.", name) for name, _ in speakers)))
    remarks = [
        replace(each, item=1, stance=side) for each, (_, side) in zip(meeting.remarks, speakers, strict=True)
    ]
    meeting = replace(meeting, remarks=tuple(remarks))
    assert tally(meeting) == [Tally(), expected, Tally()]
    assert tally(meeting, ["one person"] * len(speakers))[1].people == 1


def test_the_evidence_is_the_sentence_that_takes_the_side_and_not_the_one_that_argues_it():
    speech = public(
        "I'm against the kennel as it is written. I think the owner should pay a fair share of the new road "
        "before the rest of us do."
    )
    meeting = council(("business", KENNEL, speech))
    remark = with_side(Talk(meeting), meeting.remarks[0], "against")
    assert remark.stance_evidence == "I'm against the kennel as it is written."


def test_to_back_one_part_of_a_budget_is_no_side_on_it():
    budget = (
        "Item 5 is a public hearing on the budget. The budget is nine million dollars. "
        "Staff say that the budget is balanced, and that last year's budget was too."
    )
    part = public("I am in strong support of this plan for the library. I urge you to approve it. Thank you.")
    whole = public("I am in strong support of this budget. I urge you to approve it. Thank you.")
    remarks = recap_meeting(council(("business", budget, part, "Next.", whole, CARRIED))).remarks
    assert [remark.stance for remark in remarks] == ["unclear", "for"]
