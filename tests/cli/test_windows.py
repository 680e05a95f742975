"""What differs on Windows, brought about here."""

import os
import sys
from types import SimpleNamespace

import pytest
import typer.core

from tests.library.factories import LINES, stored, write_transcript
from townvoice import cli

VIETNAMESE = tuple((speaker, text.replace("crosswalk", "Nguyễn crosswalk")) for speaker, text in LINES)


def test_output_redirected_as_cp1252_is_utf8(townvoice, library, tmp_path):
    stored(VIETNAMESE)
    transcript = write_transcript(tmp_path / "a.csv", VIETNAMESE)
    for arguments in (["extract", transcript], ["search", "crosswalk"], ["extract", "Nguyễn.vtt"]):
        done = townvoice(*arguments, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
        assert "Nguyễn" in done.stdout + done.stderr
        assert "Traceback" not in done.stderr


def test_a_star_in_a_query_is_not_taken_for_files(library, tmp_path, monkeypatch, capsys):
    stored()
    (tmp_path / "crossing-guards.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(cli, "_stop_cleanly_on_signals", lambda: None)
    monkeypatch.setattr(sys, "argv", ["townvoice", "search", "cross*"])
    with pytest.raises(SystemExit):
        cli.main()
    assert "crosswalk" in capsys.readouterr().out


def test_a_star_among_inputs_is_taken_for_files(townvoice, tmp_path):
    write_transcript(tmp_path / "a.csv")
    (tmp_path / "a.m4a").write_bytes(b"its recording, which is not transcribed")
    done = townvoice("extract", "a.*", cwd=tmp_path)
    assert (done.returncode, "crosswalk" in done.stdout) == (0, True)
