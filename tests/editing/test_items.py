"""Correcting items and sides on the Desk, and reading them through the API."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.accounts.people import as_person, stranger, text
from tests.editing.desk import fix, page, press_undo
from tests.library.factories import remark_at, span_of
from tests.library.hearing import item_at, settled_hearing
from townvoice.editing.item_forms import ItemForm, item_digest
from townvoice.library import item_corrections, upkeep


def send(item, act, **typed):
    """The item's form as the page sends it, filled in from `item` as the editor saw it."""
    shown = {name: "" if (value := getattr(item, name)) is None else value for name in ItemForm.base_fields}
    sent = shown | {f"initial-{name}": value for name, value in shown.items()} | {"seen": item_digest(item)}
    return post(item, (sent if act in ("save", "verify") else {}) | {"act": act} | typed)


def post(item, sent):
    url = f"/edit/meetings/{item.meeting.key}/items/?item={item.id}"
    return text(as_person("ed", "editor").post(url, sent, follow=True))


def test_an_item_is_corrected_verified_and_undone(library):
    meeting = settled_hearing()
    permit = item_at(meeting, "item 5")
    after = send(permit, "save", title="<b>Car wash</b>", outcome="postponed", yes=5, no=0)
    assert "The item is saved." in after
    now = item_at(meeting, "item 5")
    assert (now.title, now.outcome, now.yes, now.no, now.number) == (
        "<b>Car wash</b>",
        "postponed",
        5,
        0,
        "5",
    )
    assert "has changed since you opened it" in send(permit, "verify")
    press_undo(meeting)
    assert item_at(meeting, "item 5").outcome == "denied"
    assert "Nothing of the item is changed." in send(permit, "save")
    assert "Give the yes votes" in send(permit, "save", yes="")
    assert "does not have the words" in send(permit, "save", evidence="it is vetoed")
    assert "is marked as verified" in send(permit, "verify", number="5a")
    assert (item_at(meeting, "item 5").number, meeting.corrections.last().action) == ("5a", "verify item")


def test_two_editors_change_different_fields_of_one_item(library):
    meeting = settled_hearing()
    seen = item_at(meeting, "item 5")
    item_corrections.correct_item(item_at(meeting, "item 5"), outcome="postponed")
    send(seen, "save", title="Car wash")
    now = item_at(meeting, "item 5")
    assert (now.title, now.outcome) == ("Car wash", "postponed")


def test_a_remarks_side_and_item_are_corrected(library):
    meeting = settled_hearing()
    rezoning, remark = item_at(meeting, "item 4"), remark_at(meeting, "third ward")
    assert "0 for, 1 against, 1 mixed" in send(
        rezoning, "side", remark=remark.id, about=rezoning.id, stance="mixed"
    )
    assert "A side is taken on an item" in send(rezoning, "side", remark=remark.id, about="", stance="for")
    assert "now about no item" in send(rezoning, "side", remark=remark.id, about="")
    assert (remark_at(meeting, "third ward").item, remark_at(meeting, "third ward").stance) == (None, "none")
    assert "Side: about no item" in " ".join(
        page(meeting, "log/").replace("<b>", "").replace("</b>", "").split()
    ).replace(" :", ":")


def test_an_items_start_is_made_moved_and_joined(library):
    meeting = settled_hearing()
    turn = span_of(meeting, "Is there a motion").turn
    assert "A new item begins here." in fix(meeting, "item start", turn, value="is there a motion")
    vote = item_at(meeting, "Is there a motion")
    assert vote.first_offset == span_of(meeting, "Is there a motion").start
    assert "now begins here" in fix(meeting, f"item start:{vote.id}", turn + 1)
    assert item_at(meeting, "Is there a motion") == item_at(meeting, "item 4")
    assert "now one item" in send(vote, "join")
    assert "has changed since you opened it" in send(vote, "join")
    assert item_at(meeting, "carries four") == item_at(meeting, "item 4") != item_at(meeting, "quorum")


def test_an_agenda_is_sent_refused_and_taken_off(library):
    meeting = settled_hearing()
    editor, url = as_person("ed", "editor"), f"/edit/meetings/{meeting.key}/agenda/"
    listed = SimpleUploadedFile("agenda.txt", b"4. Rezoning of the old factory\n5. Permit for a car wash\n")
    assert "analysed again with this agenda" in text(editor.post(url, {"agenda": listed}, follow=True))
    assert "Rezoning of the old factory" in text(editor.get(url))
    assert item_at(meeting, "item 4").title == "Factory rezoning"  # an editor outranks the agenda
    refused = text(editor.post(url, {"agenda": SimpleUploadedFile("broken.pdf", b"%PDF-1.4 no more")}))
    assert ("broken.pdf" in refused, "/broken.pdf" in refused) == (True, False)
    assert "taken off" in text(editor.post(url, {"remove": ""}, follow=True))
    assert upkeep.agenda_of(meeting) is None


def test_only_editors_reach_these_pages(meeting):
    for name in ("items", "agenda"):
        assert stranger().post(f"/edit/meetings/{meeting.key}/{name}/", {"remove": ""}).status_code == 302
        assert as_person("res").get(f"/edit/meetings/{meeting.key}/{name}/").status_code == 403


def test_the_api_serves_items_and_filters_remarks_by_them(library):
    meeting, visitor = settled_hearing(), stranger()
    rezoning = item_at(meeting, "item 4")
    item_corrections.correct_item(rezoning, title="Appeal of Tobias Wren")
    [listed] = visitor.get("/api/items", {"stance": "against"}).json()["items"]
    assert (listed["title"], listed["people_for"], listed["yes"]) == ("Appeal of [withheld]", 1, 4)
    assert visitor.get(f"/api/items/{rezoning.id}").json()["title"] == "Appeal of Tobias Wren"
    assert visitor.get(listed["url"], follow=True).status_code == 200
    [remark] = visitor.get("/api/remarks", {"item": rezoning.id, "stance": "for"}).json()["items"]
    assert (remark["item_id"], remark["agenda_item"]) == (rezoning.id, "Appeal of [withheld]")
    assert visitor.get("/api/items", {"outcome": "won"}).status_code == 422
    assert visitor.get(f"/api/items/{meeting.key}-x").status_code == 404
    assert "people_against" in text(visitor.get("/api/"))
