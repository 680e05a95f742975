import subprocess
import sys

import pytest

from townvoice import drafts

# Dies, with no chance to tidy up, just before its nth rename or deletion.
KILLED_WRITER = """
import os, pathlib, sys
from townvoice import drafts
steps = iter(range(int(sys.argv[2]), -1, -1))
with drafts.replacing(pathlib.Path(sys.argv[1])) as draft:
    for name in "ab":
        (draft / name).write_text("new")
    sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and not next(steps) and os._exit(9))
"""


def contents(folder):
    return {file.name: file.read_text() for file in folder.iterdir()}


@pytest.fixture
def target(tmp_path):
    (tmp_path / "model").mkdir()
    for name in ("a", "b", "notes"):
        (tmp_path / "model" / name).write_text("old")
    return tmp_path / "model"


@pytest.mark.parametrize(("step", "left"), [(0, "old"), (1, "old"), (2, "new"), (3, "new")])
def test_a_kill_at_any_step_leaves_the_old_folder_or_the_new(target, step, left):
    assert (
        subprocess.run([sys.executable, "-c", KILLED_WRITER, target, str(step)], check=False).returncode == 9
    )
    drafts.finish_swap(target)
    assert contents(target) == {"a": left, "b": left, "notes": "old"}
    with drafts.replacing(target):
        pass
    assert list(target.parent.iterdir()) == [target]


def test_an_error_leaves_the_old_folder_and_no_draft(target):
    with pytest.raises(OSError, match="full"), drafts.replacing(target) as draft:
        (draft / "a").write_text("new")
        raise OSError("the disk is full")
    assert set(contents(target).values()) == {"old"}
    assert list(target.parent.iterdir()) == [target]


def test_only_the_files_named_are_replaced_or_deleted(target):
    with drafts.replacing(target, only=["a", "b"]) as draft:
        (draft / "a").write_text("new")
        assert not draft.is_relative_to(target)
    assert contents(target) == {"a": "new", "notes": "old"}


def test_the_working_folder_is_filled_where_it_is(target, monkeypatch):
    monkeypatch.chdir(target)
    with drafts.replacing(target) as draft:
        (draft / "a").write_text("new")
    assert contents(target.cwd()) == {"a": "new", "b": "old", "notes": "old"}


def test_a_draft_that_is_being_written_is_not_taken_for_an_abandoned_one(target):
    with drafts.replacing(target) as slow:
        with drafts.replacing(target) as quick:
            (quick / "a").write_text("quick")
        (slow / "b").write_text("slow")
    assert contents(target) == {"a": "quick", "b": "slow", "notes": "old"}


def test_files_for_another_disk_are_drafted_in_private_and_copied_once_whole(target, tmp_path, monkeypatch):
    (private := tmp_path / "library").mkdir()
    monkeypatch.setattr(drafts, "_can_rename", lambda source, destination: False)
    with drafts.replacing(target, only=["a", "b"], private=private) as draft:
        (draft / "a").write_text("new")
        assert draft.is_relative_to(private)
        assert not [*tmp_path.glob(".*"), *target.glob(".*")]
    assert contents(target) == {"a": "new", "notes": "old"}
    assert not list(private.iterdir())


def test_a_file_is_replaced_whole_or_left_as_it_was(tmp_path):
    file = tmp_path / "new folder" / "key"
    drafts.write_whole(file, b"first")
    drafts.write_whole(file, b"second")
    with pytest.raises(TypeError):
        drafts.write_whole(file, "not bytes")
    assert [(each.name, each.read_bytes()) for each in file.parent.iterdir()] == [("key", b"second")]
    assert sys.platform == "win32" or file.stat().st_mode & 0o777 == 0o600
