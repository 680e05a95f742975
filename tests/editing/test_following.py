"""Following a town on the Desk. The jobs run in the test's own process."""

import pytest
from django.utils import timezone

from tests.accounts.people import as_person, text
from tests.sources.conftest import offline  # noqa: F401
from tests.sources.portal import Reply, page
from townvoice.editing import syncing
from townvoice.editing.models import Schedule
from townvoice.library import jobs
from townvoice.library.adding import follow as following
from townvoice.library.adding import sync_lock
from townvoice.library.models import Meeting, Source, Town

DESK = "/edit/sources/"


@pytest.fixture(autouse=True)
def in_this_process(library, monkeypatch):
    monkeypatch.setattr(jobs, "start_worker", jobs.work)


def send(path=DESK, **fields):
    return text(as_person("olive", "owner").post(path, {"town": "Larkfield, OH"} | fields, follow=True))


def act(action, id=None):
    return send(f"{DESK}{id or Source.objects.get().pk}/act/", action=action)


def statuses():
    return list(Meeting.objects.order_by("date").values_list("status", flat=True))


def test_a_pasted_portal_is_synced_now_and_again_when_it_is_due(portal, archive):
    captions = portal.routes["/videos/2/captions.vtt"]
    portal.routes["/videos/2/captions.vtt"] = Reply(status=403)
    shown = send(url=archive)
    assert ("1 added, 1 failed" in shown, "403 Forbidden" in shown) == (True, True)
    portal.routes["/videos/2/captions.vtt"] = captions
    syncing.queue_due_sync()
    assert statuses() == ["analysed", "failed"]
    Schedule.objects.update(due_at=timezone.now())
    syncing.queue_due_sync()
    assert statuses() == ["analysed", "analysed"]
    assert "Up to date" in send(url=archive) and Source.objects.count() == 1


def test_a_long_archive_is_fetched_in_turns(archive, monkeypatch):
    fetch, clock = following.fetch, [0]
    monkeypatch.setattr(syncing, "monotonic", lambda: sum(clock))
    monkeypatch.setattr(following, "fetch", lambda *meeting: (fetch(*meeting), clock.append(3600)))
    assert "Waiting its turn" in send(url=archive)
    assert statuses() == ["listed", "analysed"]
    syncing.queue_due_sync()
    assert (statuses(), Schedule.objects.get().is_due) == (["analysed", "analysed"], False)


def test_a_source_waits_for_a_sync_that_is_at_work(portal, archive):
    with sync_lock.alone():
        send(url=archive)
        syncing.queue_due_sync()
    assert (statuses(), len(portal.asked("RSS"))) == (["listed", "listed"], 1)
    syncing.queue_due_sync()
    assert statuses() == ["analysed", "analysed"]


def test_a_wrong_address_is_explained_and_can_be_changed(portal, archive):
    assert "not a web address" in send(url="the council") and not Source.objects.exists()
    portal.routes["/town"] = page(f'<a href="{archive}">Meetings</a>')
    assert "only links to where the meetings are" in send(url=f"{portal.url}/town", town="Lakrfield")
    shown = send(f"{DESK}{Source.objects.get().pk}/", url=archive, exclude="park\r\n", date="2024-01-01")
    assert "1 added" in shown and "such as Park Board" in shown
    assert (Source.objects.get().url, Town.objects.get().name) == (archive, "Larkfield, OH")


def test_only_what_an_owner_has_scheduled_is_synced(archive):
    following.follow(archive, "Larkfield, OH")
    syncing.queue_due_sync()
    assert statuses() == ["listed", "listed"]
    assert "2 added" in act("sync")
    assert "Not on the schedule" in act("pause")
    id = Source.objects.get().pk
    assert ["No town is followed" in act("unfollow", id) for _ in range(2)] == [True, True]
    assert statuses() == ["analysed", "analysed"]


def test_unfollowing_in_the_middle_of_a_sync_ends_it(archive, monkeypatch, capsys):
    fetch = following.fetch
    monkeypatch.setattr(following, "fetch", lambda *meeting: (act("unfollow"), fetch(*meeting)))
    send(url=archive)
    assert (statuses(), capsys.readouterr().err) == (["analysed"], "")
