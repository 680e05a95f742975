import io
import random
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.readers.factories import as_json, pdf, records, table, vtt, word_file, workbook
from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.readers import documents, limits

NOISE = random.Random(0).randbytes(4000)
REFUSED = [
    *((f"a{suffix}", b"", "empty") for suffix in readers.SUFFIXES),
    *((f"a{suffix}", NOISE, "binary") for suffix in (".csv", ".json", ".vtt", ".txt", ".bin")),
    ("a.txt", " \n\n", "empty"),
    ("a.vtt", "WEBVTT\n\n", "caption file is empty"),
    ("a.vtt", vtt("", " "), "caption file is empty"),
    ("a.vtt", vtt("####y@@@kk?E?E", "\x7f\x7f_7?>7", "ok"), "garbled"),
    ("a.vtt", vtt("♪♪", "Thanks for watching!"), "only music"),
    ("a.vtt", "<!DOCTYPE html><title>Sign in</title>", "web page"),
    ("a.srt", "Good evening, all.", "no cue"),
    ("a.csv", "start,end,speaker\n0,1,Ada\n", "no “text” column .found: start, end, speaker"),
    ("a.csv", "start,end,text\n", "empty"),
    ("a.csv", table()[:-8], "cut off"),
    ("a.csv", table() + "3800,38", "cut off"),
    ("a.csv", table().replace("65.0", "soon"), "“soon” is not a time, in the row that says “The café"),
    ("a.csv", "text,start\nHello, all,0\n", "more cells than the header"),
    ("a.csv", "meeting,text\nMarch,Hi.\nApril,Hi.", "2 meetings"),
    ("a.json", as_json(records())[:-9], "cut off"),
    ("a.json", as_json(records())[:-1], "cut off"),
    ("a.json", '[{"text": "Hi.",}]', "not valid at line 1"),
    ("a.json", "```json\n[]\n```", "not valid at line 1"),
    ("a.json", '{"colour": "red"}', "holds no transcript"),
    ("a.json", '{"segments": []}', "empty"),
    ("a.json", '[{"start": 1}]', "no transcript in a known shape"),
    ("a.json", '{"results": {"items": [{}]}}', "malformed"),
    ("a.json", "[" * 100_000, "nested too deeply"),
    ("a.pdf", pdf([]), "OCR"),
    ("a.pdf", b"%PDF-1.4 and no more", "not a readable PDF"),
    ("a.docx", lambda: word_file("Hello.")[:2000], "not a readable Word"),
    ("a.xlsx", NOISE, "not a readable Excel"),
    ("a.xlsx", lambda: workbook(Budget=[["item", "cost"]]), "no “text” column"),
    ("a.doc", b"\xd0\xcf\x11\xe0" + NOISE, "Save it as DOCX"),
    ("a.vtt.gz", b"\x1f\x8b" + NOISE, "Unpack"),
]


@pytest.mark.parametrize(
    ("name", "content", "cause"), REFUSED, ids=[f"{name} {cause}" for name, _, cause in REFUSED]
)
def test_the_message_names_the_file_and_the_cause(read, name, content, cause):
    with pytest.raises(TownVoiceError, match=f"{name}: .*{cause}"):
        read(name, content() if callable(content) else content)


@pytest.mark.parametrize(("name", "cause"), [("gone.vtt", "no such file"), ("", "folder")])
def test_a_path_that_is_no_file(tmp_path, name, cause):
    with pytest.raises(TownVoiceError, match=cause):
        readers.read(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "limit"), [("a.vtt", limits.MAX_TEXT_BYTES), ("a.json", limits.MAX_MARKUP_BYTES)]
)
def test_a_file_past_the_limit(tmp_path, name, limit):
    with (tmp_path / name).open("wb") as file:
        file.truncate(limit + 1)
    with pytest.raises(TownVoiceError, match="past the limit"):
        readers.read(tmp_path / name)


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
def test_a_file_that_unpacks_past_the_limit(read, monkeypatch, name):
    monkeypatch.setattr(documents, "MAX_DOCUMENT_BYTES", 1_000_000)
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", " " * 2_000_000)
    with pytest.raises(TownVoiceError, match="2 MB unpacked, past the limit"):
        read(name, buffer.getvalue())


def test_a_meeting_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORDS", 10)
    with pytest.raises(TownVoiceError, match="past the limit of 10"):
        read("a.csv", table())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text\n" + "a\n" * (limits.MAX_SEGMENTS + 1)),
        ("a.txt", "\n" * (limits.MAX_LINES + 1)),
        ("a.json", "[" + "{}," * limits.MAX_VALUES),
        ("a.ttml", "<tt>" + "<p/>" * limits.MAX_VALUES),
    ],
    ids=["rows", "lines", "values", "tags"],
)
def test_a_small_file_of_too_many_parts(read, name, content):
    with pytest.raises(TownVoiceError, match="past the limit"):
        read(name, content)


def test_a_word_file_that_packs_millions_of_paragraphs(read):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:p/>" * (limits.MAX_VALUES + 1))
    with pytest.raises(TownVoiceError, match="pieces of text and formatting, past the limit"):
        read("a.docx", buffer.getvalue())


SEEDS = {
    "a.csv": table(),
    "a.tsv": table("start\tend\tspeaker\ttext", "\t"),
    "a.json": as_json({"segments": records()}),
    "a.vtt": vtt(">> MAYOR FENN: WE\nBEGIN", "BEGIN\n<v Ada>NOW.", "NOW.\nMY NAME IS ADA"),
    "a.txt": "Ada Quill  0:01\nHello.\n\nChair  0:05\nThanks. [00:00:09] Bo: Next.\n",
}
SCRAPS = [
    *',;\t\n\f":.[]{}<>-\\0',
    "-->",
    ">>",
    "null",
    "1e999",
    "99:99",
    "PM",
    "&#10;",
    "İ",
    "²",
    "\x00",
    "\\ud800",
]


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(SEEDS)),
    st.lists(st.tuples(st.integers(0, 300), st.integers(0, 9), st.sampled_from(SCRAPS))),
)
def test_a_damaged_file_is_read_soundly_or_refused(saved, name, damage):
    content = SEEDS[name]
    for at, length, scrap in damage:
        content = content[:at] + scrap + content[at + length :]
    try:
        meetings = readers.read_all(saved(name, content))
    except TownVoiceError as refusal:
        assert name in str(refusal)
        return
    for meeting in meetings:
        assert all(s.text and s.text == " ".join(s.text.encode().decode().split()) for s in meeting.segments)
        untimed = all(s.start is None and s.end is None for s in meeting.segments)
        assert untimed or all(0 <= s.start <= s.end < 1e18 for s in meeting.segments)
