"""An editor at the Desk, and a visitor to the site."""

from tests.accounts.people import as_person, stranger, text
from tests.library.factories import ODILE


def fix(meeting, name, turn=ODILE, **fields):
    """As the page sends it. Returns the page that follows."""
    meeting.refresh_from_db()
    sent = {"revision": meeting.revision, "turn": turn, "fix": name} | fields
    response = as_person("ed", "editor").post(f"/edit/meetings/{meeting.key}/", sent, follow=True)
    assert response.status_code == 200
    meeting.refresh_from_db()
    return text(response)


def page(meeting, query=""):
    return text(as_person("ed", "editor").get(f"/edit/meetings/{meeting.key}/{query}"))


def published(meeting):
    return text(stranger().get(f"/meetings/{meeting.key}/"))


def press_undo(meeting):
    """The `u` key."""
    last = meeting.corrections.filter(undone_at=None).last()
    return text(as_person("ed", "editor").post(f"/edit/fixes/{last.pk}/undo/", follow=True))
