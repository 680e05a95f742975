import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.remarks.factories import BUSINESS, SPEECHES, captions, meeting, period
from townvoice import TownVoiceError, extract
from townvoice.meeting import CUT, Meeting, Segment
from townvoice.remarks import explain, find_remarks, load_model, make_turns, public_periods
from townvoice.remarks.finding import infer

NAMES = list(SPEECHES)


def bare(text):
    return re.sub(r"[.,?]", "", text).lower()


@pytest.mark.parametrize("kind", ["comment", "hearing"])
def test_the_period_gives_each_remark_its_kind(kind):
    remarks = extract(meeting(period(kind)))
    assert [(each.kind, each.name, each.speaker) for each in remarks] == [
        (kind, name, name) for name in NAMES
    ]


@pytest.mark.parametrize("kind", ["comment", "hearing"])
@pytest.mark.parametrize(("style", "timed"), [(str, True), (str.upper, True), (bare, True), (str, False)])
def test_remarks_are_recovered_from_captions_with_no_speakers(kind, style, timed):
    remarks = extract(captions(meeting(period(kind)), style, timed))
    assert [each.kind for each in remarks] == [kind] * 3
    for remark, topic in zip(remarks, ["crosswalk", "apartments", "basement"], strict=True):
        assert topic in remark.text.lower()
        assert "next speaker" not in remark.text.lower()
        assert (remark.start is not None) == timed


@pytest.mark.parametrize("kinds", [("comment", "hearing"), ("hearing", "comment")])
def test_one_period_may_follow_another_in_the_chairs_same_breath(kinds):
    others = {f"{name}son": speech for name, speech in SPEECHES.items()}
    remarks = extract(meeting(period(kinds[0]) + period(kinds[1], speeches=others)))
    assert [remark.kind for remark in remarks] == [kinds[0]] * 3 + [kinds[1]] * 3


def test_one_label_for_the_whole_room_is_not_believed():
    source = meeting(period(speeches={name: " ".join([speech] * 12) for name, speech in SPEECHES.items()}))
    found = find_remarks(replace(source, segments=tuple(replace(s, speaker="Room") for s in source.segments)))
    assert {turn.speaker for turn in found.turns} == {None}
    assert found.remarks


@pytest.mark.parametrize("middle", [[], [("Mayor", "Is there any public comment? Seeing none, we move on.")]])
def test_a_meeting_where_nobody_speaks_has_no_remarks(middle):
    assert extract(meeting(middle)) == []


def test_an_interruption_is_bridged_and_shown():
    lines = period()
    lines[2:2] = [
        ("Mayor", "Thirty seconds."),
        (NAMES[0], "Please, just paint the crosswalk for our children."),
    ]
    first, *others = extract(meeting(lines))
    assert first.text.endswith(f"time. {CUT} Please, just paint the crosswalk for our children.")
    assert len(first.turns) == 2
    assert len(others) == 2


def test_short_segments_of_one_speaker_make_one_turn():
    segments = [Segment("We begin", 0, 1, "A"), Segment("now.", 1, 2, "A"), Segment("Yes.", 3, 4, "B")]
    segments += [Segment("After a long silence.", 30, 32, "B")]
    turns = make_turns(Meeting("m", tuple(segments))).turns
    assert [(turn.text, turn.start, turn.end) for turn in turns] == [
        ("We begin now.", 0, 2),
        ("Yes.", 3, 4),
        ("After a long silence.", 30, 32),
    ]
    assert turns[0].time_at(9) == 1


@given(
    st.lists(
        st.tuples(st.text(" .aé1'♪thank you", max_size=40), st.sampled_from([None, "A", "B"]), st.booleans())
    )
)
def test_turns_keep_every_word_once_and_in_order(rows):
    segments = [
        Segment(" ".join(text.split()), at, at + 1, who, mark) for at, (text, who, mark) in enumerate(rows)
    ]
    turns = find_remarks(Meeting("m", tuple(segments))).turns
    words = [re.findall(r"\w+", " ".join(each.text for each in parts)) for parts in (segments, turns)]
    assert words[0] == words[1]
    assert all(turn.start <= turn.end for turn in turns)
    assert [turn.start for turn in turns] == sorted(turn.start for turn in turns)


def test_another_language_is_refused_rather_than_found_empty():
    with pytest.raises(TownVoiceError, match=r"fiction: .* Spanish"):
        extract(replace(meeting(), language="es"))


def test_the_two_class_setting_knows_no_hearing_remarks():
    both = make_turns(meeting(period("comment") + BUSINESS[:4] + period("hearing")))
    _, state = infer(both, load_model(), hearings=False)
    assert state["RemarkType"].shape[1] == 2
    assert state["RemarkType"].argmax(axis=1).sum() == 3
    assert 2 in state["Section"].argmax(axis=1)


def test_reasons_name_the_period_and_the_introduction():
    found = find_remarks(meeting(period("hearing")))
    reasons = " ".join(explain(found)[found.remarks[0].turns[0]])
    assert "public hearing that opens at 0:00:" in reasons
    assert "introduces themselves" in reasons


def test_public_periods_cover_the_remarks_and_not_the_whole_meeting():
    source = meeting()
    ((start, end),) = public_periods(source)
    remarks = extract(source)
    assert 0 < start < remarks[0].start
    assert remarks[-1].end < end < source.segments[-1].end
