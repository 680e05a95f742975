import datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.library.factories import DAY, JAPANESE, LINES, remark_at, stored, with_line
from townvoice.errors import TownVoiceError
from townvoice.library import corrections
from townvoice.library.queries import Filters, topic_records
from townvoice.library.search import finding as searching
from townvoice.library.search import search, search_all
from townvoice.library.search.indexing import passages

LATER = datetime.date(2026, 5, 1)


def found(query, *filters, **options):
    return sorted(hit.turn for hit in search(query, *filters, **options).hits)


@pytest.mark.parametrize(
    ("query", "turns"),
    [
        ("crosswalk", [3]),
        ("CROSSWALKS", [3]),
        ("the crosswalk near", []),
        ("a crosswalk of signal", [3]),
        ("crosswalk landlord", []),
        ("crosswalk OR landlord", [3, 5]),
        ('"rent control"', [5]),
        ("“control rent”", []),
        ('"rent control', [5]),
        ("budget -revenue", [6]),
        ("budget NOT revenue", [6]),
        ('budget -"reserve fund"', [6]),
        ("marmal*", [5]),
        ("marmaladé", [5]),
        ("parking", [7]),
        ("park", []),
        ("park*", [7]),
        ("house", []),
        ("withheld", []),
        ("What did they say about the dangerous crosswalk?", [3]),
        ("the marmalade factory could become lovely apartments", [5]),
        ("words:crosswalk", []),
        ("NEAR(", []),
        ("?!", []),
        ("-crosswalk", []),
    ],
)
def test_queries(library, query, turns):
    stored()
    assert found(query) == turns


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(
    st.lists(
        st.sampled_from([*"\"'*-^:(){}%\\ \0?\ud800の駅", " OR ", " AND ", " NOT ", "rent", "%s"])
        | st.text(max_size=3)
    )
)
def test_any_text_is_a_query(library, parts):
    stored()
    results = search("".join(parts))
    assert len(results.hits) == results.total


def test_the_longest_query_is_answered_and_a_longer_one_refused(library):
    stored()
    for joint in (" ", " OR ", " -"):
        assert search(joint.join(f"w{at}" for at in range(999))[:2000]).total == 0
    with pytest.raises(TownVoiceError, match="limit is 2,000"):
        search("word " * 500)


@pytest.mark.parametrize(
    ("query", "turns"),
    [
        ("駅", [1]),
        ("予算", [2]),
        ("保育園", [1, 2]),
        ("待機児童の質問", [1]),
        ("道路　危険", [1]),
        ("「児童の質問」", []),
        ("図書館", []),
    ],
)
def test_japanese_words_of_any_length(library, query, turns):
    stored(JAPANESE, language="ja")
    assert found(query) == turns
    assert all(hit.text == JAPANESE[hit.turn][1] for hit in search(query).hits)


@pytest.mark.parametrize(
    ("filters", "towns"),
    [
        (Filters(), "MFP"),
        (Filters(town="fable creek"), "F"),
        (Filters(town="fable-creek-zz"), "F"),
        (Filters(town="Nowhere"), ""),
        (Filters(body="SCHOOL BOARD"), "M"),
        (Filters(since=DAY), "MF"),
        (Filters(since=LATER, until=LATER), "M"),
        (Filters(until=DAY), "F"),
        (Filters(until=datetime.date(1, 1, 1)), ""),
        (Filters(kind="hearing"), ""),
        (Filters(meeting="unknown"), ""),
    ],
)
@pytest.mark.parametrize("scope", ["speech", "remarks"])
def test_filters_and_the_newest_first(library, filters, towns, scope):
    stored(town="Mythbury", date=LATER, body="School Board")
    stored(town="Port Pretend", date=None)
    stored()
    hits = search("crosswalk", filters, scope=scope, order="newest").hits
    assert "".join(hit.meeting.town.name[0] for hit in hits) == towns
    assert list(search_all("crosswalk", filters, scope=scope)) == hits
    if not filters.kind:
        assert len(topic_records(filters)) == 2 * len(towns)


def test_scopes_topics_and_speakers(library):
    meeting = stored()
    stored(((None, "Thank you for reading this agenda."),), kind="document")
    corrections.set_name(remark_at(meeting, "marmalade"), "Tobias Wren")
    corrections.set_topic(remark_at(meeting, "marmalade"), "Other")
    assert found("thank") == [3, 4, 5, 6, 7]
    assert found("thank", scope="remarks") == found("", scope="remarks") == [3, 5]
    assert found("thank", scope="documents") == [0]
    assert found("thank", Filters(topic="other")) == [5]
    assert found("thank", Filters(speaker="treasurer"), editor=True) == [7]
    for scope in ("speech", "remarks"):
        assert found("thank", Filters(speaker="wren"), scope=scope, editor=True) == [5]
        with pytest.raises(TownVoiceError, match="Only editors"):
            search("thank", Filters(speaker="wren"), scope=scope)


def test_a_hit_marks_its_words_and_knows_its_moment(library):
    meeting = stored()
    [hit] = search("vote control").hits
    assert [hit.snippet[start:end] for start, end in hit.matches] == ["vote", "control"]
    assert hit.remark == meeting.remarks.last()
    assert hit.remark.start < hit.start < hit.remark.end


def test_pages_cover_every_match_once(library, monkeypatch):
    stored()
    pages = [search("thank", limit=2, offset=offset).hits for offset in (0, 2, 4, 6)]
    assert sorted(hit.turn for page in pages for hit in page) == [3, 4, 5, 6, 7]
    monkeypatch.setattr(searching, "MOST_RANKED", 3)
    ranked_in_part = search("thank")
    assert sorted(hit.turn for hit in ranked_in_part.hits) == [3, 4, 5, 6, 7]
    assert (ranked_in_part.total, ranked_in_part.capped) == (5, False)
    monkeypatch.setattr(searching, "MOST_COUNTED", 3)
    results = search("thank", limit=2)
    assert (results.total, results.capped) == (3, True)


def test_a_passage_amid_its_subject_beats_a_passing_mention(library):
    aside, filler = ("Clerk", "The culvert is on the list."), ("Chair", "Next item, please. " * 300)
    debate = [
        ("Engineer", "The culvert is too small by far."),
        ("Mayor", "Then replace the culvert this year."),
    ]
    stored((*debate, filler, aside))
    assert search("culvert").hits[-1].speaker == "Clerk"


def test_a_phrase_is_found_across_the_cut_in_unpunctuated_speech(library):
    text = " ".join(f"word{at}" for at in range(300))
    stored(with_line(text))
    assert len(list(passages(text))) == 3
    assert found('"word98 word99 word100 word101"') == [len(LINES)]
