import datetime
import re

import pytest
from django.utils import timezone

from tests.web.fixtures import body, signed_in
from townvoice.library import corrections
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting, Remark, Source, Status
from townvoice.web import rising, trends, wording
from townvoice.web.playback import playback
from townvoice.web.transcript import layout_of


def test_an_empty_library_says_how_to_fill_it(library):
    client = signed_in("resident")
    assert "townvoice add" in body(client.get("/"))
    for path in (
        "/search/",
        "/topics/",
        "/meetings/",
        "/sources/",
        "/towns/",
        "/recaps.atom",
        "/search.csv",
        "/search.atom",
        "/api/topics",
    ):
        assert client.get(path).status_code == 200


@pytest.mark.parametrize(
    ("days", "error", "warning"), [(1, "", []), (8, "", ["stale"]), (1, "HTTP 500", ["failing"])]
)
def test_the_front_page_names_ailing_sources(visitor, showpiece, days, error, warning):
    read = timezone.now() - datetime.timedelta(days=days)
    Source.objects.create(url="https://feeds.example/", town=showpiece.town, succeeded_at=read, error=error)
    assert re.findall(r"Fable Creek: its source is (\w+)", body(visitor.get("/"))) == warning


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"remark_count": 1}, "1 public remark"),
        ({}, "No public remarks found"),
        ({"gaps": [[0, 900]]}, "No public remarks found, but the transcript has gaps"),
        ({"model": ""}, "Remarks are not looked for in this language"),
        ({"status": Status.FAILED}, "Could not be fetched or read"),
    ],
)
def test_nobody_spoke_never_looks_like_we_missed_it(fields, said):
    assert wording.outcome(Meeting(**{"status": Status.ANALYSED, "model": "1"} | fields)) == said


@pytest.mark.parametrize(
    ("url", "element", "link", "seeks"),
    [
        ("https://youtu.be/fictional00", "", "https://www.youtube.com/watch?v=fictional00&t=75s", True),
        ("https://town.example/a.mp4", "video", "https://town.example/a.mp4#t=75", True),
        ("https://town.example/player/clip/7", "", "https://town.example/player/clip/7?entrytime=75", True),
        ("https://town.example/watch", "", "https://town.example/watch", False),
        ("javascript:alert(1)", "", "", False),
    ],
)
def test_a_remark_plays_from_its_moment_whatever_the_source(url, element, link, seeks):
    found = playback(Meeting(play_url=url), 75.5, 90, editor=False)
    assert (found.element, found.link, found.link_seeks) == (element, link, seeks)


def test_the_chart_marks_periods_and_offers_terms(visitor, showpiece):
    page = body(visitor.get(f"/meetings/{showpiece.key}/"))
    marks = re.findall('aria-label="Zoom into (.*?)"', page)[showpiece.items.count() :]
    assert marks == [wording.period(period["kind"]) for period in showpiece.periods] != []
    assert page.count('name="term"') == 15


@pytest.mark.parametrize(
    ("typed", "shown"), [("Tenants", "<path"), ("evicted", "<small>mentions"), ("zeppelin", "Not said here")]
)
def test_any_typed_term_is_charted(visitor, showpiece, typed, shown):
    assert shown in body(visitor.get(f"/meetings/{showpiece.key}/chart/", {"term": typed}))


@pytest.mark.parametrize(
    "query", ["s=-4", "s=99999", "s=x&t=nan", "t=1e9", "turn=9999", "from=50&to=3", "from=7&to=7", "term="]
)
def test_an_odd_position_still_opens_the_meeting(visitor, showpiece, query):
    assert body(visitor.get(f"/meetings/{showpiece.key}/?{query}")).count('class="s current"') == 1


@pytest.mark.parametrize(
    "text", ["Chair: Order.", "Chair: The bridge is closed.\n\nClerk: The bridge opens in May.\n" * 20]
)
def test_a_transcript_with_no_clock_or_date_is_browsed_by_sentence(visitor, tmp_path, text):
    (file := tmp_path / "minutes.txt").write_text(text)
    [added] = add([Entry(file, "Clockless")])
    assert "Sentence 1<" in body(visitor.get(f"/meetings/{added.meeting.key}/?t=5"))
    assert visitor.get("/").status_code == 200


def test_a_failed_meeting_has_a_page_but_no_error_for_visitors(visitor, editor, showpiece):
    Meeting.objects.create(
        key="failed", town=showpiece.town, title="Budget", status=Status.FAILED, error="/tmp/x"
    )
    assert "Could not be fetched" in body(visitor.get("/meetings/"))
    assert ["/tmp/x" in body(client.get("/meetings/failed/")) for client in (visitor, editor)] == [
        False,
        True,
    ]
    assert visitor.get("/meetings/failed/chart/").status_code == 404


def test_rising_phrases_are_dropped_at_once_when_their_town_changes(showpiece):
    def found():
        now = rising.rising(trends.town_states())
        return now.pending, {(finding.town, finding.kind) for finding in now.findings}

    both = {("Fable Creek", "topic"), ("Fable Creek", "phrase")}
    assert found() == (False, both)
    corrections.verify(showpiece.remarks.first())
    assert found() == (True, {("Fable Creek", "topic")})
    rising.refresh()
    assert found() == (False, both)


def test_a_corrected_topic_is_counted_at_once(visitor):
    def housing():
        shares = visitor.get("/api/topics").json()["fable-creek"]
        return next(share["remarks"] for share in shares if share["topic"] == "Housing")

    before = housing()
    corrections.set_topic(Remark.objects.get(text__contains="veteran"), "Utilities")
    assert housing() == before - 1


def test_months_without_meetings_keep_their_place(demo_library):
    towns = trends.town_shares(town for town in trends.town_states() if town.slug == "fable-creek")
    housing = trends.trends(towns)[0]
    assert housing.topic == "Housing"
    assert [month.period.first_day.month for month in housing.columns if not month.total] == [7, 10]
    assert [month.share > 0.5 for month in housing.columns] == [False] * 5 + [True] * 2


def test_the_api_is_read_only_and_documents_itself(visitor, showpiece):
    schema, manual = visitor.get("/api/openapi.json").json(), body(visitor.get("/api/"))
    for path, methods in schema["paths"].items():
        assert list(methods) == ["get"]
        assert path in manual
        ids = {"remarks": showpiece.remarks.first().id, "items": showpiece.items.first().id}
        url = path.format(id=ids.get(path.split("/")[2], showpiece.key))
        assert (visitor.get(url).status_code, visitor.post(url).status_code) == (200, 405)
    curves = visitor.get(f"/api/meetings/{showpiece.key}/salience?term=rent").json()
    assert len(curves["salience"]["rent"]) == len(curves["starts"]) == layout_of(showpiece).count
    assert visitor.get("/api/remarks?limit=201").status_code == 422
    assert "has no town" in visitor.get("/api/meetings?town=Nowhere").json()["detail"]


@pytest.mark.parametrize(("address", "encoding"), [("192.0.2.1", "gzip"), ("127.0.0.1", None)])
def test_pages_are_compressed_for_other_machines(visitor, address, encoding):
    reply = visitor.get("/", headers={"Accept-Encoding": "gzip"}, REMOTE_ADDR=address)
    assert reply.get("Content-Encoding") == encoding


@pytest.mark.parametrize(
    ("text", "gist", "headline"),
    [
        ("Hello. Fix the bridge. Thanks.", "Fix the bridge.", "Fix the bridge."),
        ("so please fix the bridge unless it costs", "fix the bridge", "[…] fix the bridge […]"),
        ("fix the bridge", None, "fix the bridge"),
        ("no " * 50, None, "no " * 40 + "[…]"),
    ],
)
def test_a_headline_shows_its_cuts(text, gist, headline):
    assert wording.headline(Remark(text=text, gist=gist)) == headline
