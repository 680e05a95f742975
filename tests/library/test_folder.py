import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.management import call_command
from django.db import connections

from townvoice.errors import TownVoiceError
from townvoice.library import open_library
from townvoice.library.models import Town


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version=2", "newer TownVoice"),
        (
            "INSERT INTO django_migrations (app, name, applied) VALUES ('debate', '0099_later', '')",
            "newer TownVoice",
        ),
        ("PRAGMA application_id=7", "not a TownVoice library"),
    ],
)
def test_what_cannot_be_opened_is_left_untouched(library, change, message):
    connections.close_all()
    with closing(sqlite3.connect(library.database)) as database, database:
        database.execute(change)
    before = contents(library.folder)
    with pytest.raises(TownVoiceError, match=message):
        open_library(library.folder)
    assert contents(library.folder) == before


def test_mistaken_paths_are_named(library, tmp_path):
    (tmp_path / "library.sqlite3").write_text("not a database, though it is long enough to have a header" * 9)
    with pytest.raises(TownVoiceError, match="is damaged"):
        open_library(tmp_path)
    with pytest.raises(TownVoiceError, match="this is a file"):
        open_library(library.database)
    with pytest.raises(TownVoiceError, match="no library here"):
        open_library(tmp_path / "typo", create=False)
    assert not (tmp_path / "typo").exists()


def test_the_last_library_opened_is_the_one_in_use(library, tmp_path):
    Town.objects.create(name="Mythbury", slug="mythbury")
    other = open_library(tmp_path / "other")
    assert not Town.objects.exists()
    assert other.database.stat().st_mode & 0o077 == 0
    open_library(library.folder)
    assert Town.objects.count() == 1


def test_processes_may_start_a_library_together(tmp_path):
    script = "import sys, townvoice.library as l; l.open_library(sys.argv[1])"
    starts = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "new"]) for _ in range(2)]
    assert [process.wait() for process in starts] == [0, 0]


def test_the_migrations_match_the_models(library, capsys):
    call_command("makemigrations", "library", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
