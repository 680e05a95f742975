"""Corrected details, towns of one name, and the files that go with a meeting."""

import datetime

import pytest
from typer.testing import CliRunner

from tests.library.factories import DAY, stored, with_line, write_transcript
from townvoice.cli import app
from townvoice.library.adding import add
from townvoice.library.entries import Entry, find_entries, with_agenda_beside
from townvoice.library.models import Meeting, Town


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_details_that_were_missing_are_applied_and_others_only_when_asked(library, tmp_path):
    command = ["add", write_transcript(tmp_path / "council.csv"), "--town", "Mythbury"]
    run(*command)
    assert run(*command, "--date", DAY, "--body", "Council").exit_code == 0
    assert run(*command, "--date", DAY, "--body", "Council").exit_code == 0
    corrected = [*command, "--date", "2026-03-18", "--body", "Plan Board"]
    refused, meeting = run(*corrected), Meeting.objects.get()
    assert (refused.exit_code, meeting.date, meeting.body) == (1, DAY, "Council")
    assert f'townvoice edit {meeting.key} --date 2026-03-18 --body "Plan Board"' in refused.output
    assert run(*corrected, "--update").exit_code == 0
    assert list(Meeting.objects.values_list("date", "body")) == [(datetime.date(2026, 3, 18), "Plan Board")]


def test_a_corrected_town_points_to_the_first_copy(library, tmp_path):
    file = write_transcript(tmp_path / "council.csv")
    mistaken, corrected = add([Entry(file, "Mythbry"), Entry(file, "Mythbury")])
    assert f"townvoice remove {mistaken.meeting.key}" in corrected.message


@pytest.mark.parametrize(
    ("columns", "first", "second", "towns", "status"),
    [
        ("town,state,code", "Vale,IL,171", "Vale,MA,252", {"Vale, IL": "171", "Vale, MA": "252"}, 0),
        ("city,state", "Springvale,IL", "Springvale,MA", {"Springvale, IL": "", "Springvale, MA": ""}, 0),
        ("town,place_code", "Springvale,171", "springvale,252", {"Springvale": "171"}, 1),
        ("town,place_code", "Springvale,0171", "Springvale,171.0", {"Springvale": "0171"}, 0),
        ("town,state,fips", "Springvale,,171", "Springvale,IL,171", {"Springvale": "171"}, 0),
    ],
)  # fmt: skip
def test_towns_of_one_name_are_never_merged(library, tmp_path, columns, first, second, towns, status):
    write_transcript(tmp_path / "a.csv")
    write_transcript(tmp_path / "b.csv", with_line("The budget is next."))
    (tmp_path / "list.csv").write_text(f"input,{columns}\na.csv,{first}\nb.csv,{second}\n")
    for _ in range(2):
        done = run("add", tmp_path / "list.csv", "--jobs", 1)
        assert (dict(Town.objects.values_list("name", "place_code")), done.exit_code) == (towns, status)
        assert ("another town of that name" in done.output) == bool(status)


def test_a_file_stored_before_its_state_was_read_is_not_stored_twice(library, tmp_path):
    file = write_transcript(tmp_path / "a.csv")
    states = [
        outcome.state for town in ("Springvale", "Springvale, IL") for outcome in add([Entry(file, town)])
    ]
    assert states == ["added", "known"]


def test_files_named_together_are_one_meeting_with_its_recording_and_agenda(library, tmp_path):
    write_transcript(tmp_path / "may.en.csv")
    (tmp_path / "may.m4a").write_bytes(b"sound")
    (tmp_path / "may.txt").write_text("1. Call to order\n2. Public comment\n3. Water rates\n")
    (outcome,) = add(find_entries([tmp_path / "may.*"], Entry("", "Mythbury")))
    assert (outcome.meeting.recording_file.name, outcome.entry.agenda.name) == ("may.m4a", "may.txt")
    assert outcome.meeting.title == "may"


def test_a_manifest_names_an_agenda(tmp_path):
    write_transcript(tmp_path / "a.csv")
    (tmp_path / "packet.txt").write_text("1. Water rates\n")
    (tmp_path / "list.csv").write_text("input,agenda\na.csv,packet.txt\n")
    (entry,) = find_entries([tmp_path], Entry("", "Mythbury"))
    assert with_agenda_beside(entry).agenda == tmp_path / "packet.txt"


def test_removing_with_a_damaged_index_says_what_happened(library):
    meeting = stored()
    library.related.path.write_bytes(b"damaged" * 1000)
    done = run("remove", meeting.key)
    assert (done.exit_code, Meeting.objects.count()) == (0, 0)
    assert done.output.startswith("Removed ")
    assert "townvoice reindex" in done.output


def test_a_town_typed_without_its_state_is_the_stored_one_unless_there_are_two(library, tmp_path):
    file = write_transcript(tmp_path / "council.csv")
    assert [outcome.state for outcome in add([Entry(file, "Fable Creek, ZZ")])] == ["added"]
    (again,) = add([Entry(file, "fable creek")])
    assert (again.state, again.meeting.town.name) == ("known", "Fable Creek, ZZ")
    assert [outcome.state for outcome in add([Entry(file, "Fable Creek, YY")])] == ["added"]
    (unsure,) = add([Entry(file, "Fable Creek")])
    assert "may be Fable Creek, YY or Fable Creek, ZZ" in unsure.message
