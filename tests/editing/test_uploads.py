import datetime
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.accounts.people import as_person, text
from tests.library.factories import write_transcript
from tests.library.hearing import HEARING
from townvoice.editing import analysing, uploads
from townvoice.editing.models import Upload
from townvoice.library import jobs
from townvoice.library.adding import Outcome
from townvoice.library.models import Meeting


@pytest.fixture(autouse=True)
def in_this_process(library, monkeypatch, tmp_path):
    """The editor's path in the browser runs the real worker."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(jobs, "start_worker", jobs.work)


@pytest.fixture
def transcript(tmp_path):
    return write_transcript(tmp_path / "town" / "council 2026-03-17.csv")


@pytest.fixture
def town_site(transcript):
    """The test's own server, and the paths asked of it."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=transcript.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/council%202026-03-17.csv", asked
        server.shutdown()


def send(name=None, content=b"words", role="editor", **fields):
    file = {"file": SimpleUploadedFile(name, content)} if name else {}
    return text(as_person(role, role).post("/edit/add/", {"town": "Mythbury"} | file | fields, follow=True))


def test_a_file_is_added_once_and_not_kept(transcript):
    assert "It is added. 2 public remarks." in send(transcript.name, transcript.read_bytes(), body="Board")
    assert str(Meeting.objects.get()) == "Mythbury, Board, 2026-03-17"
    assert "already has this" in send("again.CSV", transcript.read_bytes())
    assert not [upload for upload in Upload.objects.all() if upload.folder.exists()]


def test_an_agenda_is_sent_with_its_meeting(tmp_path):
    words = write_transcript(tmp_path / "may.csv", HEARING).read_bytes()
    assert "agenda.pdf" in send(
        "may.csv", words, agenda=SimpleUploadedFile("agenda.pdf", b"%PDF-1.4 no more")
    )
    assert not Upload.objects.exists()
    listed = b"4. Rezoning of the Pellingham factory (case Z-17)\n5. Use permit for a car wash\n"
    assert "It is added." in send("may.csv", words, agenda=SimpleUploadedFile("agenda.txt", listed))
    assert Meeting.objects.get().items.filter(title__contains="Z-17").exists()


def test_a_broken_file_is_named_without_its_folder(library):
    shown = send("minutes.json", b'{"segments": 7')
    assert "minutes.json" in Upload.objects.get(state="failed").message
    assert "Try again" in shown and str(library.folder) not in shown


def test_only_the_owner_may_paste_an_address_on_the_sites_own_network(town_site):
    url, asked = town_site
    assert "a local or private address" in send(url=url)
    assert asked == []
    assert "It is added. 2 public remarks." in send(url=url, role="owner")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "one of the two"),
        ({"name": "a.vtt", "url": "https://town.invalid/a.vtt"}, "one of the two"),
        ({"url": "minutes.csv"}, "not a web address"),
        ({"name": "a.exe"}, "this kind of file is not read"),
        ({"name": "a.vtt", "content": b""}, "is empty"),
        ({"name": "a.vtt", "town": "?"}, "Give the town"),
        ({"name": "a.vtt", "date": "01/02/2026"}, "2026-01-02 or 2026-02-01"),
    ],
)
def test_a_bad_form_starts_nothing(fields, message):
    assert message in send(**fields)
    assert not Upload.objects.exists()


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../a.VTT", "_.._a.vtt"),
        ("議会 2026.txt", "議会 2026.txt"),
        ("a" * 300 + ".srt", "a" * 60 + ".srt"),
    ],
    ids=["dots", "japanese", "long"],
)
def test_a_files_name_stays_in_its_folder(name, safe):
    assert uploads.safe_name(name) == safe


def test_progress_shows_as_it_goes_and_a_recording_is_kept(monkeypatch):
    seen = []

    def add(entries, progress):
        progress("transcribing", 21, 50)
        seen.append(text(as_person("editor").get(f"/edit/add/{Upload.objects.get().pk}/")))
        yield Outcome(entries[0], "added")

    monkeypatch.setattr(analysing, "add", add)
    send("council.mp3")
    assert "Transcribing</b> · 42%" in seen[0]
    assert (Upload.objects.get().folder / "council.mp3").read_bytes() == b"words"


def test_work_that_died_is_noticed_and_frees_its_place(monkeypatch):
    monkeypatch.setattr(jobs, "enqueue", lambda *_: None)
    assert ["are being added now" in send("a.vtt") for _ in range(5)] == [False] * 4 + [True]
    Upload.objects.update(made_at=datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC))
    with uploads.claim(Upload.objects.first()):
        uploads.notice_stopped()
    assert [upload.state for upload in Upload.objects.all()] == ["running", "failed", "failed", "failed"]
