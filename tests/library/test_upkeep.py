import datetime
import json
import re
import shutil
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.library.factories import LINES, TOBIAS, stored, write_transcript
from townvoice.cli import app
from townvoice.debate.models import Passage, Post
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, open_library, upkeep
from townvoice.library.backups import back_up
from townvoice.library.labelling import set_checked
from townvoice.library.models import Correction, Meeting, Remark, Town
from townvoice.library.queries import Filters
from townvoice.library.search import search


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_removing_leaves_nothing_to_find(library):
    gone, kept = stored(), stored(town="Mythbury")
    assert upkeep.remove([gone]) is None
    assert [hit.meeting for hit in search("crosswalk").hits] == [kept]
    assert library.related.keys() == {kept.key}
    assert [town.name for town in Town.objects.all()] == ["Mythbury"]


def test_peoples_work_is_removed_only_by_force_and_with_a_backup(library):
    plain, corrected = stored(), stored(town="Mythbury")
    corrections.join(corrected, 0)
    with pytest.raises(TownVoiceError, match="has 1 correction, so nothing was removed"):
        upkeep.remove([plain, corrected])
    assert search("crosswalk").total == 2
    backup = upkeep.remove([plain, corrected], force=True)
    assert not Meeting.objects.exists()
    open_library(backup, create=False)
    assert (Correction.objects.count(), search("crosswalk").total) == (1, 2)


def test_residents_posts_count_as_peoples_work(library):
    meeting = stored()
    about = Passage.objects.create(meeting=meeting, revision=meeting.revision)
    question = Post.objects.create(meeting=meeting, about=about)
    Post.objects.create(meeting=meeting, parent=question, thread=question)
    with pytest.raises(TownVoiceError, match="2 posts"):
        upkeep.remove([meeting])
    upkeep.remove([meeting], force=True)
    assert not Post.objects.exists()


def test_a_backup_overwrites_nothing(library, tmp_path):
    back_up(tmp_path / "copy")
    with pytest.raises(TownVoiceError, match="already exists"):
        back_up(tmp_path / "copy")


def test_a_new_date_and_town_keep_the_ids(library):
    meeting, day = stored(), datetime.date(2020, 1, 2)
    ids = [remark.id for remark in meeting.remarks.all()]
    upkeep.edit(meeting, town="Mythbury", date=day)
    assert search("crosswalk").total == search("crosswalk", Filters("Mythbury", until=day)).total == 1
    assert [remark.id for remark in meeting.remarks.all()] == ids
    assert stored().key != meeting.key


def test_reanalysis_does_not_lose_a_fix_made_meanwhile(library, monkeypatch):
    meeting, prepare = stored(), upkeep.reanalysing.prepare

    def interrupted(*arguments):
        if not meeting.corrections.exists():
            corrections.withhold(meeting.remarks.first())
        return prepare(*arguments)

    monkeypatch.setattr(upkeep.reanalysing, "prepare", interrupted)
    assert len(list(upkeep.reanalyze([meeting]))) == 1
    assert meeting.remarks.count() == 1


def test_a_damaged_related_index_does_not_hold_up_a_redaction(library):
    meeting = stored()
    library.related.path.write_bytes(b"damaged" * 999)
    corrections.withhold(meeting.remarks.first())
    assert not search("crosswalk").total
    assert stored(town="Mythbury").related_pending
    assert upkeep.reindex() == 2


def test_a_reporters_commands(library, tmp_path):
    transcript = write_transcript(tmp_path / "council_2026-03-17.csv")
    added = run("add", transcript, tmp_path / "missing.vtt", "--town", "Mythbury", "--jobs", 1)
    assert (added.exit_code, added.stdout) == (1, "")
    assert "2 public remarks" in added.stderr
    [row] = json.loads(run("list", "-f", "json").stdout)
    [hit] = json.loads(run("search", "rent control", "landlord", "--until", "2026-03", "-f", "json").stdout)
    assert (hit["meeting"], hit["date"], hit["kind"]) == (row["id"], "2026-03-17", "comment")
    assert "Nothing matches" in run("search", "rent", "--since", "2027").stderr
    assert "School Board" in run("edit", row["id"], "--body", "School Board").stderr
    assert "1 meeting analysed" in run("reanalyze").stderr
    shutil.rmtree(library.folder / "related")
    run("reindex")
    assert library.related.keys() == {row["id"]}
    assert re.search(r"2 remarks and \d items from 1 meeting", run("export", tmp_path / "out").stderr)
    run("backup", tmp_path / "copy")
    run("remove", row["id"])
    assert "No meetings" in run("list").stderr
    assert "Mythbury" in run("list", "--library", tmp_path / "copy").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "rent", "--town", "Fabel"], "Choose from: Fable Creek, ZZ"),
        (["search", "rent", "--topic", "Dragons"], "no topic"),
        (["search", "rent", "--since", "3/4/2026"], "may be"),
        (["export", "out", "--since", "2027", "--until", "2026"], "Swap the dates"),
        (["remove", "abc"], "No meeting has the id"),
    ],
)
def test_a_mistake_is_named(library, arguments, message):
    stored()
    with pytest.raises(TownVoiceError, match=message):
        run(*arguments)


def with_recording(folder, town="Fable Creek"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "council.mp3").write_bytes(b"sound")
    return stored(town=town, input=folder / "council.mp3")


def test_a_backup_plays_its_own_copy_of_an_upload(library, tmp_path):
    meeting = with_recording(library.folder / "uploads/1")
    backup = back_up(tmp_path / "copy")
    upkeep.remove([meeting])
    assert not (library.folder / "uploads/1").exists()
    open_library(backup.rename(tmp_path / "moved"), create=False)
    assert Meeting.objects.get().recording_file.read_bytes() == b"sound"


@pytest.mark.parametrize("folder", ["tapes", "uploads", "uploads/mine", "../tapes"])
def test_removing_never_deletes_a_users_own_recording(library, folder):
    upkeep.remove([with_recording(library.folder / folder)])
    assert (library.folder / folder / "council.mp3").exists()


def test_an_upload_stays_while_another_meeting_plays_it(library):
    gone, kept = (with_recording(library.folder / "uploads/1", town) for town in ("Mythbury", "Fable Creek"))
    upkeep.remove([gone])
    assert kept.recording_file


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ([], ["Tobias Wren", "Odile Farthing"]),
        (["--kind", "Comment"], ["Tobias Wren", "Odile Farthing"]),
        (["--kind", "hearing"], []),
        (["--kind", "hearing", "--latest"], []),
        (["--speaker", "odile", ""], ["Odile Farthing"]),
        (["crosswalk", "--kind", "comment"], ["Odile Farthing"]),
    ],
)
def test_filters_alone_list_the_remarks(library, arguments, names):
    stored()
    hits = json.loads(run("search", *arguments, "-f", "json", "--library", library.folder).stdout)
    assert [hit["name"] for hit in hits] == names


def test_latest_gives_the_newest_meeting_in_the_order_spoken(library):
    newest = stored()
    stored(town="Mythbury", date=datetime.date(2025, 1, 6))
    shown = run("search", "--latest", "--library", library.folder).stdout
    assert re.findall(r"\w{12}-\d+", shown) == [remark.id for remark in newest.remarks.all()]


def test_a_batch_with_no_town_is_refused_once(library, tmp_path):
    files = [write_transcript(tmp_path / name) for name in ("a.csv", "b.csv")]
    with pytest.raises(TownVoiceError, match="None of the 2 inputs has a town"):
        run("add", *files, "--library", library.folder)


@pytest.mark.parametrize(("checked", "names"), [(True, ["Odile Farthing", "Tobias Wren"]), (False, [])])
def test_a_checked_meeting_keeps_its_remarks_under_a_new_model(library, monkeypatch, checked, names):
    meeting = stored()
    set_checked(meeting, checked)
    monkeypatch.setattr("townvoice.remarks.find_remarks", lambda meeting, **_: replace(meeting, model="deaf"))
    [(meeting, error)] = upkeep.reanalyze([meeting])
    corrections.fix_words(meeting, TOBIAS, LINES[TOBIAS][1].replace("marmalade", "jam"))
    assert (error, [remark.name for remark in meeting.remarks.all()]) == (None, names)
    assert search("jam", Filters(topic="Housing")).total == checked


def test_a_label_can_still_be_fixed_and_undone_in_a_checked_meeting(library):
    set_checked(meeting := stored())
    fix = corrections.set_label(meeting, "kind", "other", TOBIAS)
    assert meeting.remarks.count() == 1
    corrections.undo(fix)
    assert meeting.remarks.count() == 2


def test_training_on_checked_meetings_gives_the_library_its_own_model(library):
    checked, other = stored(), stored(town="Mythbury")
    set_checked(checked)
    ids = set(Remark.objects.values_list("id", flat=True))
    assert "townvoice reanalyze" in run("train", "--library", library.folder).stderr
    assert "2 public remarks, as checked" in run("reanalyze", "-j", 1, "--library", library.folder).stderr
    assert Meeting.objects.get(pk=other.pk).model != other.model
    assert set(Remark.objects.values_list("id", flat=True)) == ids


def test_a_question_finds_the_same_in_any_order(library):
    stored()
    asked = ["search", "What about the crosswalk and dragons?", "--library", library.folder]
    assert "Odile Farthing" in run(*asked).stdout
    assert "Odile Farthing" in run(*asked, "--latest").stdout
