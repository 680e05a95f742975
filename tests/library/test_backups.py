"""Backing up, restoring, and libraries that are damaged."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from benchmarks.web_rig import running
from tests.library.factories import stored, with_line
from townvoice.errors import TownVoiceError
from townvoice.library import open_library
from townvoice.library.backups import back_up, restore
from townvoice.library.export import export
from townvoice.library.folder import close_library
from townvoice.library.models import Meeting, Town
from townvoice.library.search import search

PAGE = 4096
# Dies, with no chance to tidy up, as it puts the finished draft on the disk.
KILLED = "import os; os.fsync = lambda file: os._exit(9); from townvoice.cli import main; main()"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def zero_page(database, number):
    with database.open("rb+") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def zero_table(database, table="library_remark"):
    with closing(sqlite3.connect(database)) as connection:
        (root,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    zero_page(database, root)


RUINS = {
    "a zeroed table": zero_table,
    "a zeroed header": lambda database: zero_page(database, 1),
    "cut to nothing": lambda database: database.write_bytes(b""),
    "cut in half": lambda database: database.write_bytes(database.read_bytes()[: 20 * PAGE]),
    "deleted": lambda database: database.unlink(),
}


@pytest.fixture
def backup(library, tmp_path):
    """It has one meeting. The library has gained another since, and is closed."""
    stored()
    folder = back_up(tmp_path / "backup")
    stored(town="Mythbury")
    close_library()
    return folder


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_library_is_refused_and_then_restored(library, backup, tmp_path, ruin):
    export(tmp_path / "data")
    close_library()
    published, backed_up = contents(tmp_path / "data"), contents(backup)
    RUINS[ruin](library.database)
    ruined = library.database.exists() and library.database.read_bytes()
    for write, folder in ((export, "data"), (back_up, "second")):
        with pytest.raises(TownVoiceError, match=r"is damaged \(.+\).*townvoice restore"):
            open_library(library.folder)
            write(tmp_path / folder)
    close_library()
    assert contents(tmp_path / "data") == published
    assert not (tmp_path / "second").exists()

    kept = restore(backup, library.folder) / library.database.name
    assert (kept.exists() and kept.read_bytes()) == ruined
    assert contents(backup) == backed_up
    assert open_library(library.folder).related.keys() == {Meeting.objects.get().key}
    assert search("crosswalk").total == 1


def test_a_blank_page_at_the_end_of_a_long_value_is_noticed(library, tmp_path):
    Town.objects.filter(pk=stored().town_id).update(place_code="long " * 3000 + "the very end")
    close_library()
    zero_page(library.database, library.database.read_bytes().index(b"the very end") // PAGE + 1)
    with pytest.raises(TownVoiceError, match="a page of it is blank"):
        back_up(tmp_path / "backup")


def test_any_command_that_meets_damage_names_it(library, backup, townvoice):
    zero_table(library.database, "library_meeting")
    done = townvoice("list")
    assert done.returncode == 1
    assert done.stderr.startswith(f"townvoice: {library.database}: the library is damaged")


def test_a_restore_can_be_undone(library, backup):
    kept = restore(backup, library.folder)
    restore(kept, library.folder)
    open_library(library.folder)
    assert search("crosswalk").total == 2


@pytest.mark.parametrize("ruin", RUINS)
def test_a_damaged_backup_changes_nothing(library, backup, ruin):
    RUINS[ruin](backup / library.database.name)
    before = contents(library.folder)
    with pytest.raises(TownVoiceError, match=r"this backup is damaged|this is no backup"):
        restore(backup, library.folder)
    assert contents(library.folder) == before


def test_a_newer_releases_backup_and_the_library_itself_are_refused(library, backup):
    with closing(sqlite3.connect(backup / library.database.name)) as connection:
        connection.execute("PRAGMA user_version=99")
    with pytest.raises(TownVoiceError, match=f"{backup}: .* newer TownVoice"):
        restore(backup, library.folder)
    with pytest.raises(TownVoiceError, match="the library itself"):
        restore(library.folder, library.folder)


def test_the_log_of_a_killed_process_is_kept_with_its_own_database(library, backup, tmp_path):
    stored(with_line("This is only in the log."), town="Taleton")
    killed = tmp_path / "killed"
    subprocess.run(
        [sys.executable, "-c", "import shutil, sys; shutil.copytree(*sys.argv[1:])", library.folder, killed],
        check=True,
    )
    assert (killed / "library.sqlite3-wal").stat().st_size
    kept = restore(backup, killed)
    for folder, meetings in ((killed, 1), (kept, 3)):
        open_library(folder)
        assert search("crosswalk").total == meetings


def test_a_damaged_index_is_left_out_of_a_backup_and_built_again(library, tmp_path, townvoice):
    meeting = stored()
    library.related.path.write_bytes(b"damaged" * 1000)
    done = townvoice("restore", back_up(tmp_path / "backup"), "--library", tmp_path / "new laptop")
    assert (done.returncode, "Restored 1 meeting" in done.stderr) == (0, True)
    assert open_library(tmp_path / "new laptop").related.keys() == {meeting.key}


def test_a_served_library_is_not_restored_and_a_stop_leaves_no_log(library, backup):
    with running("serve") as server, httpx.Client(trust_env=False) as client:
        assert client.get(server.url).status_code == 200
        stored(town="Taleton")
        close_library()
        with pytest.raises(TownVoiceError, match="in use"):
            restore(backup, library.folder)
    assert not list(library.folder.rglob("*-wal"))


@pytest.mark.parametrize("command", [["export", "--names"], ["backup"]])
def test_a_kill_leaves_nothing_unmasked_where_files_are_published(library, tmp_path, command):
    stored()
    site = tmp_path / "site"
    killed = subprocess.run([sys.executable, "-c", KILLED, *command, site / "data"], check=False)
    assert (killed.returncode, contents(site)) == (9, {})
    open_library(library.folder)
    assert not list(library.folder.glob(".*"))
