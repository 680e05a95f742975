import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.accounts.people import as_person, text
from tests.library.factories import ODILE, TOBIAS
from townvoice.editing.sheets import boundaries, sections
from townvoice.editing.views import labelling as views
from townvoice.library.labelling import checked_meetings, labels_of
from townvoice.library.models import Labelling
from townvoice.meeting import KINDS

CAREFUL = {"mark-2": "comment", "mark-7": "other", f"role-{ODILE}": "public", f"role-{TOBIAS}": "public"}


def label(meeting, name, labels, go="finish", query=""):
    sent = {"go": go} | labels
    return text(as_person(name, "editor").post(f"/edit/labels/{meeting.key}/{query}", sent, follow=True))


@given(st.lists(st.sampled_from(KINDS)))
def test_sections_and_their_boundaries_say_the_same(given_sections):
    assert sections(boundaries(given_sections)) == given_sections


def test_two_editors_get_their_alpha_and_their_differences(meeting):
    assert "once two editors have finished" in label(meeting, "ada", CAREFUL)
    shown = label(meeting, "bo", CAREFUL | {"mark-6": "other"})
    # 18 labels, 9 of each value, and one turn in dispute: 1 - 17 * 2 / (2 * 9 * 9).
    assert "0.790" in shown and "1 turn where they differ" in shown
    assert "0.790" in text(as_person("ada").get("/edit/labels/"))


def test_an_editor_sees_no_other_labels_until_they_finish(meeting):
    label(meeting, "ada", CAREFUL)
    label(meeting, "bo", {})
    sheet = label(meeting, "cy", {}, go="")
    assert 'class="row comment"' not in sheet and 'data-press="p" checked' not in sheet
    assert "Comment, public" not in text(as_person("cy").get(f"/edit/labels/{meeting.key}/agreement/"))


def test_the_majority_trains_and_nothing_published_changes(meeting):
    for name, kind in {"ada": "hearing", "bo": "hearing", "cy": "comment"}.items():
        label(meeting, name, CAREFUL | {"mark-2": kind})
    [learnt] = checked_meetings()
    assert {at: turn.kind for at, turn in enumerate(learnt.turns) if turn.kind != "other"} == {
        ODILE: "hearing",
        TOBIAS: "hearing",
    }
    assert set(meeting.remarks.values_list("kind", flat=True)) == {"comment"}


def test_a_period_carries_over_pages(meeting, monkeypatch):
    monkeypatch.setattr(views, "TURNS_A_PAGE", 4)
    assert 'data-carried="comment"' in label(meeting, "ada", {"mark-2": "comment"}, go="2")
    label(meeting, "ada", {"mark-7": "other"}, go="1", query="?page=2")
    label(meeting, "ada", {"mark-2": "hearing"}, go="")
    assert labels_of(meeting, "ada")["section"] == ["other"] * 2 + ["hearing"] * 5 + ["other"] * 2
    assert not Labelling.objects.get().finished


@pytest.mark.parametrize(
    ("labels", "message"), [({"words": "other"}, "a new transcript"), ({"role-1": "mayor"}, "is not a role")]
)
def test_bad_labels_are_refused(meeting, labels, message):
    assert message in label(meeting, "ada", labels)
    assert not Labelling.objects.exists()
