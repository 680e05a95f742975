from pathlib import Path

import docx
import pytest

from townvoice.folders import agenda_beside, document_files, matching, meeting_files, recording_beside

AGENDA = """City Council, 6:00 PM
I. Call to order
II. Public comment. If you wish to speak, give your name to the clerk.
III. Ordinance 12, on water rates
Presenter: Public Works"""
SPEECH = "good evening I live near the mill and I think that we need a crosswalk there thank you"


def lay_out(folder, names):
    """A name that ends in ! holds an agenda, and any other holds speech."""
    for name in names.split():
        path, text = folder / name.rstrip("!"), AGENDA if name.endswith("!") else SPEECH
        path.parent.mkdir(exist_ok=True)
        if path.suffix == ".docx":
            document = docx.Document()
            for line in text.splitlines():
                document.add_paragraph(line)
            document.save(path)
        else:
            path.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("names", "meetings", "recording", "agenda"),
    [
        ("may.m4a may.docx!", "may.m4a", "may.m4a", "may.docx"),
        ("may.m4a may.docx", "may.docx", "may.m4a", None),
        ("may.m4a may.txt may.docx!", "may.txt", "may.m4a", "may.docx"),
        ("May.M4A may.vtt may.md!", "may.vtt", "May.M4A", "may.md"),
        ("may.m4a may.en.vtt may.info.json may.live_chat.json", "may.en.vtt", "may.m4a", None),
        ("may.webm may.en-orig.vtt may.en.vtt may.es.vtt", "may.en.vtt", "may.webm", None),
        ("may.en.vtt may.ja-orig.vtt", "may.ja-orig.vtt", None, None),
        ("may.en-US.srt may_agenda.txt! may.minutes.txt!", "may.en-US.srt", None, "may_agenda.txt"),
        ("may.vtt may-minutes.txt!", "may.vtt", None, None),
        ("may.wav may.wav.json", "may.wav.json", "may.wav", None),
        ("may.m4a may.mp4", "may.m4a", "may.m4a", None),
        ("Rec.m4a Rec_640x360.mp4 Rec.transcript.vtt RecnewChat.txt", "Rec.transcript.vtt", "Rec.m4a", None),
        ("audio.m4a Agenda.docx!", "audio.m4a", "audio.m4a", "Agenda.docx"),
        ("june.vtt may.vtt agenda.txt!", "june.vtt may.vtt", None, None),
        ("may.am.m4a may.pm.m4a", "may.am.m4a may.pm.m4a", "may.am.m4a", None),
        ("2026.05.12.vtt 2026.05.19.m4a", "2026.05.12.vtt 2026.05.19.m4a", None, None),
        ("a/may.vtt b/may.m4a", "may.vtt may.m4a", None, None),
        ("may.docx!", "may.docx", None, None),
    ],
)
def test_the_files_of_one_meeting_are_paired(tmp_path, names, meetings, recording, agenda):
    lay_out(tmp_path, names)
    found = meeting_files(tmp_path)
    assert [file.name for file in found] == meetings.split()
    assert recording_beside(found[0]) == (recording and tmp_path / recording)
    assert agenda_beside(found[0]) == (agenda and tmp_path / agenda)


def test_every_document_counts_when_documents_are_asked_for(tmp_path):
    lay_out(tmp_path, "may.m4a may.docx! may.minutes.txt!")
    assert [file.name for file in document_files(tmp_path)] == ["may.docx", "may.minutes.txt"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("*.vtt", "a[x1].vtt b.vtt"), ("a[x1].vtt", "a[x1].vtt"), ("*[x1].*", "a[x1].vtt"), ("*.srt", "*.srt")],
)
def test_a_pattern_that_the_shell_left_is_expanded(tmp_path, monkeypatch, typed, found):
    lay_out(tmp_path, "a[x1].vtt b.vtt")
    monkeypatch.chdir(tmp_path)
    assert matching(Path(typed)) == list(map(Path, found.split()))
