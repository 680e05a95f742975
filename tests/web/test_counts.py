"""Every count on a page equals the number of remarks that its link opens."""

import datetime
import re
from html import unescape

import pytest

from tests.library.factories import stored
from tests.web.fixtures import body
from townvoice.library import upkeep
from townvoice.library.models import Meeting, Remark
from townvoice.web import rising
from townvoice.web.timeline import periods


def listed(visitor, link):
    page = body(visitor.get("/search/?" + unescape(link).partition("?")[2]))
    return int(re.search(r"<h2>(\d+) (?:remark|passage)", page)[1])


@pytest.fixture
def scattered(demo_library):
    """The demo, with one meeting from long ago one with no date, and some second topics."""
    old = Meeting.objects.filter(town__slug="fable-creek", remark_count__gt=0).earliest("date")
    upkeep.edit(old, date=datetime.date(2011, 5, 3))
    stored(town=old.town.name, date=None)
    Remark.objects.filter(topic="Utilities").update(second_topic="Housing")


@pytest.mark.parametrize("path", ["/topics/", "/topics/?town=fable-creek"])
def test_topics_over_time_count_old_and_undated_meetings(visitor, scattered, path):
    page = body(visitor.get(path))
    counts = re.findall(r'<figcaption><a href="([^"]+)">[^<]+</a> <span class="meta">n = (\d+)', page)
    assert len(counts) > 3
    assert [listed(visitor, link) for link, _ in counts] == [int(count) for _, count in counts]
    assert "<span>2011</span>" in page
    assert " undated</span>" in page


def test_a_rise_opens_the_remarks_that_it_counts(visitor):
    rising.refresh()
    page = body(visitor.get("/topics/"))
    rises = re.findall(r'<h3><a href="([^"]+)">.*?, in (\d+) remarks', page, re.S)
    assert {"topic", "q"} == {re.search(r"\?(\w+)", link)[1] for link, _ in rises}
    assert [listed(visitor, link) for link, _ in rises] == [int(count) for _, count in rises]


@pytest.mark.parametrize("asked", [{}, {"q": "water", "scope": "speech"}, {"since": "2026-09-15"}])
def test_a_searchs_bars_add_up_and_open_their_hits(visitor, scattered, asked):
    reply = visitor.get("/search/", asked)
    bars = re.findall(r'<li><a href="([^"]+)" title="[^"]*: (\d+)"', body(reply))
    undated = re.search(r"Not drawn: (\d+)", body(reply))
    assert len(bars) > 1
    assert [listed(visitor, link) for link, _ in bars] == [int(count) for _, count in bars]
    drawn = sum(int(count) for _, count in bars)
    assert drawn + int(undated[1] if undated else 0) == listed(visitor, "?" + reply.request["QUERY_STRING"])


def test_meetings_that_name_no_body_can_be_searched_alone(visitor, showpiece):
    Meeting.objects.filter(pk=showpiece.pk).update(body="")
    assert listed(visitor, "?body=(none)") == showpiece.remark_count


@pytest.mark.parametrize(
    ("first", "last", "labels"),
    [
        ("2026-11-30", "2027-01-02", ["Nov 2026", "Dec 2026", "Jan 2027"]),
        ("2020-02-29", "2026-12-31", ["Jan–Mar 2020", "Apr–Jun 2020", "Oct–Dec 2026"]),
        ("2011-05-01", "2026-01-01", ["2011", "2012", "2026"]),
    ],
)
def test_a_longer_span_has_longer_periods(first, last, labels):
    found = periods([None, *map(datetime.date.fromisoformat, (last, first))])
    assert [str(period) for period in (*found[:2], found[-1])] == labels
