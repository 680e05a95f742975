"""A remark's second and third topics, from the Desk to every filter and output."""

import csv

import pytest
from django.urls import reverse

from tests.web.fixtures import body
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, queries
from townvoice.library.export.records import remark_row
from townvoice.library.search import search

TOPICS = ["Housing", "Immigration", "Israel-Palestine"]


def test_every_filter_matches_any_of_a_remarks_topics(showpiece, visitor, editor):
    remark = showpiece.remarks.first()
    form = {"revision": showpiece.revision, "turn": remark.turns[0], "fix": "topic"}
    form |= dict(zip(("value", "second_topic", "third_topic"), TOPICS, strict=True))
    assert editor.post(reverse("editing:meeting", args=[showpiece.key]), form).status_code == 302
    remark.refresh_from_db()
    assert (remark.topic, remark.topics) == ("Housing", TOPICS)
    assert remark_row(remark)["topics"] == "Housing; Immigration; Israel-Palestine"
    assert "?topic=Immigration" in body(visitor.get(f"/remarks/{remark.id}/"))

    for topic in ("immigration", "Israel-Palestine"):
        assert list(queries.remarks(queries.Filters(topic=topic))) == [remark]
        assert [hit.remark for hit in search("", queries.Filters(topic=topic)).hits] == [remark]
        (item,) = visitor.get("/api/remarks", {"topic": topic}).json()["items"]
        assert item["topics"] == TOPICS
    (row,) = csv.DictReader(body(visitor.get("/search.csv", {"topic": "Immigration"})).splitlines())
    assert row["topics"] == "Housing; Immigration; Israel-Palestine"
    assert len(queries.topic_records(queries.Filters(meeting=showpiece.key))) == showpiece.remark_count


def test_an_editors_topics_replace_all_the_others(showpiece):
    remark = showpiece.remarks.first()
    corrections.set_topic(remark, *TOPICS)
    corrections.set_topic(remark, "utilities", "", "Utilities")
    assert showpiece.remarks.first().topics == ["Utilities"]
    with pytest.raises(TownVoiceError, match="at most 3"):
        corrections.set_topic(remark, "Utilities", *TOPICS)
