import pytest

from tests.agenda.factories import CARRIED, KENNEL, PASSER_BY, POOL, council, public
from townvoice.agenda import recap_meeting
from townvoice.agenda.counts import count_of
from townvoice.agenda.motions import motions_in
from townvoice.agenda.procedure import readings
from townvoice.agenda.talk import Talk
from townvoice.agenda.votes import votes_in

VOTE = "Second. All in favor say aye. Aye. Any opposed?"
ROLL = "Please call the roll. Ames? Yes. Brook? No. Cole? Yes. Dunn? Yes. Mayor Eddy? No."


def item_with(*lines):
    return recap_meeting(council(("business", KENNEL, *lines))).items[1]


def talk_of(text):
    meeting = council(("business", text))
    return Talk(meeting), meeting.items[1].words


@pytest.mark.parametrize(
    ("said", "purposes"),
    [
        ("I move that we approve the permit.", ["approve"]),
        ("Motion to deny.", ["deny"]),
        ("I move to uphold the planning commission's decision.", ["deny"]),
        ("I move to uphold the appeal and reverse the decision.", ["approve"]),
        ("I move to adopt the resolution of the town denying the appeal.", ["deny"]),
        ("I move to close the public hearing.", ["hearing"]),
        ("I move to close the public hearing and postpone the vote.", ["postpone"]),
        ("I move to take it off the table.", ["formality"]),
        ("Motion to approve the minutes.", ["formality"]),
        ("A motion was made by Ames, seconded by Brook, to table the item.", ["postpone"]),
        ("We move on to the request to amend the code.", []),
    ],
)
def test_what_is_moved(said, purposes):
    talk, words = talk_of(said)
    assert [motion.purpose for motion in motions_in(talk.official(words))] == purposes


@pytest.mark.parametrize(
    ("said", "outcomes"),
    [
        (f"I move to deny. {VOTE} The motion fails.", ["none"]),
        (
            f"I move to approve. I move to amend it. {VOTE} Motion carries. Now the main one. {ROLL}",
            ["none", "approved"],
        ),
        (
            f"I move to approve. I move to table it. {VOTE} That fails. Back to the permit. {ROLL}",
            ["none", "approved"],
        ),
        ("I move to approve. Second. Call the roll. Ames? No. Brook? No. Cole? Yes.", ["denied"]),
    ],
)
def test_procedure_follows_the_pending_motion(said, outcomes):
    talk, words = talk_of(said)
    votes = votes_in(talk, words)
    read = readings(votes, [count_of(talk, vote, words) for vote in votes])
    assert [reading.outcome for reading, vote in zip(read, votes, strict=True) if vote.is_over] == outcomes


@pytest.mark.parametrize(
    ("said", "count"),
    [
        (f"{VOTE} The motion carries 5-2.", (5, 2)),
        (f"{VOTE} That passes with a vote of nine to zero.", (9, 0)),
        (f"{VOTE} The motion passes 70.", (7, 0)),
        (f"{VOTE} Six ayes, no nays. The motion carries.", (6, 0)),
        (f"{VOTE} That is one no vote and 14 yes votes. It passes.", (14, 1)),
        (f"{VOTE} The motion fails three to four.", (3, 4)),
        (f"{VOTE} There are 11 ayes. The motion carries.", (11, None)),
        (f"{VOTE} The motion passes with seven affirmative votes, Ames voting nay.", None),
        (f"{ROLL} The motion carries.", (3, 2)),
        ("All in favor say aye. Aye. Aye. Aye. Aye. Opposed? The ayes have it.", None),
    ],
)
def test_counts(said, count):
    talk, words = talk_of(said)
    found = count_of(talk, votes_in(talk, words)[-1], words)
    assert (found and (found.yes, found.no)) == count


@pytest.mark.parametrize(
    ("said", "outcome"),
    [
        (CARRIED, "approved"),
        (f"I move to deny the permit. {VOTE} The motion carries.", "denied"),
        (f"I move to approve the permit. {VOTE} No. No. The motion fails.", "denied"),
        (f"I move to table this until our next meeting. {VOTE} The motion carries.", "postponed"),
        (f"I move to close the public hearing. {VOTE} The motion carries. We will vote in May.", "none"),
        ("Are there any questions for staff? Seeing none, thank you for the information.", "none"),
    ],
)
def test_outcomes(said, outcome):
    assert item_with(said).outcome == outcome


def test_the_decision_is_the_vote_on_the_permit_and_not_the_one_that_closes_the_hearing():
    item = item_with(
        f"I move to close the public hearing. {VOTE} The motion carries 5-0.",
        "A kennel does not belong so close to these homes, and the noise study did not persuade me.",
        f"I move to deny the permit. {VOTE} The motion carries 3-2.",
    )
    assert (item.outcome, item.yes, item.no) == ("denied", 3, 2)
    assert item.evidence == f"I move to deny the permit. {VOTE} The motion carries 3-2."
    assert item.end - 3 < item.decided < item.end


def test_a_vote_that_a_speaker_describes_decides_nothing():
    speech = public(
        "Last year you all said: all in favor, aye, opposed, none, the motion carries 5-0. I disagree."
    )
    assert recap_meeting(council(("business", POOL, speech, "Thank you, sir."))).items[1].outcome == "none"


def test_a_comment_period_is_never_approved():
    period = ("comment", "We open the public comment period.", PASSER_BY, "Thank you.", CARRIED)
    item = recap_meeting(council(period)).items[1]
    assert (item.type, item.outcome) == ("comment", "none")
