"""A meeting as a whole, at the Desk: another transcript, its date, its kind and its removal."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.accounts.people import as_person, text
from tests.editing.desk import fix, page, published
from tests.library.factories import LINES, TOBIAS, write_transcript
from townvoice import pipeline
from townvoice.editing.models import Upload
from townvoice.library import jobs
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting
from townvoice.library.search import search

RESPELT = [(who, said.replace("Wren", "Renn")) for who, said in LINES]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    monkeypatch.setattr(jobs, "start_worker", jobs.work)


def post(url, **sent):
    return text(as_person("ed", "editor").post(url, sent, follow=True))


def file(tmp_path, lines):
    return SimpleUploadedFile("better.csv", write_transcript(tmp_path / "better.csv", lines).read_bytes())


@pytest.mark.parametrize(
    ("intent", "meetings", "renn"), [("replace", 1, 1), ("separate", 2, 0), ("discard", 1, 0)]
)
def test_an_editor_decides_about_another_transcript(meeting, tmp_path, intent, meetings, renn):
    fix(meeting, "withhold", TOBIAS)
    assert "another transcript of" in post("/edit/add/", town=meeting.town.name, file=file(tmp_path, RESPELT))
    upload = Upload.objects.get()
    post(f"/edit/add/{upload.pk}/", intent=intent)
    assert (
        Meeting.objects.count(),
        meeting.turns.filter(withheld=True, original__contains="Renn").count(),
    ) == (meetings, renn)
    assert "marmalade" not in published(meeting) and not upload.folder.exists()
    assert "already decided" in post(f"/edit/add/{upload.pk}/", intent="separate")


def test_a_meeting_is_held_until_an_editor_has_looked(meeting, tmp_path):
    fix(meeting, "withhold", TOBIAS)
    garbled = [
        *LINES[:TOBIAS],
        ("SPEAKER_04", "Hullo, jam works stand vacant, rents soar."),
        *LINES[TOBIAS + 1 :],
    ]
    shown = post(f"/edit/meetings/{meeting.key}/replace/", file=file(tmp_path, garbled))
    assert "could not be placed" in shown and "Withhold: “Hello, my name is Tobias" in shown
    assert "Not published" in published(meeting) and not search("crosswalk").total
    assert "unpublished until an editor has looked" in text(as_person("ed").get("/edit/"))
    assert "I have looked" in page(meeting)
    fix(meeting, "withhold", TOBIAS)
    fix(meeting, "release")
    assert "crosswalk" in published(meeting) and "jam works" not in published(meeting)


def test_a_date_is_changed_and_cleared_with_no_analysis(meeting, monkeypatch):
    monkeypatch.delattr(pipeline, "analyze")
    for date in ("2025-01-02", ""):
        post(f"/edit/meetings/{meeting.key}/details/", town=meeting.town.name, date=date)
        [hit] = search("crosswalk", scope="remarks").hits
        assert str(hit.meeting.date or "") == date and search("crosswalk").total == 1


def test_a_document_becomes_a_meeting_and_keeps_its_redaction(library, tmp_path):
    transcript = tmp_path / "minutes.txt"
    transcript.write_text("\n\n".join(f"{who}: {said}" for who, said in LINES), encoding="utf-8")
    [added] = add([Entry(transcript, "Mythbury", kind="document")])
    fix(added.meeting, "redact", 0, value="Barnaby Thistlewood", everywhere="on")
    assert "now a meeting, with 2 public remarks" in post(f"/edit/meetings/{added.meeting.key}/make-meeting/")
    assert "My neighbour [withheld] saw" in added.meeting.remarks.first().text


def test_a_meeting_is_removed_once_the_editor_has_seen_what_goes(meeting, library):
    url = f"/edit/meetings/{meeting.key}/remove/"
    fix(meeting, "verify")
    assert "1 correction" in post(url, work="") and Meeting.objects.exists()
    assert "is removed" in post(url, work="1 correction")
    assert not Meeting.objects.exists() and any((library.folder / "backups").iterdir())
