from dataclasses import replace

import numpy as np
import pytest

from tests.remarks.factories import BUSINESS, SPEECHES, captions, meeting, period
from townvoice import extract
from townvoice.meeting import CUT, Segment
from townvoice.remarks import find_remarks
from townvoice.remarks.decoding import likely_stretches, plain_weights

INES, TOM, RUTH = (f"Good evening. My name is {name}. {speech}" for name, speech in SPEECHES.items())
OPENING, CLOSING = period()[0], period()[-1]
SECOND_CALL = ("Mayor", "Thank you. Our next speaker is Tom Okafor.")
APPLICANT = (
    "Good evening. My name is Dana Whitlock, and I am the engineer for the applicant. We are proposing "
    "twelve homes on four acres, and our site plan meets every setback. We agree with staff's conditions "
    "and would be happy to answer any questions."
)


def texts(middle):
    return [remark.text for remark in extract(meeting(middle))]


@pytest.mark.parametrize(
    "middle",
    [
        [("Mayor", "Public comment."), ("A", INES), ("Clerk", "Tom Okafor."), ("B", TOM),
         ("Clerk", "That's all.")],
        [OPENING, ("A", INES), ("Mayor", "The last speaker is Tom Okafor."), ("B", TOM), CLOSING],
        [OPENING, ("A", INES), ("B", TOM), CLOSING],
        [OPENING, ("A", f"{INES} {SECOND_CALL[1]} {TOM}"), CLOSING],
    ],
    ids=["brief chair", "last speaker", "no chair between", "one label for all"],
)  # fmt: skip
def test_each_speaker_is_heard_whole_and_alone(middle):
    assert texts(middle) == [INES, TOM]


@pytest.mark.parametrize("labels", [("Ash", "Clerk"), ("B", None), ("B", "B", "B", "C")])
def test_wrong_or_missing_labels_inside_a_remark_cost_it_no_word(labels):
    sentences = [f"{each}." for each in TOM.removesuffix(".").split(". ")]
    mislabelled = [(labels[at % len(labels)], each) for at, each in enumerate(sentences)]
    first, second = extract(meeting([OPENING, ("A", INES), SECOND_CALL, *mislabelled, CLOSING]))
    assert (first.text, second.text) == (INES, TOM)
    assert second.speaker not in ("Ash", "Clerk")


def test_an_interruption_in_mid_speech_is_bridged_and_shown():
    before, _, after = INES.partition(" My neighbors")
    lines = [("A", before), ("Mayor", "Thirty seconds."), ("A", f"My neighbors{after}")]
    assert (
        texts([OPENING, *lines, SECOND_CALL, ("B", TOM), CLOSING])[0] == f"{before} {CUT} My neighbors{after}"
    )


@pytest.mark.parametrize("form", [lambda source: source, captions])
def test_an_applicant_is_not_the_public(form):
    staff = ("Mayor", "Item five is a rezoning on Mill Road. Would the applicant like to come forward?")
    remarks = extract(form(meeting([staff, ("Whitlock", APPLICANT), *period("hearing")])))
    assert [remark.kind for remark in remarks] == ["hearing"] * 3
    assert not any("applicant" in remark.text for remark in remarks)


def test_items_cover_the_meeting_and_part_the_comments_from_the_business():
    found = find_remarks(meeting())
    words = " ".join(turn.text for turn in found.turns).split()
    assert [at for item in found.items for at in item.words] == list(range(len(words)))
    assert [item.type for item in found.items][:3] == ["procedure", "comment", "business"]
    assert " ".join(words[found.items[2].words.start :]).startswith(BUSINESS[0][1])
    assert all(found.items[1].start < remark.start < found.items[1].end for remark in found.remarks)


def test_turns_keep_what_is_not_a_word_so_that_positions_agree():
    source = meeting()
    source = replace(source, segments=(Segment("♪ ♪", 0, 0), *source.segments, Segment("—", 900, 901)))
    in_turns, in_segments = (
        " ".join(each.text for each in parts) for parts in (find_remarks(source).turns, source.segments)
    )
    assert in_turns == in_segments


@pytest.mark.parametrize(
    ("starts", "expected"),
    [({2: 0}, [(2, 12, 0.5)]), ({2: 8}, [(2, 12, 1)]), ({2: 8, 3: 8}, [(2, 12, 1)]), ({2: -4}, [])],
    ids=["doubtful", "sure", "sure but for its edge", "unlikely"],
)
def test_a_stretchs_chance_is_that_of_any_remark_which_would_match_it(starts, expected):
    constant, _, begins, follows, ends = potentials = np.zeros((5, 20))
    constant[:], begins[:], follows[:], ends[:] = 1, -19, -19, -19
    begins[list(starts)], ends[12] = list(starts.values()), 0
    potentials[1, 12:] = -5
    found = likely_stretches(potentials.T, plain_weights(), np.arange(21) * 10)
    assert [(min(each.first, 2), each.end, round(each.chance, 1)) for each in found] == expected
