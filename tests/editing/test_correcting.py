import pytest

from tests.accounts.people import as_person, text
from tests.editing.desk import fix, page, published
from tests.library.factories import JAPANESE, ODILE, TOBIAS, TREASURER, remark_at, stored
from townvoice.editing.views import correcting
from townvoice.library import corrections
from townvoice.library.labelling import checked_meetings
from townvoice.library.models import Correction, Remark


def kinds(meeting):
    return list(meeting.remarks.values_list("kind", flat=True))


def test_the_least_confident_remark_comes_first(meeting):
    Remark.objects.filter(pk=remark_at(meeting, "marmalade").pk).update(confidence=0.01)
    queue = text(as_person("ed", "editor").get("/edit/"))
    assert queue.index("Tobias") < queue.index("Odile")
    assert f"Turn {TOBIAS + 1} " in page(meeting)
    assert f"Turn {ODILE + 1} " in fix(meeting, "verify", TOBIAS)
    queue = text(as_person("ed").get(f"/edit/?town={meeting.town.slug}"))
    assert "Tobias" not in queue and "1 remark is not yet verified" in queue


def test_the_page_gives_the_reasons_for_the_decision_that_was_made(meeting):
    reasons = corrections.explain(meeting)
    assert reasons[ODILE] != reasons[TREASURER]
    assert not [reason for reason in reasons[ODILE] if "official" in reason and "Against" not in reason]
    shown = page(meeting, f"?turn={ODILE}").replace("&#x27;", "'").replace("&quot;", '"')
    assert reasons[ODILE] and all(reason in shown for reason in reasons[ODILE])


def test_a_long_meetings_reasons_follow_its_page(meeting, monkeypatch):
    monkeypatch.setattr(correcting, "EXPLAINED_AT_ONCE", 0)
    assert "Show the reasons" in page(meeting, f"?turn={ODILE}")
    reasons = as_person("ed").get(f"/edit/meetings/{meeting.key}/?turn={ODILE}", headers={"X-Fragment": "1"})
    assert "<li>" in text(reasons) and text(reasons) in page(meeting, f"?turn={ODILE}&why")


def test_marking_a_period_as_a_hearing_changes_all_its_remarks_and_can_be_undone(meeting):
    [period] = meeting.periods
    first, last = period["first_turn"] + 1, period["last_turn"] + 1
    assert f'name="first" value="{first}"' in page(meeting) and f'name="last" value="{last}"' in page(meeting)
    assert "turns changed" in fix(meeting, "section:hearing", first=first, last=last)
    assert kinds(meeting) == ["hearing", "hearing"]
    url = f"/edit/fixes/{Correction.objects.get(author='ed').pk}/undo/"
    assert "is undone" in text(as_person("ed").post(url, follow=True))
    assert kinds(meeting) == ["comment", "comment"]
    as_person("ed").post(url, {"redo": ""})
    assert kinds(meeting) == ["hearing", "hearing"]


@pytest.mark.parametrize(
    ("name", "turn", "names"),
    [
        ("role:other", ODILE, ["Tobias Wren"]),
        ("kind:other", TOBIAS, ["Odile Farthing"]),
        ("dismiss", ODILE, ["Tobias Wren"]),
        ("withhold", ODILE, ["Tobias Wren"]),
        ("name:Odile Farthingale", ODILE, ["Odile Farthingale", "Tobias Wren"]),
        ("name", ODILE, [None, "Tobias Wren"]),
    ],
)
def test_a_fix_changes_the_published_remarks(meeting, name, turn, names):
    fix(meeting, name, turn)
    assert list(meeting.remarks.values_list("name", flat=True)) == names


def test_words_and_topic_are_fixed(meeting):
    fix(meeting, "words", value=meeting.turns.get(position=ODILE).original.replace("Drivers", "<i>Lorries"))
    fix(meeting, "topic", value="housing")
    assert "&lt;i&gt;Lorries race" in published(meeting)
    assert remark_at(meeting, "Lorries").topic == "Housing"


@pytest.mark.parametrize(
    ("fields", "opening"),
    [
        ({"value": "my NEIGHBOUR"}, "My neighbour"),
        ({"value": "morning and my son"}, "morning, and"),
        ({"value": "my", "near": 170}, "my son"),
    ],
)
def test_a_turn_is_split_at_typed_words_and_joined_again(meeting, fields, opening):
    before = list(meeting.turns.values_list("original", flat=True))
    fix(meeting, "split", **fields)
    assert meeting.turns.get(position=ODILE + 1).original.startswith(opening)
    fix(meeting, "join")
    assert list(meeting.turns.values_list("original", flat=True)) == before


def test_a_redaction_says_where_else_the_words_are(meeting):
    assert "also said in 1 other place" in fix(meeting, "redact", value="odile farthing")
    assert "Farthing" in published(meeting)
    fix(meeting, "redact", value="Odile Farthing", everywhere="on")
    assert "Farthing" not in published(meeting)
    assert "<mark>Odile Farthing</mark>" in page(meeting, f"?turn={ODILE}")


def test_a_withheld_remark_can_be_published_again(meeting):
    shown = fix(meeting, "withhold", TOBIAS)
    assert "Publish it again" in shown and "marmalade" in shown
    assert "marmalade" not in published(meeting)


@pytest.mark.parametrize(
    ("name", "fields", "message"),
    [
        ("split", {"value": "my"}, "those words 3 times"),
        ("split", {"value": "Good evening"}, "words on both sides"),
        ("redact", {"value": "marmalade"}, "does not have the words"),
        ("redact", {"value": "..."}, "Select some words"),
        ("name", {"turn": TREASURER}, "not a public remark"),
        ("join", {"turn": 8}, "no such turn"),
        ("section:hearing", {"first": 0, "last": 99}, "run from 1 to 9"),
        ("kind:speech", {}, "is not a kind"),
        ("topic", {"value": "Llamas"}, "not one of this library"),
        ("shred", {}, "no such fix"),
        ("join", {"revision": "x"}, "could not be read"),
        ("withhold", {"revision": 0}, "has changed since you opened"),
        ("words", {"revision": 0, "value": "My long correction."}, "Not saved: My long correction."),
    ],
)
def test_a_refused_fix_says_why_and_changes_nothing(meeting, name, fields, message):
    assert message in fix(meeting, name, **fields)
    assert not Correction.objects.exists()


@pytest.mark.parametrize(
    ("query", "number"),
    [
        ("?turn=0", 1),
        ("?number=3", 3),
        ("?number=0", 1),
        ("?turn=999", 9),
        ("?s=99999", 9),
        ("?s=0&turn=²", 1),
    ],
)
def test_any_position_lands_on_a_turn(meeting, query, number):
    assert f"Turn {number} " in page(meeting, query)


@pytest.mark.parametrize(
    "details", [{"kind": "document"}, {"lines": JAPANESE, "language": "ja", "clock": False}]
)
def test_words_are_corrected_where_no_remarks_are_looked_for(library, details):
    if "language" in details:
        pytest.importorskip("ja_ginza")
    meeting = stored(**details)
    assert "A hearing remark" not in page(meeting)
    assert "redacted in 1 place" in fix(meeting, "redact", 0, value=meeting.turns.first().original[:4])


def test_a_checked_meeting_feeds_training(meeting):
    editor, url = as_person("ed", "editor"), f"/edit/meetings/{meeting.key}/check/"
    editor.post(url, {"checked": "yes"})
    assert len(list(checked_meetings())) == 1 and "Unmark" in page(meeting)
    editor.post(url, {"checked": "no"})
    assert list(checked_meetings()) == []


def test_details_are_changed(meeting):
    sent = {"town": "Mythbury", "body": "Village Board", "date": "May 5, 2026"}
    editor, url = as_person("ed", "editor"), f"/edit/meetings/{meeting.key}/details/"
    assert "not a web address" in text(editor.post(url, sent | {"play_url": "javascript:alert(1)"}))
    editor.post(url, sent)
    meeting.refresh_from_db()
    assert str(meeting) == "Mythbury, Village Board, 2026-05-05"
