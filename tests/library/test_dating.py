import csv
from pathlib import Path

import pytest

from tests.library.factories import stored, with_line, write_transcript
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.queries import Filters
from townvoice.library.search import search


@pytest.mark.parametrize(
    ("others", "date"),
    [
        ([], "None"),
        ([("Mythbury", "elsewhere/board 03-17-2026")], "2026-03-04"),
        ([("Mythbury", "MB_17_03_2026")], "2026-04-03"),
        ([("Mythbury", "MB_17_03_2026"), ("Mythbury", "MB_03_18_26"), ("Fable", "FC_03_17_26")], "None"),
        ([("Mythbury", "MB_17_03_2026"), ("Fable", "FC_03_17_26")], "2026-04-03"),
        ([("Mythbury", "MB_17_03_26"), ("Fable", "FC_03_17_26")], "None"),
        ([("Fable", "FC_03_17_26")], "2026-03-04"),
        ([("Fable", "elsewhere/FC_03_17_26")], "None"),
        ([("Fable", "council 03-17-2026")], "None"),
    ],
)
def test_other_names_settle_a_date_that_reads_two_ways(library, tmp_path, others, date):
    entries = [
        Entry(write_transcript(tmp_path / f"{name}.csv", with_line(f"Item {at}.")), town)
        for at, (town, name) in enumerate([("Mythbury", "MB_03_04_26"), *others])
    ]
    [outcome] = [outcome for outcome in add(entries) if outcome.meeting.title == "MB_03_04_26"]
    assert str(outcome.meeting.date) == date
    assert ("Its date may be" in outcome.message) == (date == "None")


def test_a_name_inside_a_later_file_settles_it_too(library, tmp_path):
    with (later := tmp_path / "year.csv").open("w", newline="") as file:
        rows = [
            (name, *line)
            for name in ("MB_03_17_26", "MB_05_06_26")
            for line in with_line(f"Item {name[3:5]}.")
        ]
        csv.writer(file).writerows([("meeting", "speaker", "text"), *rows])
    first = write_transcript(tmp_path / "MB_03_04_26.csv")
    dates = [outcome.meeting.date for outcome in add([Entry(first, "Mythbury"), Entry(later, "Mythbury")])]
    assert list(map(str, dates)) == ["2026-03-17", "2026-05-06", "2026-03-04"]
    assert search("crosswalk", Filters(until=dates[-1])).total == 1


@pytest.mark.parametrize(("body", "warned"), [("", True), ("Planning Board", False)])
def test_a_second_transcript_of_one_day_is_pointed_out(library, tmp_path, body, warned):
    first = stored(with_line("Good night."), input=Path("captions.vtt"))
    [outcome] = add(
        [Entry(write_transcript(tmp_path / "minutes.csv"), first.town.name, body, first.date, separate=True)]
    )
    assert (f"shares its day with {first.key}" in outcome.message) == warned


@pytest.mark.parametrize(("cell", "date"), [("17-Mar-26", "2026-03-17"), ("46098", "2026-03-17")])
def test_a_transcripts_own_date_column_dates_it(library, tmp_path, cell, date):
    header, *lines = write_transcript(path := tmp_path / "council.csv").read_text().splitlines()
    path.write_text("\n".join([f"date,{header}", *(f"{cell},{line}" for line in lines)]))
    [outcome] = add([Entry(path, "Mythbury")])
    assert (outcome.meeting.title, str(outcome.meeting.date)) == ("council", date)
