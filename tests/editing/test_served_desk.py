"""The Desk of a running `townvoice serve`, with its real workers, against a portal on loopback."""

import re
import time
from contextlib import contextmanager
from http.client import HTTPConnection

import pytest
from django.utils import timezone

from benchmarks.web_rig import running
from tests.accounts.people import PASSWORD, Browser
from tests.sources.conftest import offline  # noqa: F401
from tests.speech.conftest import work_folder  # noqa: F401
from townvoice.accounts import links, people
from townvoice.editing.models import Schedule, Upload
from townvoice.library import current_library
from townvoice.library.adding import follow as following
from townvoice.library.models import Meeting, Status

pytestmark = pytest.mark.usefixtures("library")
GIVE_UP_SECONDS = 600


@contextmanager
def owner_at_the_desk():
    link = links.password_link(people.invite("olive", "owner"))
    with (
        running("serve", "--library", current_library().folder) as server,
        Browser(base_url=server.url, follow_redirects=True, trust_env=False, timeout=60) as browser,
    ):
        browser.submit(link, password=PASSWORD, again=PASSWORD)
        yield browser
        assert "Traceback" not in server.log.read_text(encoding="utf-8")


def wait_until(is_done):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def finished_upload():
    wait_until(lambda: Upload.objects.get().state != "running")
    upload = Upload.objects.get()
    assert upload.state == "added", upload.message
    return upload


def test_a_pasted_address_becomes_a_published_meeting(portal, archive):
    with owner_at_the_desk() as owner:
        owner.submit("/edit/add/", url=f"{portal.url}/MediaPlayer.php?view_id=1&clip_id=1", town="Larkfield")
        meeting = finished_upload().meeting
        owner.cookies.clear()
        shown = owner.get(f"/meetings/{meeting.key}/").text
    assert (str(meeting.date), meeting.body) == ("2024-03-05", "City Council")
    assert "keep the pool open" in shown and "12 Elm" not in shown


def test_an_uploaded_recording_is_transcribed_and_plays(shared_data, tiny, monkeypatch):
    monkeypatch.setenv("TOWNVOICE_WHISPER", str(tiny))
    monkeypatch.setenv("TOWNVOICE_EMBEDDER", "none")
    folder, name = shared_data / "audio/libri_other", "1998-15444-0004"
    said = dict(line.split("\t") for line in (folder / "ref.tsv").read_text().splitlines())[name]
    sound = (folder / f"{name}.flac").read_bytes()
    with owner_at_the_desk() as owner:
        owner.submit("/edit/add/", {"file": ("council 2026-03-17.flac", sound)}, town="Larkfield")
        meeting = finished_upload().meeting
        shown = owner.get(f"/meetings/{meeting.key}/").text
        played = owner.get(re.search(r'<(?:audio|video)[^>]* src="([^"#]+)', shown)[1])
    heard = set(re.findall(r"\w+", " ".join(turn.text for turn in meeting.turns.all()).lower()))
    assert len(heard & set(said.lower().split())) > len(set(said.split())) / 2
    assert played.content == sound


def test_the_site_syncs_a_source_that_is_due_with_nobody_at_the_desk(archive):
    Schedule.objects.create(source=following.follow(archive, "Larkfield").source, due_at=timezone.now())
    with running("serve", "--library", current_library().folder):
        wait_until(lambda: not Meeting.objects.filter(status=Status.LISTED).exists())
        wait_until(lambda: not Schedule.objects.get().fetching)
    assert Meeting.objects.filter(status=Status.ANALYSED).count() == 2


def test_only_an_editor_may_send_a_large_request():
    with owner_at_the_desk() as browser:
        large = {"file": ("empty.txt", b" " * 3_000_000)}
        assert browser.submit("/edit/add/", files=large).status_code == 200
        visitor = HTTPConnection(browser.base_url.host, browser.base_url.port, timeout=30)
        visitor.request("POST", "/edit/add/", headers={"Content-Length": "3000000"})  # refused unread
        assert visitor.getresponse().status == 413
        visitor.close()
