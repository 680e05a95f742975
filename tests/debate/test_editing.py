"""A writer changes a post after it is published."""

import json

import pytest

from tests.accounts.people import as_person, person, stranger, text
from tests.debate.factories import ask, reply
from townvoice.debate import posting, rdf
from townvoice.debate.models import Post, State, TrustedAuthor
from townvoice.debate.rdf.importing import import_file
from townvoice.errors import TownVoiceError


def test_only_its_writer_edits_a_post_and_sees_any_mask_first(meeting):
    post = ask(meeting, by=person("ada"))
    posting.moderate(post, publish=True)
    url, sent = (
        f"{post.get_absolute_url()}edit/",
        {"relation": post.relation, "text": "Call me on 555-867-5309."},
    )
    assert as_person("ed", "editor").post(url, sent).status_code == 403
    assert "How fast?</textarea>" in text(as_person("ada").get(url))
    assert "Not posted yet" in text(as_person("ada").post(url, sent))
    as_person("ada").post(url, sent | {"previewed": "Call me on [withheld]."})
    shown = text(stranger().get(post.get_absolute_url()))
    assert ("Call me on [withheld]." in shown, "edited" in shown, "How fast?" in shown) == (True, True, False)


def test_an_edit_gets_past_no_editor(meeting):
    post = ask(meeting, by=person("ada"))
    seen = Post.objects.get()
    posting.edit(post, post.relation, "Something else.")
    with pytest.raises(TownVoiceError, match="just changed"):
        posting.moderate(seen, publish=True)
    posting.moderate(post, publish=True)
    reply(post)
    with pytest.raises(TownVoiceError, match="has replies"):
        posting.edit(post, "evidence", "Something else.")
    TrustedAuthor.objects.all().delete()
    posting.edit(post, post.relation, "A third thing.")
    assert post.state == State.WAITING
    posting.moderate(post, publish=False)
    with pytest.raises(TownVoiceError, match="hidden"):
        posting.edit(post, post.relation, "A fourth thing.")


def test_an_edit_reaches_an_imported_copy_and_an_older_export_does_not_undo_it(meeting, tmp_path):
    post, older, newer = ask(meeting), tmp_path / "older.jsonld", tmp_path / "newer.jsonld"
    older.write_text(rdf.export(), encoding="utf-8")
    posting.edit(post, post.relation, "How many cars?")
    newer.write_text(rdf.export(), encoding="utf-8")
    assert json.loads(rdf.export())["first"]["items"][0]["modified"].endswith("Z")
    Post.objects.all().delete()
    assert [import_file(file, publish=True).added for file in (older, newer, newer, older)] == [1, 1, 0, 0]
    assert Post.objects.get().text == "How many cars?"
