import re
import tomllib
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.topics.factories import SAID, records
from townvoice.errors import TownVoiceError
from townvoice.topics import Record, Share, discover, distinctive, rising, share_chart, shares

QUIET = records(20, "Utilities", text="the sewer") + records(20, "Parks", "2026-02-02", text="the pool")
LATER = "2026-09-07"


def test_a_regular_is_many_remarks_but_one_speaker():
    regular = records(2, "Housing", name="Pat O'Fable") + records(1, "Parks", "2026-02-02", name="PAT OFABLE")
    assert shares(records(3, "Other") + regular) == [
        Share("Fable Creek", "Housing", 2, 1, 6, 4),
        Share("Fable Creek", "Parks", 1, 1, 6, 4),
        Share("Fable Creek", "Other", 3, 3, 6, 4),
    ]


@pytest.mark.parametrize(
    ("voices", "people"),
    [
        ([("a", None, "S1"), ("a", None, "S1")], 1),
        ([("a", None, "S1"), ("b", None, "S1")], 2),
        ([("a", "Pat", "S1"), ("a", None, "S1"), ("b", "Pat", "S7")], 1),
        ([("a", None, None), ("a", None, None)], 2),
    ],
)
def test_who_counts_as_one_person(voices, people):
    made = [Record("Fable Creek", None, meeting, "Housing", name, label) for meeting, name, label in voices]
    assert shares(made)[0].speakers == people


def test_months_come_in_order_and_undated_remarks_last():
    made = (
        records(1, "Housing", None)
        + records(1, "Housing", "2026-02-02")
        + records(1, "Housing", "2025-12-31")
    )
    assert [share.group for share in shares(made, "month")] == ["2025-12", "2026-02", "undated"]


@pytest.mark.parametrize(
    ("recent", "expected"),
    [
        (records(8, "Housing", LATER), ["Housing"]),
        (records(3, "Housing", LATER), []),
        (records(12, "Housing", LATER, name="Pat Fable"), []),
        (records(6, "Utilities", LATER) + records(5, "Parks", LATER), []),
        (records(12, "Other", LATER), []),
        (records(12, "Housing", None), []),
        (records(12, "Housing", LATER, town="Mythbury"), []),
    ],
    ids=["several people", "three", "one regular", "as before", "other", "undated", "a town with no past"],
)
def test_a_rise_needs_several_people_and_a_past(recent, expected):
    steady = records(20, "Utilities") + records(20, "Parks")
    assert [finding.subject for finding in rising(steady + recent)] == expected


def test_a_phrase_rises_inside_a_steady_topic():
    said = "On Monday, the Data Center. [withheld] Thank you."
    found = rising(QUIET + records(6, "Utilities", LATER, text=said) + records(6, "Parks", LATER))
    assert [finding.sentence for finding in found] == [
        "In Fable Creek, 6 of 12 speakers said “Data Center” on 2026-09-07, against 0 of 40 before."
    ]


def test_a_body_is_compared_only_with_its_own_past():
    def of(body, made):
        return [replace(record, body=body) for record in made]

    council, schools = of("Council", QUIET), of("School Board", records(12, "Education", LATER))
    assert rising(council + schools) == []
    [found] = rising(council + schools + of("council", records(8, "Housing", "2026-08-03")))
    assert (found.subject, found.body, found.speakers, found.total_speakers) == ("Housing", "council", 8, 8)


def test_history_finds_a_rise_that_has_passed():
    made = records(20, "Parks") + records(9, "Housing", "2026-03-02") + records(9, "Parks", LATER)
    assert rising(made) == []
    assert [(each.subject, str(each.since)) for each in rising(made, history=True)] == [
        ("Housing", "2026-03-02")
    ]


def test_a_town_stands_out_from_the_others():
    other = [replace(record, town="Mythbury") for record in QUIET]
    assert distinctive(QUIET) == distinctive(QUIET + other) == []
    (found,) = distinctive(QUIET + other + records(10, "Housing"))
    assert (
        found.sentence
        == "In Fable Creek, 10 of 50 speakers raised Housing, against 0 of 40 in the other towns."
    )


@pytest.mark.parametrize(("count", "share"), [("remarks", "75%"), ("speakers", "50%")])
def test_a_chart_shows_n_and_keeps_names_as_text(count, share):
    made = records(3, "$5 <b>& $6\x0b\x01", name="Pat") + records(1, "Parks")
    svg = ElementTree.fromstring(share_chart(shares(made), count=count))
    words = {element.text for element in svg.iter("{http://www.w3.org/2000/svg}text")}
    assert {"n = 4 remarks", "2 speakers", "Fable Creek*", "$5 <b>& $6", share} <= {*map(str.strip, words)}


def test_a_chart_is_png_or_refused():
    assert share_chart(shares(QUIET, "month"), format="png").startswith(b"\x89PNG")
    too_many = shares([each for town in range(121) for each in records(1, "Parks", town=str(town))])
    for found, message in (([], "no remarks"), (too_many, "holds 120")):
        with pytest.raises(TownVoiceError, match=message):
            share_chart(found)


def test_discovery_separates_subjects_and_its_output_is_a_taxonomy():
    endings = ["It is urgent.", "We have waited.", "Do it soon.", "That is all.", 'Enough "is"\nenough.']
    made = [
        each
        for topic, text in SAID.items()
        for end in endings
        for each in records(1, topic, text=f"{text} {end}")
    ]
    proposals = discover(made, count=4)
    assert {frozenset(made[at].topic for at in each.members) for each in proposals} == {
        frozenset([t]) for t in SAID
    }
    for each in proposals:
        assert each.speakers == 5
        assert all(re.search(keyword, SAID[each.now_under]) for keyword in each.topic.keywords)
        assert tomllib.loads(each.to_toml())["topic"][0]["keywords"] == list(each.topic.keywords)


def test_discovery_needs_enough_remarks_and_several_people():
    with pytest.raises(TownVoiceError, match="at least 10 remarks"):
        discover(records(9, None, text=SAID["Housing"]))
    regular = [each for text in SAID.values() for each in records(5, None, name="Pat", text=text)]
    assert discover(regular) == []
