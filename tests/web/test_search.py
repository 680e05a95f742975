import csv
import html
import re

import feedparser
import pytest

from tests.web.fixtures import body
from townvoice.library import corrections
from townvoice.library.models import Remark


def rows(client, **asked):
    return list(csv.DictReader(body(client.get("/search.csv", asked)).lstrip("\ufeff").splitlines()))


@pytest.mark.parametrize(
    ("asked", "dates"),
    [
        ({"q": "ferry"}, {"2026-11-16"}),
        ({"q": "ferry", "town": "Fable Creek"}, set()),
        ({"q": "bus", "town": "FABLE CREEK", "since": "1 September 2026"}, {"2026-09-08", "2026-12-08"}),
        ({"q": "dredging"}, set()),
        ({"q": "dredging", "scope": "speech"}, {"2026-09-21"}),
        ({"q": "rust", "scope": "documents"}, {"2026-12-08"}),
        ({"topic": "housing", "town": "fable-creek", "until": "2026-11-30"}, {"2026-11-10"}),
        ({"body": "town council", "kind": "hearing"}, {"2026-11-16"}),
    ],
)
def test_page_csv_feed_and_api_give_the_same_hits(visitor, asked, dates):
    found = rows(visitor, **asked)
    assert {row["date"] for row in found} == dates
    assert body(visitor.get("/search/", asked)).count('<article class="remark">') == len(found)
    feed = feedparser.parse(body(visitor.get("/search.atom", asked)))
    assert not feed.bozo
    assert [entry.link for entry in feed.entries] == [row["url"] for row in found]
    in_iso = asked | ({"since": "2026-09-01"} if "since" in asked else {})
    assert visitor.get("/api/remarks", in_iso).json()["total"] == len(found)


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"town": "Nowhere"}, "has no town"),
        ({"since": "01/02/2026"}, "2026-01-02 or 2026-02-01"),
        ({"since": "2026-12-01", "until": "2026-01-01"}, "Swap the dates"),
        ({"q": "a" * 2001}, "at most 2000 characters"),
        ({"page": "many"}, "whole number"),
    ],
)
def test_a_mistake_is_named(visitor, asked, cause):
    for path in ("/search/", "/search.csv", "/search.atom", "/meetings/"):
        reply = visitor.get(path, asked)
        assert (reply.status_code, cause in body(reply)) == (400, True)


@pytest.mark.parametrize(
    "typed", ["What did residents say about rent and buses?", "my rent went up and the ferry was late again"]
)
def test_a_question_finds_the_same_in_every_order_and_format(visitor, typed):
    best, newest = (
        visitor.get("/api/remarks", {"q": typed, "order": order, "limit": 200}).json()
        for order in ("relevance", "newest")
    )
    feed = feedparser.parse(body(visitor.get("/search.atom", {"q": typed})))
    assert best["loose"]
    assert 0 < best["total"] == newest["total"] == len(rows(visitor, q=typed)) == len(feed.entries)
    assert {item["id"] for item in best["items"]} == {item["id"] for item in newest["items"]}


def test_the_api_takes_the_forms_empty_fields(visitor):
    blank = dict.fromkeys(["town", "body", "topic", "kind", "since", "until", "scope", "order", "limit"], "")
    assert (
        visitor.get("/api/remarks", blank | {"q": "ferry"}).json()
        == visitor.get("/api/remarks?q=ferry").json()
    )
    assert visitor.get("/api/meetings", blank).status_code == 200


def test_a_topic_label_keeps_the_other_filters(visitor):
    page = body(visitor.get("/search/", {"town": "fable-creek", "q": "rent", "page": 1}))
    assert 'href="/search/?town=fable-creek&amp;q=rent&amp;topic=Housing"' in page


def test_a_search_in_one_meeting_says_so_and_stays_there(visitor, showpiece):
    page = body(visitor.get("/search/", {"meeting": showpiece.key, "q": "rent"}))
    assert f'name="meeting" value="{showpiece.key}"' in page
    assert '<a href="?q=rent">Search all meetings</a>' in page


@pytest.mark.parametrize("scope", ["speech", "documents"])
@pytest.mark.parametrize("word", ["water", "motion", "fee", "council"])
def test_a_hit_opens_on_a_sentence_that_holds_the_word(visitor, scope, word):
    page = body(visitor.get("/search/", {"q": word, "scope": scope}))
    links = [html.unescape(link) for link in re.findall(r'href="(/meetings/\w+/\?[^"]+)"', page)]
    assert links or scope == "documents"
    for link in links[:8]:
        [current] = re.findall(r'class="s current"[^>]*>([^<]*)', body(visitor.get(link)))
        assert word in current.lower()


def test_a_term_that_is_no_noun_is_charted_however_it_is_typed(visitor, showpiece):
    straight, curly = (
        re.findall(
            r'<path d="[^"]+"', body(visitor.get(f"/meetings/{showpiece.key}/chart/", {"term": typed}))
        )
        for typed in ("can't", "Can’t")
    )
    assert straight
    assert curly == straight


def test_any_typed_text_is_a_query(visitor):
    for typed in ['"', "rent AND (", "*", "-", "NEAR/2", "\x01\x0b", "水道", "'; --", "%s {0}"]:
        assert visitor.get("/search/", {"q": typed}).status_code == 200
        assert not feedparser.parse(body(visitor.get("/search.atom", {"q": typed}))).bozo


def test_pages_hold_every_remark_once(visitor):
    pages = "".join(body(visitor.get("/search/", {"page": page})) for page in range(1, 5))
    assert {pages.count(f'"/remarks/{remark.id}/"') for remark in Remark.objects.all()} == {1}


def test_only_editors_download_names(visitor, editor):
    [public], [own] = (rows(client, q="veteran") for client in (visitor, editor))
    assert "Bramblecote" not in str(public)
    assert own["name"] == "Ignatius Bramblecote"
    assert "19 Lantern" not in own["text"]


@pytest.mark.parametrize("asked", ["", "q=name", "q=speaker&scope=speech", "q=name&scope=speech"])
def test_no_bulk_output_holds_a_speakers_name(visitor, asked):
    surnames = {name.split()[-1] for name in Remark.objects.exclude(name=None).values_list("name", flat=True)}
    assert len(surnames) > 10
    for output in ("/search.csv", "/search.atom", "/api/remarks"):
        text = body(visitor.get(f"{output}?{asked}"))
        assert "[withheld]" in text
        assert not surnames.intersection(re.findall(r"\w+", text)), output


def test_a_corrected_remark_is_not_a_new_alert(visitor):
    def entry():
        return feedparser.parse(body(visitor.get("/search.atom?q=veteran"))).entries[0]

    before = entry()
    corrections.verify(Remark.objects.get(text__contains="veteran"))
    assert entry().id == before.id
    assert ("Unverified" in before.summary, "Unverified" in entry().summary) == (True, False)


def test_a_visitors_download_has_a_limit(visitor, editor, monkeypatch):
    monkeypatch.setattr("townvoice.web.views.search.MOST_ROWS", 9)
    assert len(rows(visitor, since="2026-12-08")) == 9
    assert "at most 9 rows" in body(visitor.get("/search.csv?since=2026-12-07"))
    assert len(rows(editor, since="2026-12-07")) > 9
