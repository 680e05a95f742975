"""Items and sides in the library. Each test settles what it needs, so none rests on what a model finds."""

import pytest

from tests.library.factories import remark_at, span_of, stored, write_transcript
from tests.library.hearing import HEARING, item_at, settled_hearing
from tests.library.other_models import another_model
from townvoice.agenda import Tally
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, upkeep
from townvoice.library import item_corrections as items
from townvoice.library.entries import Entry
from townvoice.library.models import Item
from townvoice.library.published import View, find_item


def claims(meeting):
    fields = ("id", "number", "title", "type", "outcome", "yes", "no", "evidence", "checked")
    return list(meeting.items.filter(checked__icontains="outcome").values_list(*fields))


def everything(meeting):
    rows = [{**row, "id": None} for row in meeting.items.values()]
    return rows, list(meeting.remarks.values_list("item__position", "stance", "stance_evidence", "checked"))


def test_an_editors_items_and_sides_are_published(library):
    meeting = settled_hearing()
    rezoning, permit = item_at(meeting, "item 4"), item_at(meeting, "item 5")
    assert (str(permit), permit.result, permit.yes, permit.no) == ("5. Car wash permit", "Denied", 2, 3)
    assert (permit.evidence, permit.decision_verified) == ("The motion fails two to three.", True)
    assert (rezoning.tally, rezoning.tally_verified) == (Tally(in_favour=1, against=1), True)
    view = View(meeting)
    turn, start, _ = view.evidence_span(permit)
    assert view.turns[turn].original[start:].startswith("The motion fails")
    assert view.turns[turn].start < permit.decided < view.turns[turn].end
    assert [remark.stance for remark in view.chapters[rezoning.position].remarks] == ["against", "for"]


@pytest.mark.parametrize(
    "fix",
    [
        lambda meeting, item: items.correct_item(item, title="Homes", number="", type="report"),
        lambda meeting, item: items.correct_item(item, outcome="postponed", count=(5, None)),
        lambda meeting, item: items.verify_item(item),
        lambda meeting, item: items.begin_item(meeting, *span_of(meeting, "Is there a motion")[:2]),
        lambda meeting, item: items.join_item(item),
        lambda meeting, item: items.set_item(remark_at(meeting, "third ward"), None),
        lambda meeting, item: items.set_item(remark_at(meeting, "third ward"), item, "mixed"),
    ],
)
def test_undoing_a_fix_equals_never_having_made_it(library, fix):
    meeting = stored(HEARING)
    before = everything(meeting)
    entry = fix(meeting, item_at(meeting, "industry to housing"))
    after = everything(meeting)
    corrections.undo(entry)
    assert everything(meeting) == before != after
    corrections.redo(entry)
    assert everything(meeting) == after


def test_fixes_and_ids_outlive_a_new_model_and_a_new_transcript(library, tmp_path):
    meeting = settled_hearing()
    before = claims(meeting)
    assert len(before) == 2
    better = [(who, text.replace("Good evening.", "Well, good evening to you all.")) for who, text in HEARING]
    assert upkeep.replace_transcript(meeting, Entry(write_transcript(tmp_path / "better.csv", better))) == []
    assert claims(meeting) == before
    with another_model(1):
        assert [error for _, error in upkeep.reanalyze([meeting])] == [None]
    assert claims(meeting) == before


def test_a_title_stays_with_the_opening_and_a_decision_with_its_words(library):
    meeting = settled_hearing()
    items.begin_item(meeting, *span_of(meeting, "Is there a motion")[:2])
    first, second = item_at(meeting, "item 4"), item_at(meeting, "Is there a motion")
    assert (first.title, first.outcome, first.in_favour) == ("Factory rezoning", "none", 1)
    assert (second.title_verified, second.outcome, second.decision_verified) == (False, "approved", True)
    items.join_item(second)
    items.move_start(item_at(meeting, "item 4"), *span_of(meeting, "May we have the staff")[:2])
    moved = item_at(meeting, "May we have the staff")
    assert (moved.title, moved.outcome, moved.first_offset > 0) == ("Factory rezoning", "approved", True)
    assert item_at(meeting, "item 4").title != "Factory rezoning"
    assert find_item(second.id) == moved


def test_joining_an_item_with_no_decision_does_not_erase_the_others(library):
    meeting = settled_hearing()
    items.correct_item(item_at(meeting, "item 5"), outcome="none")
    assert (item_at(meeting, "item 5").yes, item_at(meeting, "item 5").evidence) == (None, None)
    items.join_item(item_at(meeting, "item 5"))
    joined = item_at(meeting, "item 5")
    assert (joined.title, joined.outcome, joined.yes) == ("Factory rezoning", "approved", 4)


def test_a_side_does_not_follow_its_remark_to_another_item(library):
    meeting = settled_hearing()
    items.set_item(remark_at(meeting, "third ward"), item_at(meeting, "item 5"))
    moved = remark_at(meeting, "third ward")
    assert (moved.item, moved.stance_verified) == (item_at(meeting, "item 5"), False)
    assert item_at(meeting, "item 4").tally == Tally(against=1)


def test_a_tally_counts_a_person_once_and_no_one_who_is_withheld(library):
    meeting = settled_hearing()
    entry = corrections.set_name(remark_at(meeting, "third ward"), "Odile Farthing")
    corrections.set_name(remark_at(meeting, "Quillon"), "Odile Farthing")
    assert item_at(meeting, "item 4").tally == Tally(mixed=1)
    corrections.undo(entry)
    corrections.withhold(remark_at(meeting, "Quillon"))
    assert item_at(meeting, "item 4").tally == Tally(in_favour=1)


def test_hidden_words_reach_no_title_and_no_evidence(library):
    meeting = settled_hearing()
    rezoning = item_at(meeting, "item 4")
    items.correct_item(rezoning, title="PELLINGHAM's plan, opposed by Odile Farthing of 4127 Quillon Street")
    items.correct_item(item_at(meeting, "item 5"), evidence="car wash on Gannet Road")
    items.verify_item(item_at(meeting, "item 5"))
    assert "Farthing" not in item_at(meeting, "item 4").nameless_title
    corrections.redact(meeting, span_of(meeting, "Pellingham marmalade"), span_of(meeting, "Gannet"))
    corrections.withhold(remark_at(meeting, "Quillon"))
    public = str(list(meeting.items.values_list("title", "evidence", "nameless_title", "nameless_evidence")))
    assert [word for word in ("pellingham", "gannet", "farthing", "4127") if word in public.lower()] == []
    assert item_at(meeting, "item 5").evidence == "car wash on [withheld] Road."


def test_a_held_meeting_has_no_items(library, tmp_path):
    meeting = settled_hearing()
    corrections.withhold(remark_at(meeting, "Quillon"))
    without = [line for line in HEARING if "Quillon" not in line[1]]
    upkeep.replace_transcript(meeting, Entry(write_transcript(tmp_path / "short.csv", without)))
    assert (meeting.held, Item.objects.count(), View(meeting).chapters) == (True, 0, [])


def test_an_item_that_has_changed_is_not_verified_unseen(library):
    meeting = settled_hearing()
    seen = item_at(meeting, "item 5")
    items.correct_item(item_at(meeting, "item 5"), count=(1, 4))
    with pytest.raises(TownVoiceError, match="has changed"):
        items.verify_item(seen)
    items.correct_item(seen, title="Car wash")  # another field, so the other editor's count stays
    assert (item_at(meeting, "item 5").title, item_at(meeting, "item 5").no) == ("Car wash", 4)


def test_what_an_item_cannot_hold_is_refused(library):
    meeting = stored(HEARING)
    item, first = item_at(meeting, "industry to housing"), meeting.items.first()
    refused = {
        "Choose from approved": lambda: items.correct_item(item, outcome="carried"),
        "no decision has no vote": lambda: items.correct_item(item, outcome="none", count=(4, 1)),
        "number of yes votes": lambda: items.correct_item(item, count=(-1, 2)),
        "does not have the words": lambda: items.correct_item(
            item, outcome="denied", evidence="hereby vetoed"
        ),
        "at most 500": lambda: items.correct_item(item, title="x" * 501),
        'no "colour"': lambda: items.correct_item(item, colour="red"),
        "first item begins": lambda: items.join_item(first),
        "already begins": lambda: items.begin_item(meeting, 0),
        "no words at that place": lambda: items.begin_item(meeting, 0, 9999),
        "taken on an item": lambda: items.set_item(remark_at(meeting, "third ward"), None, "for"),
    }
    for message, attempt in refused.items():
        with pytest.raises(TownVoiceError, match=message):
            attempt()
    assert not meeting.corrections.exists()
