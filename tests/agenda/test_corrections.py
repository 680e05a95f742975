from dataclasses import replace

import pytest

from tests.agenda.factories import CARRIED, KENNEL, POOL, contested, council
from townvoice.agenda import (
    Agenda,
    AgendaEntry,
    ItemPin,
    RecapModel,
    RemarkPin,
    fit,
    load_model,
    recap_meeting,
)
from townvoice.agenda.talk import Talk
from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting

MEETING = contested()
IN_POOL, IN_KENNEL = (item.words[10] for item in MEETING.items[2:4])
PASSER_BY, SUPPORTER, _ = (Talk(MEETING).span_of(remark)[3] for remark in MEETING.remarks)


def test_pins_outrank_the_agenda_and_the_model_and_the_later_one_wins():
    agenda = Agenda((AgendaEntry("Contract for a new roof on the Heron Park swimming pool", "4"),))
    settled = [
        ("title", "Roof"),
        ("title", "Pool roof"),
        ("number", "4A"),
        ("outcome", "postponed"),
        ("count", (3, 2)),
    ]
    item = recap_meeting(MEETING, agenda=agenda, pins=[ItemPin(IN_POOL, *each) for each in settled]).items[2]
    assert (item.title, item.number, item.outcome, item.yes, item.no) == (
        "Pool roof",
        "4A",
        "postponed",
        3,
        2,
    )
    assert item.checked == {"title", "number", "outcome", "count"}


def test_no_decision_leaves_no_count_or_evidence():
    item = recap_meeting(MEETING, pins=[ItemPin(IN_KENNEL, "outcome", "none")]).items[3]
    assert (item.decided, item.yes, item.no, item.evidence) == (None, None, None, None)


def test_cutting_an_item_gives_each_half_its_own_decision_and_joining_undoes_it():
    meeting = council(("business", POOL, CARRIED, KENNEL, CARRIED))
    whole = meeting.items[1].words
    cut = ItemPin(Talk(meeting).turn_starts[3], "end", whole.stop)
    halves = recap_meeting(meeting, pins=[cut])
    assert [(item.number, item.outcome) for item in halves.items[1:3]] == [
        ("4", "approved"),
        ("5", "approved"),
    ]
    assert "start" in halves.items[2].checked
    assert len(recap_meeting(halves, pins=[cut, replace(cut, word=whole.start)]).items) == 3


def test_a_start_near_the_models_moves_it():
    word = MEETING.items[3].words.start + 3
    items = recap_meeting(MEETING, pins=[ItemPin(word, "end", MEETING.items[3].words.stop)]).items
    assert len(items) == len(MEETING.items) and items[3].words.start == items[2].words.stop == word


def test_a_remarks_item_and_side_can_be_settled():
    pins = [
        RemarkPin(PASSER_BY, "item", IN_POOL),
        RemarkPin(PASSER_BY, "stance", "mixed"),
        RemarkPin(SUPPORTER, "item", None),
    ]
    first, second, _ = recap_meeting(MEETING, pins=pins).remarks
    assert (first.item, first.stance, first.checked) == (2, "mixed", {"item", "stance"})
    assert (second.item, second.stance, second.stance_evidence) == (None, "none", None)


def test_recapping_twice_changes_nothing():
    once = recap_meeting(MEETING)
    assert recap_meeting(once) == once


def test_a_meeting_with_no_words_has_no_items():
    assert recap_meeting(Meeting("empty")).items == ()


def test_training_learns_a_towns_habit_from_corrections(tmp_path):
    filed = ("business", POOL, "I move to receive and file it. Seconded by Mr. Ames.")
    meeting = council(*[filed, ("business", KENNEL, CARRIED)] * 12)
    outcomes = zip(meeting.items[1:-1], ["none", "approved"] * 12, strict=True)
    pins = [ItemPin(item.words[5], "outcome", outcome) for item, outcome in outcomes]
    assert recap_meeting(meeting).items[1].outcome == "approved"
    fit([recap_meeting(meeting, pins=pins)], start=load_model()).save(tmp_path)
    model = load_model(tmp_path)
    assert [item.outcome for item in recap_meeting(meeting, model=model).items[1:3]] == ["none", "approved"]
    assert recap_meeting(MEETING, model=model).items[3].outcome == "denied"


def test_unchecked_meetings_teach_nothing():
    assert fit([recap_meeting(MEETING)], start=load_model()).version == load_model().version


def test_a_folder_without_a_recap_model_gives_the_bundled_one_and_a_damaged_one_is_refused(tmp_path):
    assert load_model(tmp_path) is load_model()
    (tmp_path / "recap.npz").write_bytes(b"PK\x03\x04 cut off")
    with pytest.raises(TownVoiceError, match="damaged"):
        load_model(tmp_path)


def test_a_model_from_before_a_question_was_asked_leaves_it_to_the_bundled_one(tmp_path):
    older = {question: judge for question, judge in load_model().judges.items() if " " not in question}
    RecapModel(older).save(tmp_path)
    assert recap_meeting(MEETING, model=load_model(tmp_path)) == recap_meeting(MEETING)
