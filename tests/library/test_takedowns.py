"""What was hidden after a backup stays hidden when the backup is restored."""

import shutil

import pytest

from tests.accounts.people import person, quick_hashing  # noqa: F401
from tests.debate.factories import ask
from tests.library.factories import LINES, remark_at, span_of, stored, write_transcript
from townvoice.accounts import people
from townvoice.debate import posting
from townvoice.debate.models import Post
from townvoice.library import corrections, open_library, upkeep
from townvoice.library.backups import back_up, restore
from townvoice.library.entries import Entry
from townvoice.library.folder import close_library
from townvoice.library.models import Correction, Meeting
from townvoice.library.search import search


def put_back(backup, library, **options):
    close_library()
    restore(backup, library.folder)
    open_library(library.folder, **options)


def found(*words):
    return [search(word).total for word in words]


@pytest.mark.parametrize("is_ruined", [False, True])
def test_words_stay_hidden_and_can_still_be_shown_again(library, tmp_path, is_ruined):
    meeting = stored()
    redone = corrections.redact(meeting, span_of(meeting, "parking garage"))
    corrections.undo(redone)
    backup = back_up(tmp_path / "backup")
    corrections.redo(redone)
    meeting.refresh_from_db()
    corrections.fix_words(meeting, 3, meeting.turns.get(position=3).original.replace("Barnaby", "Barney"))
    corrections.redact(meeting, span_of(meeting, "Barney Thistlewood"))
    corrections.undo(corrections.redact(meeting, span_of(meeting, "crosswalk")))
    corrections.withhold(remark_at(meeting, "marmalade"))
    if is_ruined:
        close_library()
        library.database.write_bytes(b"")
    for _ in range(2):
        put_back(backup, library, publishing=False)
        assert found("Barnaby", "Thistlewood", "marmalade", "garage", "crosswalk") == [0, 0, 0, 0, 1]
        assert Correction.objects.count() == 3
    corrections.undo(Correction.objects.get(action="withhold"))
    put_back(backup, library)
    assert found("Thistlewood", "marmalade") == [0, 1]


def test_words_hidden_in_a_later_transcript_hold_the_meeting_back(library, tmp_path, capsys):
    meeting, backup = stored(), back_up(tmp_path / "backup")
    longer = write_transcript(tmp_path / "second.csv", [("Chair", "Please take your seats."), *LINES])
    upkeep.replace_transcript(meeting, Entry(longer, "Fable Creek, ZZ"))
    corrections.redact(meeting, span_of(meeting, "Barnaby Thistlewood"))
    put_back(backup, library)
    assert Meeting.objects.get().held and found("Thistlewood") == [0]
    assert "is not published until an editor has looked" in capsys.readouterr().err


def test_posts_stay_hidden_deleted_and_edited(library, tmp_path):
    meeting = stored()
    hidden, deleted, edited, shown_again = (ask(meeting, text=f"Post {letter}.") for letter in "ABCD")
    backup = back_up(tmp_path / "backup")
    for post in (hidden, shown_again):
        posting.moderate(post, publish=False)
    posting.moderate(shown_again, publish=True)
    posting.delete(deleted)
    posting.edit(edited, edited.relation, "Second thoughts.")
    put_back(backup, library)
    assert list(Post.objects.values_list("state", "text")) == [
        ("hidden", "Post A."),
        ("deleted", ""),
        ("published", "Second thoughts."),
        ("published", "Post D."),
    ]


def test_accounts_get_back_no_old_password_or_role_and_gain_none(library, tmp_path):
    dismissed, promoted, gone = person("dismissed", "editor"), person("promoted"), person("gone")
    backup = back_up(tmp_path / "backup")
    people.set_role(dismissed, "suspended")
    people.set_role(promoted, "owner")
    promoted.set_password("a newer password")
    promoted.save()
    people.close(gone)
    put_back(backup, library)
    assert [people.role_of(people.find(name)) for name in ("dismissed", "promoted")] == [
        "suspended",
        "resident",
    ]
    assert people.find("promoted").check_password("a newer password") and not people.named("gone")


def test_a_newer_backup_teaches_a_new_machine_what_an_older_one_must_hide(library, tmp_path):
    meeting, older = stored(), back_up(tmp_path / "older")
    corrections.withhold(remark_at(meeting, "marmalade"))
    newer = back_up(tmp_path / "newer")
    close_library()
    shutil.rmtree(library.folder)
    for backup in (newer, older):
        put_back(backup, library)
    assert found("marmalade", "crosswalk") == [0, 1]
