import datetime
import html

import pytest
from django.test import Client

from tests.web.fixtures import body, signed_in
from townvoice.library import corrections
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.models import Item, Meeting, Remark, Source
from townvoice.spans import TurnSpan
from townvoice.web import rising


def everything_published(client):
    """Every kind of page and reply that holds people's words."""
    paths = ["/", "/topics/", "/meetings/", "/api/rising", "/api/remarks?limit=200", "/search.atom"]
    paths += [
        "/recaps.atom",
        "/items/",
        "/towns/fable-creek/",
        *(f"/items/{item.id}/" for item in Item.objects.all()),
    ]
    paths += [f"/search.csv?scope={scope}" for scope in ("remarks", "speech")]
    for meeting in Meeting.objects.filter(date__gte="2026-11-01"):
        paths += [f"/meetings/{meeting.key}/", f"/api/meetings/{meeting.key}/salience"]
        paths += [f"/meetings/{meeting.key}/related/?s={at}" for at in range(10, 60, 10)]
        for remark in Remark.everything.filter(meeting=meeting):
            paths += [f"/remarks/{remark.id}/", f"/api/remarks/{remark.id}"]
    return {path: html.unescape(body(client.get(path))).lower() for path in paths}


def test_what_is_masked_redacted_or_withheld_shows_nowhere(visitor, showpiece):
    assert "pension" in everything_published(visitor)[f"/meetings/{showpiece.key}/"]  # and now it is cached
    turn = showpiece.turns.get(original__contains="pension")
    at = turn.original.index("pension")
    corrections.redact(showpiece, TurnSpan(turn.position, at, at + 7))
    withheld = Remark.objects.get(text__contains="veteran")
    corrections.withhold(withheld)
    rising.refresh()

    secrets = ["77 cider", "31 lantern", "555-0142", "example.org", "pension", "veteran", "bramblecote"]
    pages = everything_published(visitor)
    assert [(path, secret) for path, text in pages.items() for secret in secrets if secret in text] == []
    assert "300 mill street" in pages["/search.csv?scope=remarks"]
    assert visitor.get(f"/remarks/{withheld.id}/").status_code == 410
    for secret in secrets:
        assert visitor.get("/api/remarks", {"q": f'"{secret}"', "scope": "speech"}).json()["total"] == 0
        assert "<path" not in body(visitor.get(f"/meetings/{showpiece.key}/chart/", {"term": secret}))


@pytest.mark.parametrize("path", ["/search/", "/search.csv", "/search.atom", "/api/remarks"])
def test_only_editors_list_remarks_by_speaker(visitor, editor, path):
    asked = {"speaker": "Gallowglass"}
    assert [client.get(path, asked).status_code for client in (visitor, signed_in("resident"))] == [403, 403]
    listed = body(editor.get(path, asked))
    found = {remark.name for remark in Remark.objects.all() if f"/remarks/{remark.id}/" in listed}
    assert found == {"Edith Gallowglass"}


def test_a_local_recording_plays_only_for_editors_and_by_range(visitor, editor, showpiece, tmp_path):
    (file := tmp_path / "meeting.mp3").write_bytes(bytes(range(250)) * 4)
    Meeting.objects.filter(pk=showpiece.pk).update(recording=str(file))
    page, url = f"/meetings/{showpiece.key}/", f"/meetings/{showpiece.key}/recording"
    assert [url in body(client.get(page)) for client in (visitor, editor)] == [False, True]
    assert [client.get(url).status_code for client in (visitor, signed_in("resident"))] == [403, 403]

    part = editor.get(
        url, headers={"Range": "bytes=10-309", "Accept-Encoding": "gzip"}, REMOTE_ADDR="192.0.2.1"
    )
    assert (part.status_code, part["Content-Range"]) == (206, "bytes 10-309/1000")
    assert b"".join(part.streaming_content) == file.read_bytes()[10:310]
    assert (part["Content-Type"], part["Cache-Control"]) == ("audio/mpeg", "private, no-store")
    file.unlink()
    assert editor.get(url).status_code == 404


def test_every_reply_has_the_policy_and_noindex(visitor, showpiece):
    for path in ["/", f"/meetings/{showpiece.key}/", "/search.atom", "/api/remarks", "/nowhere"]:
        headers = visitor.get(path).headers
        assert (
            "default-src 'none'; script-src 'self'; style-src 'self';" in headers["Content-Security-Policy"]
        )
        assert "noindex" in headers["X-Robots-Tag"]
        assert (headers["X-Frame-Options"], headers["X-Content-Type-Options"]) == ("DENY", "nosniff")


def test_refusals_and_faults_show_nothing_of_the_inside(demo_library, monkeypatch):
    client = Client(SERVER_NAME="localhost", enforce_csrf_checks=True, raise_request_exception=False)
    monkeypatch.setattr("townvoice.web.views.overview.town_states", lambda: 1 / 0)
    replies = [
        client.get("/about/", headers={"Host": "other.example"}),
        client.post("/"),
        client.get("/x"),
        client.get("/"),
    ]
    assert [reply.status_code for reply in replies] == [400, 403, 404, 500]
    for reply in replies:
        assert "Go to the front page" in body(reply)
        assert not any(word in body(reply) for word in ("Traceback", "Django", "division", ".py"))


def test_a_sources_address_and_error_are_for_editors(visitor, editor, showpiece):
    Source.objects.create(url="https://feeds.example/?token=abc", town=showpiece.town, error="/home/me: full")
    for secret in ("token=abc", "/home/me"):
        assert [secret in body(client.get("/sources/")) for client in (visitor, editor)] == [False, True]


def test_markup_in_anything_added_stays_text(visitor, tmp_path):
    tag = "<img src=x onerror=alert(1)>"
    (file := tmp_path / "notes.csv").write_text(
        f"start,end,speaker,text\n0,5,{tag},Zebra crossing 1 <2 & more.\n"
    )
    [added] = add([Entry(file, f"Tagton {tag}", body=tag, title=tag, date=datetime.date(2026, 12, 31))])
    key = added.meeting.key
    for path in [
        "/",
        "/meetings/",
        "/topics/",
        "/towns/",
        f"/towns/{added.meeting.town.slug}/",
        f"/items/{added.meeting.items.first().id}/",
        f"/meetings/{key}/?term={tag}",
        "/search/?q=zebra&scope=speech",
        f"/search/?q={tag}&town={tag}",
    ]:
        text = body(visitor.get(path))
        assert "&lt;img" in text, path
        assert tag not in text and "1 <2" not in text, path
