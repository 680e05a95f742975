import pytest
from django.conf import settings
from django.test import override_settings

from tests.accounts.people import as_person, stranger
from tests.library.factories import remark_at, stored
from townvoice import remarks
from townvoice.editing import warming
from townvoice.library import corrections

pytestmark = pytest.mark.usefixtures("library")


class AtOnce:
    def __init__(self, _threads):
        pass

    def submit(self, job, *arguments):
        job(*arguments)


def test_a_meeting_is_got_ready_once_and_only_for_an_editor(monkeypatch):
    meeting, readied = stored(), []
    monkeypatch.setattr(warming, "ThreadPoolExecutor", AtOnce)
    monkeypatch.setattr(corrections, "get_ready", readied.append)
    page = f"/edit/meetings/{meeting.key}/"
    with override_settings(MIDDLEWARE=[*settings.MIDDLEWARE, "townvoice.editing.warming.WarmOpenedMeetings"]):
        stranger().get(page), as_person("rue").get(page), stranger().get("/nowhere/")
        assert not readied
        editor = as_person("edie", "editor")
        editor.get(page), editor.get(f"{page}items/")
    assert readied == [meeting]


def test_getting_ready_stores_nothing_and_spares_the_next_fix_its_work(monkeypatch):
    meeting, find_remarks, runs = stored(), remarks.find_remarks, []
    revision = meeting.revision

    def counted(*arguments, **options):
        runs.append("run")
        return find_remarks(*arguments, **options)

    monkeypatch.setattr(remarks, "find_remarks", counted)
    corrections.get_ready(meeting)
    meeting.refresh_from_db()
    assert (meeting.revision, len(runs)) == (revision, 1)
    corrections.verify(remark_at(meeting, "crosswalk"))
    assert len(runs) == 1
