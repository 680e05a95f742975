"""A library that release 0.1.0 wrote, with every kind of fix, labellings, posts and accounts."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from django.contrib.auth import authenticate
from django.test import Client

from tests.library_fixtures import close_library
from townvoice import privacy
from townvoice.debate.models import Post
from townvoice.debate.passages import refresh
from townvoice.library import corrections, labelling, open_library
from townvoice.library.models import Correction, Meeting
from townvoice.library.published import View
from townvoice.library.search import search

STORED = Path(__file__).parent / "stored_libraries" / "format-1"
BEFORE = json.loads((STORED / "published.json").read_text(encoding="utf-8"))
MARCH, APRIL, JAPANESE, DOCUMENT, CAPTIONED = BEFORE["meetings"]


@pytest.fixture(scope="module")
def upgraded_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    (folder / "library.sqlite3").write_bytes(gzip.decompress((STORED / "library.sqlite3.gz").read_bytes()))
    shutil.copytree(STORED / "related", folder / "related")
    open_library(folder)
    close_library()
    return folder


@pytest.fixture
def upgraded(upgraded_folder, tmp_path):
    yield open_library(shutil.copytree(upgraded_folder, tmp_path / "library"))
    close_library()


def shown(key):
    return " ".join(turn.text for turn in View(Meeting.objects.get(key=key)).turns)


@pytest.mark.parametrize("key", [MARCH, APRIL, JAPANESE, DOCUMENT])
def test_the_same_words_are_published(upgraded, key):
    assert shown(key) == " ".join(BEFORE["meetings"][key]["turns"])
    assert Client(SERVER_NAME="localhost").get(f"/meetings/{key}/").status_code == 200


@pytest.mark.parametrize("key", [MARCH, APRIL, CAPTIONED])
def test_settled_remarks_are_published_as_they_were(upgraded, key):
    meeting = Meeting.objects.get(key=key)
    settled = [one for one in BEFORE["meetings"][key]["remarks"] if one["verified"] or meeting.checked]
    assert settled
    for before in settled:
        remark = meeting.remarks.get(id=before["id"])
        assert (remark.kind, remark.text, remark.verified) == (
            before["kind"],
            before["text"],
            before["verified"],
        )
        assert remark.name == before["name"] or not before["verified"]
    assert meeting.withheld_count == (key != APRIL)


def test_labellings_posts_and_accounts_are_whole(upgraded):
    alpha = labelling.agreement()
    assert [alpha.section, alpha.role] == BEFORE["alpha"]
    assert authenticate(username="ann", password="a fictional password").is_superuser
    about = [post.about for post in Post.objects.exclude(about=None)]
    refresh(about)
    assert [passage.text[:22] for passage in about] == ["Drivers race past the ", "Revenue from the parki"]
    assert Meeting.objects.get(key=MARCH).remarks.get().topic == "Other"
    assert not search("marmalade Tobias").hits or search("marmalade Tobias").hits[0].meeting.key == APRIL


def test_old_fixes_can_be_undone_and_redone(upgraded):
    for entry in Correction.objects.filter(meeting__key=MARCH):
        (corrections.redo if entry.undone_at else corrections.undo)(entry)
    words = shown(MARCH)
    assert words.startswith("Good evening. I call")
    for said in ("we certainly have a full quorum", "my son was", "Barnaby Thistlewood", "marmalade factory"):
        assert said in words


def test_a_release_with_new_masks_applies_them_on_opening(upgraded, monkeypatch):
    find_masks = privacy.find_masks

    def masking_more(meeting, *agenda):
        found = find_masks(meeting, *agenda)
        return privacy.Masks([[(0, 5)], *found.details[1:]], found.names)

    monkeypatch.setattr(privacy, "find_masks", masking_more)
    monkeypatch.setattr(privacy, "masks_version", lambda: "later")
    open_library(upgraded.folder, publishing=False)
    assert shown(MARCH).startswith("Order, order")
    open_library(upgraded.folder)
    assert shown(MARCH).startswith("[withheld], order")
    assert Meeting.objects.get(key=MARCH).remarks.get().verified
