"""An editor's whole path, in Chromium, on the demo."""

import re

import pytest
from playwright.sync_api import expect

from tests.accounts.people import PASSWORD, as_person
from tests.library.factories import ODILE, write_transcript
from tests.web.fixtures import DESKTOP, PHONE, page_faults
from townvoice.library import corrections, labelling
from townvoice.library.models import Meeting


def press(page, *keys):
    """The last key leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def test_the_owner_adds_a_meeting_and_corrects_it_by_keyboard(page, server, tmp_path):
    page.goto(re.search(r"http\S+/accounts/owner/\S+", server.log.read_text(encoding="utf-8"))[0])
    page.get_by_label("Name").fill("olive")
    for label in ("A new password", "The password again"):
        page.get_by_label(label).fill(PASSWORD)
    press(page, "Enter")
    page.get_by_role("link", name="Add a meeting").click()
    page.get_by_label("A transcript").set_input_files(write_transcript(tmp_path / "2026-03-17.csv"))
    page.get_by_label("Town", exact=True).fill("Newville")
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("link", name="Correct it").wait_for(timeout=180_000)
    meeting = Meeting.objects.get(town__name="Newville")

    page.goto("/edit/?town=newville")
    press(page, "j", "Enter")
    press(page, "g", str(ODILE + 1), "Enter")
    press(page, "H")
    assert set(meeting.remarks.values_list("kind", flat=True)) == {"hearing"}
    press(page, "u")
    assert set(meeting.remarks.values_list("kind", flat=True)) == {"comment"}

    page.goto(f"/edit/meetings/{meeting.key}/?turn={ODILE}")
    press(page, "m", *"Odile F", "Enter")
    press(page, "t", *"Hous", "Enter")
    press(page, "e", "ControlOrMeta+End", *" Bye.", "Control+Enter")
    press(page, "e", "ControlOrMeta+End", *["Shift+ArrowLeft"] * 3, "Escape", "x")
    remark = meeting.remarks.first()
    assert (remark.name, remark.topic) == ("Odile F", "Housing")
    assert remark.text.endswith("Thank you. [withheld].")
    press(page, "/", *"Drivers race", "Escape", "s")
    press(page, "j")
    expect(page.get_by_label("The words of this turn")).to_have_value(re.compile("^Drivers race"))
    press(page, "k")
    press(page, "J")
    press(page, "v")
    press(page, "w")
    meeting.refresh_from_db()
    assert (meeting.withheld_count, meeting.remarks.get().verified) == (1, True)
    page.get_by_role("button", name="Mark the meeting as checked").click()
    expect(page.get_by_text("now marked as checked")).to_be_visible()

    page.goto(f"/edit/labels/{meeting.key}/")
    press(page, *"jjjcfpjpjx", "s")
    labels = labelling.labels_of(meeting, "olive")
    assert labels["section"] == ["other"] * 2 + ["comment"] * 5 + ["other"] * 2
    assert labels["role"][2:7] == ["official", "public", "official", "public", "official"]


def test_saving_one_field_keeps_what_was_typed_in_the_others(new_page, showpiece):
    page, remark = new_page(as_person("ed", "editor")), showpiece.remarks.first()
    page.goto(f"/edit/meetings/{showpiece.key}/?turn={remark.turns[0]}")
    words, selected = page.get_by_label("The words of this turn"), page.get_by_label("Words to redact")
    words.fill(typed := f"Ahem. {words.input_value()}")
    selected.fill("the plows")
    selected.press("Enter")  # it does not say whether to redact or to split
    page.locator("#name").fill("Dana Q")
    press(page, "Enter")
    expect(words).to_have_value(typed)
    expect(selected).to_have_value("the plows")
    assert [fix.action for fix in showpiece.corrections.all()] == ["name"]


def test_correcting_needs_no_script(new_page, showpiece):
    page = new_page(as_person("ed", "editor"), java_script_enabled=False, viewport=PHONE)
    page.goto(f"/remarks/{showpiece.remarks.first().id}/")
    page.get_by_role("link", name="Correct", exact=True).click()
    page.get_by_label("Words to redact").fill("the plows")
    page.get_by_role("button", name="Redact").click()
    expect(page.get_by_text("redacted in 1 place")).to_be_visible()
    assert "But [withheld] pile snow" in showpiece.remarks.first().text


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_no_page_has_a_serious_fault(new_page, showpiece, viewport, scheme):
    page, key = new_page(as_person("olive", "owner"), viewport=viewport, color_scheme=scheme), showpiece.key
    corrections.set_name(showpiece.remarks.first(), "Dana", author="olive")
    sections, roles = zip(*showpiece.turns.values_list("section", "role"), strict=True)
    labelling.save_labels(showpiece, "olive", sections, roles, finished=True)
    labelling.save_labels(showpiece, "ed", ("comment", *sections[1:]), roles, finished=True)
    faults = []
    for path in [
        *("/edit/", "/edit/add/", f"/edit/meetings/{key}/", "/accounts/people/"),
        *("/edit/labels/", f"/edit/labels/{key}/", f"/edit/labels/{key}/agreement/"),
        *(f"/edit/meetings/{key}/{name}/" for name in ("details", "replace", "remove")),
    ]:
        assert page.goto(path).ok
        faults += page_faults(page)
    assert faults == []
