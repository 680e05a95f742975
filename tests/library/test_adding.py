import datetime
from dataclasses import astuple, replace

import pytest

from tests.library.factories import DAY, LINES, analysed, segments, stored, write_transcript
from tests.library.hearing import HEARING
from townvoice import remarks
from townvoice.errors import TownVoiceError
from townvoice.library.adding import add, keep
from townvoice.library.analysing import work
from townvoice.library.analysing.agendas import listed_agenda
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.analysing.work import Reading, analyse
from townvoice.library.entries import Entry, find_entries, typed_date
from townvoice.library.export.records import meeting_rows
from townvoice.library.models import Meeting, Remark, Source, Town
from townvoice.library.store.towns import ensure_town
from townvoice.library.upkeep import edit, remove
from townvoice.meeting import Segment
from townvoice.sources import AgendaItem, Fetched, Listing, NoRecordingError, collect

LISTING = Listing("youtube", "youtube:abc", "Council", DAY,
                  page_url="https://www.youtube.com/watch?v=abcdefghijk")  # fmt: skip


def states(*entries):
    return [outcome.state for outcome in add(entries)]


@pytest.fixture
def portal(monkeypatch, tmp_path):
    """Gives whatever is put in `portal["reply"]`."""
    replies = {"reply": LINES}

    def fetch(listing, folder, progress):
        if isinstance(replies["reply"], Exception):
            raise replies["reply"]
        return Fetched(listing, write_transcript(folder / "captions.csv", replies["reply"]))

    monkeypatch.setattr(collect, "fetch", fetch)
    monkeypatch.setattr(work, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return replies


def test_the_same_meeting_is_stored_once(library, tmp_path):
    first = write_transcript(tmp_path / "a.csv")
    resaved = tmp_path / "b.csv"
    resaved.write_bytes(first.read_bytes().replace(b"\r\n", b"\n"))
    assert states(Entry(first, "Fable Creek, ZZ"), Entry(first, "fable creek zz")) == ["added", "known"]
    assert states(Entry(first, "FABLE CREEK, ZZ"), Entry(resaved, "Fable Creek, ZZ")) == ["known", "known"]
    assert (Town.objects.count(), Meeting.objects.count(), Remark.objects.count()) == (1, 1, 2)


@pytest.mark.parametrize(
    ("name", "given", "expected", "note"),
    [
        ("council_2026-03-17.csv", None, DAY, ""),
        ("Council March 17 2026.csv", None, DAY, ""),
        ("council_2020-01-01.csv", DAY, DAY, ""),
        ("council_03-04-2026.csv", None, None, "2026-03-04 or 2026-04-03"),
        ("council.csv", None, None, "no date"),
    ],
)
def test_a_date_is_taken_only_when_it_is_clear(library, tmp_path, name, given, expected, note):
    [outcome] = add([Entry(write_transcript(tmp_path / name), "Mythbury", date=given)])
    assert outcome.meeting.date == expected
    assert note in outcome.message


def test_a_bad_input_does_not_stop_the_rest(library, tmp_path):
    (tmp_path / "empty.vtt").write_text("WEBVTT\n")
    good = write_transcript(tmp_path / "good.csv")
    entries = [
        Entry(tmp_path / "gone.csv", "A"),
        Entry(good),
        Entry(tmp_path / "empty.vtt", "B"),
        Entry(good, "C"),
    ]
    outcomes = list(add(entries))
    assert [outcome.state for outcome in outcomes] == ["failed", "failed", "failed", "added"]
    for outcome, cause in zip(outcomes, ["gone.csv: there is no such", "--town", "empty.vtt"], strict=False):
        assert cause in outcome.message
    assert [town.name for town in Town.objects.all()] == ["C"]


def test_a_file_of_two_meetings_adds_both(library, tmp_path):
    rows = [
        f'{name},{speaker},"{text} {name}"'
        for name in ("2026-01-05", "2026-02-02")
        for speaker, text in LINES
    ]
    (tmp_path / "both.csv").write_text("\n".join(["meeting,speaker,text", *rows, ""]))
    entry = Entry(tmp_path / "both.csv", "Mythbury")
    assert [str(outcome.meeting.date) for outcome in add([entry])] == ["2026-01-05", "2026-02-02"]
    assert states(entry) == ["known", "known"]


@pytest.mark.parametrize(
    "table",
    [
        "input,town,body,date,place_code\ntapes/a.csv,Mythbury,Board,2026-03-17,0099\n",
        "My meetings\n\nFile;City;Body;Date;Place Code\ntapes\\a.csv;Mythbury;Board;17.03.2026;0099\n;;;;\n",
        '\ufeffPATH,Body,Date,FIPS\r\n tapes/a.csv ,Board,"March 17, 2026",0099\r\n',
    ],
)
def test_a_manifest_as_people_save_it(tmp_path, table):
    transcript = write_transcript(tmp_path / "tapes" / "a.csv")
    (tmp_path / "list.csv").write_text(table, encoding="utf-8")
    expected = [Entry(transcript, "Mythbury", "Board", DAY, place_code="0099")]
    assert find_entries([tmp_path / "list.csv"], Entry("", "Mythbury")) == expected
    assert find_entries([tmp_path], Entry("", "Mythbury")) == expected


@pytest.mark.parametrize(
    ("dates", "expected"),
    [(["03/04/2026", "03/17/2026"], "2026-03-04"), (["03/04/2026", "17/03/2026"], "2026-04-03"),
     (["03/04/2026", "05/06/2026"], "may be 2026-03-04 or 2026-04-03"), (["soon", ""], "not a date")],
)  # fmt: skip
def test_a_manifests_dates_explain_one_another(tmp_path, dates, expected):
    (tmp_path / "list.csv").write_text(
        "input,date\n" + "".join(f"{at}.vtt,{day}\n" for at, day in enumerate(dates))
    )
    first, _ = find_entries([tmp_path / "list.csv"], Entry(""))
    assert expected in (first.fault or str(first.date))


def test_a_folder_gives_its_transcripts_and_untranscribed_recordings(tmp_path):
    for name in ("a.vtt", "a.mp3", "a.labels.json", "photo.jpg", ".hidden.vtt", "deep/B.SRT", "deep/c.mp4"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [entry.input.name for entry in find_entries([tmp_path], Entry(""))] == ["a.vtt", "B.SRT", "c.mp4"]


def test_typed_dates():
    assert typed_date("17 March 2026") == datetime.date(2026, 3, 17)
    with pytest.raises(TownVoiceError, match="not a date"):
        typed_date("2026-02-30")


def test_a_missed_meeting_is_known_and_tried_again(library, portal):
    entry = Entry(LISTING, "Mythbury")
    for reply, status in [
        (NoRecordingError("not yet"), "no recording"),
        (TownVoiceError("timed out"), "failed"),
    ]:
        portal["reply"] = reply
        assert states(entry) == [status]
        [row] = meeting_rows()
        assert (row["status"], row["date"], row.get("remarks")) == (status, DAY, None)
    portal["reply"] = LINES
    assert states(entry) + states(entry) == ["added", "known"]
    assert [(again["id"], again["status"], again["remarks"]) for again in meeting_rows()] == [
        (row["id"], "analysed", 2)
    ]


def test_a_mistyped_url_leaves_no_meeting(library, portal):
    portal["reply"] = TownVoiceError("404")
    assert states(Entry(replace(LISTING, date=None), "Mythbury")) == ["failed"]
    assert not Meeting.objects.exists()


def test_sync_does_not_bring_back_a_removed_meeting(library, portal):
    source = Source.objects.create(url="https://example.org/channel", town=ensure_town("Mythbury"))
    entry = Entry(LISTING, "Mythbury", source_id=source.pk)
    remove([next(add([entry])).meeting])
    assert (states(entry), Remark.objects.count()) == (["known"], 0)
    assert (states(replace(entry, source_id=None)), Remark.objects.count()) == (["added"], 2)


def test_sync_leaves_a_meeting_in_the_town_it_was_moved_to(library, portal):
    source = Source.objects.create(url="https://example.org/channel", town=ensure_town("Mythbury"))
    entry = Entry(LISTING, "Mythbury", source_id=source.pk)
    edit(next(add([entry])).meeting, town="Port Pretend")
    assert states(entry) == ["known"]
    assert Meeting.objects.get().town.name == "Port Pretend"


def test_a_listing_of_words_already_had_lends_its_link(library, portal):
    meeting = stored(town="Mythbury")
    assert states(Entry(LISTING, "Mythbury")) == ["known"]
    meeting.refresh_from_db()
    assert "t=60" in meeting.play_link(60)
    assert Remark.objects.count() == 2


def test_items_take_a_portals_times_and_titles(library):
    times = [round(line.start, 1) for line in segments(HEARING)]
    listed = (AgendaItem("4. Rezoning (call 555-867-5309)", times[2]), AgendaItem("5. Car wash", times[12]))
    reading = Reading(analysed(HEARING).reading.original, agenda=listed_agenda(map(astuple, listed)))
    entry = Entry(replace(LISTING, agenda=listed), "Fable Creek")
    meeting = keep(entry, analyse(reading, AnalysisSettings.of(library)), LISTING.id).meeting
    found = {item.number: (item.title, item.start) for item in meeting.items.all()}
    assert (found["4"], found["5"]) == (("Rezoning (call [withheld])", times[2]), ("Car wash", times[12]))
    assert {remark.agenda_item.number for remark in meeting.remarks.all()} == {"4"}


@pytest.mark.parametrize(
    ("times", "duration", "expected"),
    [
        ([(0, 5), (100, 105)], None, []),
        ([(0, 5), (300, 305)], None, [(5, 300)]),
        ([(200, 205)], 1000, [(0, 200), (205, 1000)]),
        ([(0, 900), (900, 905)], None, [(16, 900)]),
        ([(68400, 68405)], None, []),
        ([(None, None)], 1000, []),
    ],
)
def test_caption_gaps(times, duration, expected):
    assert work.caption_gaps([Segment("word", *pair) for pair in times], duration) == expected


def test_a_librarys_own_model_is_used(library, tmp_path):
    remarks.load_model().save(folder := library.folder / "model")
    with (folder / "rules.psl").open("a") as rules:
        rules.write("# Our own.\n")
    [outcome] = add([Entry(write_transcript(tmp_path / "a.csv"), "Mythbury")])
    assert outcome.meeting.model == remarks.load_model(folder).version != remarks.load_model().version


def test_a_librarys_own_topics_are_used(library, tmp_path):
    (library.folder / "topics.toml").write_text(
        '[[topic]]\nname = "Preserves"\nkeywords = ["marmalade", "rent"]\n'
    )
    [outcome] = add([Entry(write_transcript(tmp_path / "a.csv"), "Mythbury")])
    assert outcome.meeting.remarks.last().topic == "Preserves"
