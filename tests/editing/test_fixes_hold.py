"""Steps at the Desk after which a fix once failed to hold."""

import re

import pytest

from tests.accounts.people import as_person, stranger, text
from tests.editing.desk import fix, page, press_undo, published
from tests.library.factories import LINES, ODILE, TOBIAS, TREASURER, remark_at, stored, with_line
from tests.library.other_models import another_model
from townvoice.library import corrections, labelling, upkeep
from townvoice.library.export import export
from townvoice.library.models import Remark
from townvoice.library.search import search

LABELLED = tuple(("MS. FARTHING" if at == ODILE else who, said) for at, (who, said) in enumerate(LINES))


def everything_public(meeting, folder):
    export(folder, names=True)
    paths = [f"/meetings/{meeting.key}/", "/api/remarks", "/search.atom", "/search/?q=crosswalk", "/"]
    pages = [
        stranger().get(path) for path in [*paths, *(f"/remarks/{one.id}/" for one in meeting.remarks.all())]
    ]
    assert all(each.status_code == 200 for each in pages)
    return " ".join([*map(text, pages), (folder / "remarks.csv").read_text(encoding="utf-8")]).lower()


def reword(meeting, turn, *changes):
    said = meeting.turns.get(position=turn).original
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in said
        said = said.replace(old, new)
    return fix(meeting, "words", turn, value=said)


def texts(meeting):
    return [turn.text for turn in meeting.turns.all()]


def labels(meeting):
    return list(meeting.turns.values_list("section", "role", "kind")), [
        one.turns for one in meeting.remarks.all()
    ]


@pytest.mark.parametrize("words", ["Odile Farthing", "farthing"])
def test_a_name_redacted_everywhere_is_in_no_title_label_or_export(library, tmp_path, words):
    meeting = stored(LABELLED)
    fix(meeting, "name", value="Odile Farthing")
    fix(meeting, "redact", value=words, everywhere="on")
    assert "farthing" not in everything_public(meeting, tmp_path / "first")
    fix(meeting, "kind:other")
    assert "farthing" not in everything_public(meeting, tmp_path / "second")


def test_a_name_that_is_only_a_speakers_label_can_be_redacted(library):
    meeting = stored(with_line("I second that motion.", "MR. QUILLFEATHER"))
    fix(meeting, "redact", len(LINES), value="Quillfeather", everywhere="on")
    assert "quillfeather" not in published(meeting).lower()


def test_a_withheld_speaker_is_not_named_by_the_chair(library, tmp_path):
    lines = [
        (who, said.replace("speaker is Odile Farthing", "speaker is Ms. Farthing")) for who, said in LABELLED
    ]
    meeting = stored(tuple(lines))
    assert "masked in 1 other turn" in fix(meeting, "withhold")
    assert "farthing" not in everything_public(meeting, tmp_path / "first")
    fix(meeting, "kind:other")
    assert "farthing" not in everything_public(meeting, tmp_path / "second")


def test_the_other_half_of_a_withheld_speech_is_shown(meeting):
    fix(meeting, "split", value="My neighbour")
    fix(meeting, "kind:comment", ODILE + 1)
    fix(meeting, "divide", ODILE + 1)
    offered = fix(meeting, "withhold").partition('id="other-parts"')[2].partition("</ul>")[0]
    assert "My neighbour Barnaby" in offered and "Tobias" not in offered
    assert "Still public" not in fix(meeting, "withhold", ODILE + 1)


def test_two_remarks_become_one_and_two_again(meeting):
    fix(meeting, "merge", TOBIAS)
    assert [one.turns for one in meeting.remarks.all()] == [[ODILE, TOBIAS]]
    fix(meeting, "divide", TOBIAS)
    assert [one.turns for one in meeting.remarks.all()] == [[ODILE], [TOBIAS]]


@pytest.mark.parametrize(
    "sentence",
    [
        "My friend Barnaby Thistlewood watched it happen.",
        "It was seen by my neighbour, Barnaby Thistlewood.",
        "It happened before the very eyes of my neighbour Barnabee Thistlewod.",
        "My neighbour Barney Whistle Good saw it happen.",
    ],
)
def test_a_redacted_name_stays_hidden_when_its_sentence_is_reworded(meeting, sentence):
    fix(meeting, "redact", value="Barnaby Thistlewood")
    reword(meeting, ODILE, "My neighbour Barnaby Thistlewood saw it happen.", sentence)
    assert not re.search("Barn|istle", texts(meeting)[ODILE])
    assert "traffic signal" in texts(meeting)[ODILE]


@pytest.mark.parametrize("seed", range(3))
def test_settled_remarks_keep_their_extent_and_id_under_a_later_model(library, seed):
    meeting = stored(with_line("I am Pia Lund. Please keep the library open on Sundays.", "SPEAKER_09"))
    fix(meeting, "kind:comment", len(LINES))
    fix(meeting, "verify")
    fix(meeting, "withhold", TOBIAS)
    fix(meeting, "name", len(LINES), value="Pia Lund")
    fields = ("id", "text", "name", "verified", "withheld", "first_word", "last_word")
    before = set(Remark.everything.values_list(*fields))
    with another_model(seed):
        assert [error for _, error in upkeep.reanalyze([meeting])] == [None]
    assert before <= set(Remark.everything.values_list(*fields))


@pytest.mark.parametrize("change", ["words", "name"])
def test_a_verification_lapses_when_the_words_or_the_name_change(meeting, change):
    fix(meeting, "verify")
    shown = (
        reword(meeting, ODILE, "put in", "take out") if change == "words" else fix(meeting, "name:Ada Wren")
    )
    assert "must now be verified again" in shown and not remark_at(meeting, "crosswalk").verified
    press_undo(meeting)
    assert remark_at(meeting, "crosswalk").verified


def test_undoing_a_fix_takes_its_words_from_between_later_ones(meeting):
    reword(meeting, TREASURER, "above the forecast", "far and away above the forecast")
    reword(meeting, TREASURER, "garage", "garages", "reserve", "reserves")
    corrections.undo(meeting.corrections.first())
    assert "parking garages is above the forecast, and the reserves fund" in texts(meeting)[TREASURER]


def test_undoing_added_words_that_were_redacted_gives_the_original(meeting):
    before = texts(meeting)
    reword(meeting, TREASURER, "Madam Chair.", "Madam Chair. Regards from Hester Pym.")
    fix(meeting, "redact", TREASURER, value="Regards from Hester Pym")
    corrections.undo(meeting.corrections.first())
    assert texts(meeting) == before


def test_undoing_a_respelling_does_not_show_a_redacted_name(meeting):
    reword(meeting, ODILE, "Thistlewood", "Thistlewoode")
    fix(meeting, "redact", value="Thistlewoode")
    corrections.undo(meeting.corrections.first())
    assert "Barnaby [withheld] saw" in texts(meeting)[ODILE]


def test_a_name_said_many_times_is_redacted_and_restored_in_one_step(library):
    meeting = stored(with_line("We thank Hester Pym for her service. " * 25))
    before = texts(meeting)
    assert "redacted in 25 places" in fix(meeting, "redact", len(LINES), value="Hester Pym", everywhere="on")
    assert "Pym" not in published(meeting)
    press_undo(meeting)
    assert texts(meeting) == before


def test_a_comma_changes_no_topic(meeting):
    before = [(one.topic, pytest.approx(one.topic_confidence, abs=0.02)) for one in meeting.remarks.all()]
    reword(meeting, ODILE, "morning, and", "morning and")
    assert [(one.topic, one.topic_confidence) for one in meeting.remarks.all()] == before


def test_agreement_does_not_move_under_a_later_model(meeting):
    for author, last in {"ann": 7, "bo": 6}.items():
        sections = ["comment" if 2 <= at < last else "other" for at in range(len(LINES))]
        roles = ["public" if at in (ODILE, last - 2) else "official" for at in range(len(LINES))]
        labelling.save_labels(meeting, author, sections, roles, finished=True)
    before = labelling.agreement()
    with another_model(1):
        list(upkeep.reanalyze([meeting]))
    assert meeting.turns.count() != len(LINES) and labelling.agreement() == before


def test_labels_are_saved_though_another_editor_split_a_turn(meeting):
    labeller, url = as_person("ada", "editor"), f"/edit/labels/{meeting.key}/"
    sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', text(labeller.get(url))))
    sent |= {f"mark-{at}": "" for at in range(len(LINES))} | {"mark-2": "comment", "mark-7": "other"}
    fix(meeting, "split", value="My neighbour")
    labeller.post(url, sent | {f"role-{ODILE}": "public", f"role-{TOBIAS}": "public"})
    saved = labelling.labels_of(meeting, "ada")
    assert saved["section"] == ["other"] * 2 + ["comment"] * 6 + ["other"] * 2
    assert [at for at, role in enumerate(saved["role"]) if role == "public"] == [ODILE, ODILE + 1, TOBIAS + 1]


def test_a_fix_and_its_undoing_leave_a_checked_meeting_as_it_was(meeting):
    labelling.set_checked(meeting)
    before = labels(meeting)
    with another_model(2):
        fix(meeting, "kind:comment")
        press_undo(meeting)
    remarks = [one.text for one in meeting.remarks.all()]
    assert [text[:13] for text in remarks] == ["Good evening,", "Hello, my nam"]
    assert set(labels(meeting)[0]) == set(before[0])


def test_two_editors_can_fix_different_turns_from_pages_opened_together(meeting):
    sent = dict(re.findall(r'name="(revision|turn|seen)" value="([^"]*)"', page(meeting, f"?turn={TOBIAS}")))
    fix(meeting, "split", value="My neighbour")
    fix(meeting, "name", **sent | {"value": "Toby Wren"})
    assert remark_at(meeting, "marmalade").name == "Toby Wren"
    assert "has changed since" in fix(meeting, "name", **sent | {"value": "Tobias Wrenn"})


def test_a_wrong_mask_is_lifted_and_a_redaction_is_not(meeting):
    [(start, _)] = meeting.turns.get(position=ODILE).masks
    assert "is lifted" in fix(meeting, f"unmask:{start}")
    assert "4127 Quillon Street" in published(meeting)
    fix(meeting, "redact", value="4127 Quillon Street")
    assert "undo that fix" in fix(meeting, f"unmask:{start}")
    assert "Quillon" not in published(meeting)


def test_words_can_be_hidden_though_the_librarys_model_is_damaged(meeting, library):
    fix(meeting, "verify")
    (library.folder / "model").mkdir()
    (library.folder / "model" / "model.json").write_text("{")
    assert "is withheld" in fix(meeting, "withhold", TOBIAS)
    assert "redacted in 1 place" in fix(meeting, "redact", value="Barnaby")
    assert not any(search(word).total for word in ("marmalade", "Barnaby", "Tobias", "Quillon"))
    assert [(one.name, one.verified) for one in meeting.remarks.all()] == [("Odile Farthing", True)]
    assert "model" in fix(meeting, "kind:other") and meeting.corrections.count() == 3
