"""A meeting's recap, its items' pages, and the front page, town page and feed that are made from them."""

import datetime
import html
import re

import feedparser
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.library.factories import stored
from tests.web.fixtures import body
from tests.web.known_recap import recapped_truly, stored_hearing
from townvoice.library import corrections
from townvoice.library.models import Item, Meeting, Remark, Status
from townvoice.spans import TurnSpan
from townvoice.web import matters, quotes

PAGES = ("/", "/items/", "/towns/fable-creek-zz/", "/towns/fable-creek-zz/recaps.atom", "/recaps.atom")


@pytest.fixture
def reader(library):
    return Client(SERVER_NAME="localhost")


@pytest.fixture
def hearing(library):
    return stored_hearing()


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def marked_sentence(page):
    return words_of(re.search(r'class="s current"[^>]*>(.*?)</span>', page)[1])


def rezoning(meeting):
    return meeting.items.get(outcome="approved")


def test_a_meeting_opens_on_its_decisions_then_its_items_then_the_chart(reader, hearing):
    page = body(reader.get(f"/meetings/{hearing.key}/"))
    parts = [
        page.index(f'id="{part}"') for part in ("decisions", "items", "overview", "transcript", "debate")
    ]
    assert parts == sorted(parts)
    decisions, items = words_of(page[parts[0] : parts[1]]), words_of(page[parts[1] : parts[2]])
    assert re.search(
        "2 decisions.*Approved 4–1.*marmalade.*1 for 1 against.*Denied vote 2–3.*car wash", decisions
    )
    assert re.search("Odile Farthing · Against.*Tobias Wren · For", items)


def test_items_are_the_chapters_of_the_chart_and_the_transcript(reader, hearing):
    page = html.unescape(body(reader.get(f"/meetings/{hearing.key}/")))
    marks = re.findall('aria-label="Zoom into (.*?)"', page)
    assert marks == [*map(str, hearing.items.all()), "Public hearing"]
    chapters = [words_of(chapter) for chapter in page.split('<div class="chapter">')[1:]]
    assert len(chapters) == hearing.items.count()
    assert ["carries four to one" in chapter for chapter in chapters].index(True) == rezoning(
        hearing
    ).position


@pytest.mark.parametrize("clock", [True, False])
def test_each_claim_leads_to_its_words(reader, clock):
    item = rezoning(stored_hearing(clock=clock))
    page = body(reader.get(f"/items/{item.id}/"))
    links = re.findall(r'class="moment" href="(.*?)#', page)
    begins, decided, *sides = (marked_sentence(body(reader.get(link))) for link in links)
    assert "item 4" in begins
    assert decided in item.evidence
    for sentence, side in zip(sides, ("for", "against"), strict=True):
        assert sentence in item.remarks.get(stance=side).stance_evidence


def test_an_items_page_holds_its_own_words_and_no_others(reader, hearing):
    page = body(reader.get(f"/items/{rezoning(hearing).id}/"))
    transcript = words_of(page.partition('class="excerpt"')[2])
    assert "staff recommends approval" in transcript
    assert not any(words in transcript for words in ("we have a quorum", "beside the creek", "Quillon"))
    assert f"/items/{hearing.items.get(outcome='denied').id}/" in page


def test_an_items_terms_are_its_own_and_go_when_redacted(reader):
    meeting = stored_hearing(closing="The culvert is old. The culvert floods. Who will pay for the culvert?")
    paths = ("/", f"/meetings/{meeting.key}/", f"/items/{meeting.items.last().id}/")

    def terms(path):
        return re.findall("Talk of <span[^>]*>(.*?)<", body(reader.get(path)))

    assert all("culvert" in terms(path) for path in paths)  # "permit" and "car wash" are in its title
    turn = meeting.turns.get(original__contains="The culvert is")
    with recapped_truly():
        corrections.redact(
            meeting, TurnSpan(turn.position, turn.original.index("The culvert"), len(turn.original))
        )
    assert not any("culvert" in terms(path) for path in paths)


def test_an_items_old_address_leads_on(reader, hearing):
    item = rezoning(hearing)
    assert reader.get(f"/items/{hearing.key}-i{item.first_word + 9}/").url == f"/items/{item.id}/"
    assert [reader.get(f"/items/{id}/").status_code for id in (f"{hearing.key}-i99999", "none")] == [410, 404]


def test_a_claim_says_unverified_until_all_of_it_is_checked(reader, hearing):
    def marks():
        card = body(reader.get("/")).partition('class="card-result"')[2]
        return re.search(r'class="check[^>]*>(\w+)', card)[1]

    item = Item.objects.filter(pk=rezoning(hearing).pk)
    item.update(checked=["title", "outcome"], tally_verified=True)
    assert marks() == "unverified"  # its count is still the machine's
    item.update(checked=["title", "outcome", "count"])
    assert marks() == "verified"


def test_the_front_page_leads_with_what_was_contested_and_decided(reader, hearing):
    page = body(reader.get("/"))
    contested, latest = map(words_of, page.partition('id="contested"')[2].split('id="latest"'))
    assert re.search(
        "marmalade.*Approved 4–1.*Tobias Wren · For.*Odile Farthing · Against.*car wash", contested
    )
    assert re.search("2 decisions.*Approved 4–1.*marmalade.*Denied", latest)
    assert "Nothing stands out" not in page
    link = html.unescape(re.search(r'class="moment" href="(.*?)"', page)[1])
    assert marked_sentence(body(reader.get(link))) in rezoning(hearing).evidence


def test_a_withheld_remark_leaves_every_recap_at_once(reader, hearing):
    paths = [*PAGES, f"/meetings/{hearing.key}/", f"/items/{rezoning(hearing).id}/"]
    assert all("1 against" in words_of(html.unescape(body(reader.get(path)))) for path in paths)
    with recapped_truly():
        corrections.withhold(Remark.objects.get(name="Odile Farthing"))
    for path in paths:
        assert not re.search(
            "1 against|Farthing|opposed to this", words_of(html.unescape(body(reader.get(path))))
        )


def test_a_town_lists_its_own_meetings_by_body_even_those_with_no_words(reader, hearing):
    stored(town="Zürich", body="Gemeinderat")
    Meeting.objects.create(key="lost", town=hearing.town, body="Parks Board", status=Status.NO_RECORDING)
    page = words_of(body(reader.get("/towns/fable-creek-zz/")))
    assert "marmalade" in page and "No recording was published" in page and "Gemeinderat" not in page
    assert "marmalade" not in body(reader.get("/towns/fable-creek-zz/", {"body": "Parks Board"}))
    towns = re.findall('href="(/towns/[^"]+)"', body(reader.get("/towns/")))
    assert [reader.get(path).status_code for path in [*towns, "/towns/nowhere/"]] == [200, 200, 404]


def test_a_feed_of_recaps_names_no_resident(reader):
    meeting = stored_hearing(body="City\x0b Council")
    stored(town="Elsewhere")
    assert "Tobias Wren" in rezoning(meeting).evidence
    feed = feedparser.parse(body(reader.get("/towns/fable-creek-zz/recaps.atom")))
    [entry] = feed.entries
    assert not feed.bozo
    assert entry.link.endswith(f"/meetings/{meeting.key}/")
    assert re.search(
        "Approved 4–1.*marmalade.*2 spoke: 1 for, 1 against.*Unverified", words_of(entry.summary)
    )
    assert not re.search("Tobias|Wren|Odile|Farthing", entry.summary)
    assert len(feedparser.parse(body(reader.get("/recaps.atom"))).entries) == 2


@pytest.mark.parametrize(
    ("asked", "titles"),
    [
        ({}, ["Rezoning", "Permit"]),
        ({"outcome": "denied"}, ["Permit"]),
        ({"q": "opening"}, ["Opening"]),
        ({"q": "factories", "outcome": "denied"}, []),
    ],
)
def test_decisions_are_listed_and_searched(reader, hearing, asked, titles):
    assert re.findall(r'href="/items/[^"]+/">(\w+)', body(reader.get("/items/", asked))) == titles


def test_search_finds_remarks_by_item_and_side(reader, hearing):
    page = words_of(body(reader.get("/search/", {"item": "marmalade", "stance": "against"})))
    assert re.search("1 remark .*Odile Farthing.*Against : Rezoning", page)
    assert reader.get("/items/", {"q": "word " * 40}).status_code == 400


def test_more_meetings_take_no_more_queries(reader, hearing):
    def queries(path):
        reader.get(path)
        with CaptureQueriesContext(connection) as made:
            assert reader.get(path).status_code == 200
        return len(made)

    before = list(map(queries, PAGES))
    for day in (1, 2, 3):
        stored_hearing(date=datetime.date(2026, 1, day), closing=f"Good night on day {day}.")
    assert list(map(queries, PAGES)) == before


def item_row(position, **fields):
    return Item(
        id=str(position), position=position, first_word=0, last_word=9, **{"type": "business"} | fields
    )


def test_a_matter_taken_up_again_has_its_speakers_and_its_last_decision():
    heard, other = item_row(0, against=3, outcome="postponed"), item_row(1)
    debated, decided = item_row(2, resumes=0), item_row(3, resumes=2, outcome="denied")
    first, second = matters.matters_of([heard, other, debated, decided])
    assert (first.item, first.decision, second.parts) == (heard, decided, [other])


@pytest.mark.parametrize(
    ("fields", "contested"),
    [
        ({"in_favour": 30}, False),
        ({"against": 1, "unclear": 9}, False),
        ({"against": 2}, True),
        ({"in_favour": 1, "against": 1}, True),
        ({"outcome": "approved", "yes": 6, "no": 1}, True),
        ({"outcome": "denied", "yes": 0, "no": 7}, False),
    ],
)
def test_a_matter_is_contested_when_people_disagree(fields, contested):
    assert (matters.Matter([item_row(0, **fields)]).dispute >= matters.LEAST_DISPUTE) == contested


@pytest.mark.parametrize(
    ("evidence", "shown", "on_a_card"),
    [
        ("The motion carries.", "The motion carries.", True),
        ("aye motion carries next", "[…] aye motion carries next […]", False),
        ("Alder? Yes. " * 6 + "It carries.", "Alder? Yes. " * 6 + "It carries.", False),
    ],
)
def test_a_decisions_words_show_their_cuts(evidence, shown, on_a_card):
    assert (quotes.with_cuts(evidence), bool(quotes.if_brief(evidence))) == (shown, on_a_card)


def test_a_crowd_fills_the_front_page_but_is_not_called_contested(reader, hearing):
    Item.objects.filter(pk=rezoning(hearing).pk).update(in_favour=9, against=0, no=0)
    leads = words_of(body(reader.get("/")).partition('id="contested"')[2].partition('id="latest"')[0])
    assert re.search("Most contested.*car wash.*Most spoken on.*marmalade.*9 spoke", leads)
