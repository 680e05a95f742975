from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.library.factories import LINES, ODILE, TOBIAS, TREASURER, remark_at, span_of, stored, with_line
from townvoice import embeddings, pipeline, remarks
from townvoice.errors import TownVoiceError
from townvoice.library import corrections as fix
from townvoice.library.models import Meeting, Remark
from townvoice.library.published import View, find_remark
from townvoice.library.search import search
from townvoice.library.upkeep import reanalyze
from townvoice.spans import TurnSpan

CORRECTIONS = {
    "section": lambda m: fix.set_label(m, "section", "hearing", 2, TOBIAS),
    "role": lambda m: fix.set_label(m, "role", "other", ODILE),
    "kind": lambda m: fix.set_label(m, "kind", "comment", TREASURER),
    "name": lambda m: fix.set_name(remark_at(m, "crosswalk"), " Odile  Farthingale "),
    "topic": lambda m: fix.set_topic(remark_at(m, "crosswalk"), "OTHER"),
    "words": lambda m: fix.fix_words(m, ODILE, LINES[ODILE][1].replace("my son", "my own daughter")),
    "split": lambda m: fix.split(m, *span_of(m, "The clerk will")[:2]),
    "join": lambda m: fix.join(m, 0),
    "withhold": lambda m: fix.withhold(remark_at(m, "crosswalk")),
    "redact": lambda m: fix.redact(m, span_of(m, "Barnaby Thistlewood")),
    "verify": lambda m: fix.verify(remark_at(m, "crosswalk")),
}
EFFECTS = {
    "section": lambda m: [remark.kind for remark in m.remarks.all()] == ["hearing", "hearing"],
    "role": lambda m: not m.remarks.filter(text__contains="crosswalk"),
    "kind": lambda m: "reserve fund" in m.remarks.last().text,
    "name": lambda m: m.remarks.first().name == "Odile Farthingale",
    "topic": lambda m: m.remarks.first().topic == "Other",
    "words": lambda m: "my own daughter was" in m.remarks.first().text and search("daughter").total == 1,
    "split": lambda m: m.turns.filter(original__startswith="The clerk will").exists(),
    "join": lambda m: "the roll. All members" in " | ".join(turn.text for turn in m.turns.all()),
    "withhold": lambda m: m.remarks.count() == 1 and not search("crosswalk").total,
    "redact": lambda m: "neighbour [withheld] saw" in m.remarks.first().text,
    "verify": lambda m: [remark.verified for remark in m.remarks.all()] == [True, False],
}


def published(meeting):
    view = View(meeting)
    fields = ("id", "kind", "name", "topic", "text", "gist", "verified", "corrected", "start", "end")
    rows = [[getattr(remark, name) for name in fields] for remark in view.remarks]
    return (
        rows,
        [(turn.text, turn.start, turn.kind) for turn in view.turns],
        view.sentences,
        view.salience.terms,
    )


@pytest.fixture
def recutting(monkeypatch):
    """A later model, which cuts the turns elsewhere."""
    make_turns = remarks.make_turns

    def recut(meeting, **options):
        made = make_turns(meeting, **options)
        first, *rest = made.turns
        halves = (replace(first, text=part, clock=()) for part in (first.text[:13], first.text[14:]))
        return replace(made, turns=(*halves, *rest))

    return lambda: monkeypatch.setattr(remarks, "make_turns", recut)


@pytest.mark.parametrize("action", CORRECTIONS)
def test_a_fix_takes_effect_and_can_be_undone(library, action):
    meeting = stored()
    before = published(meeting)
    assert not EFFECTS[action](meeting)
    correction = CORRECTIONS[action](meeting)
    assert EFFECTS[action](meeting)
    fix.undo(correction)
    assert published(meeting) == before
    fix.redo(correction)
    assert EFFECTS[action](meeting)


@pytest.mark.parametrize("clock", [True, False])
@pytest.mark.parametrize("action", CORRECTIONS)
def test_a_fix_and_the_remark_ids_survive_reanalysis(library, recutting, action, clock):
    meeting = stored(clock=clock)
    CORRECTIONS[action](meeting)
    ids = [remark.id for remark in meeting.remarks.all()]
    recutting()
    assert [error for _, error in reanalyze([meeting])] == [None]
    assert meeting.turns.first().text == "Good evening."
    assert EFFECTS[action](meeting)
    assert [remark.id for remark in meeting.remarks.all()] == ids


@pytest.mark.parametrize(
    "text",
    [
        "Well. All members are present.",
        "All members are present. Truly.",
        "All the members are present.",
        "All members present.",
        "All memberships are present!",
        "all Members are present.",
        "All members are are present.",
        "Nobody came",
        "全員出席です。",
    ],
)
def test_the_words_become_exactly_what_was_typed(library, text):
    meeting = stored(with_line("All members are present.", "Clerk"))
    fix.fix_words(meeting, len(LINES), text)
    assert meeting.turns.last().text == text


def test_a_split_divides_the_time_and_a_join_restores_it(library):
    meeting = stored()
    whole = meeting.turns.get(position=TREASURER)
    fix.split(meeting, TREASURER, whole.original.index("Revenue") + 2)
    first, second = meeting.turns.filter(position__in=[TREASURER, TREASURER + 1])
    assert whole.start == first.start < first.end == second.start < second.end == whole.end
    assert second.text.startswith("Revenue")
    fix.join(meeting, TREASURER)
    joined = meeting.turns.get(position=TREASURER)
    assert (joined.text, joined.start, joined.end) == (whole.text, whole.start, whole.end)


def test_marking_one_speaker_as_staff_fixes_all_their_turns(library):
    again = (
        "SPEAKER_03",
        "My name is Odile Farthing, and I live here. I urge you again to fix that road. Thank you.",
    )
    meeting = stored((*LINES[:6], ("Chair", "Thank you. Next speaker, please."), again, *LINES[6:]))
    fix.set_label(meeting, "role", "public", ODILE)
    assert meeting.remarks.filter(speaker="SPEAKER_03").count() == 2
    fix.set_label(meeting, "role", "other", ODILE)
    assert [remark.speaker for remark in meeting.remarks.all()] == ["SPEAKER_04"]


def test_the_later_of_two_contradicting_fixes_wins(library):
    meeting = stored()
    fix.set_label(meeting, "kind", "comment", ODILE)
    fix.set_label(meeting, "role", "other", ODILE)
    assert meeting.turns.get(position=ODILE).kind == "other"
    fix.set_label(meeting, "kind", "hearing", ODILE)
    assert meeting.turns.get(position=ODILE).kind == "hearing"


def test_hidden_words_stay_hidden_when_they_are_fixed_or_relabelled(library):
    meeting = stored()
    fix.redact(meeting, span_of(meeting, "Barnaby Thistlewood"))
    fix.fix_words(meeting, ODILE, LINES[ODILE][1].replace("Thistlewood", "Thistle Wood"))
    assert "neighbour [withheld] saw" in meeting.remarks.first().text
    fix.withhold(remark_at(meeting, "marmalade"))
    meeting.refresh_from_db()
    fix.set_label(meeting, "role", "other", TOBIAS)
    fix.fix_words(meeting, TOBIAS, f"Ahem. {LINES[TOBIAS][1]} Goodbye.")
    assert meeting.turns.get(position=TOBIAS).text == "[withheld]"


def test_an_old_remark_id_leads_somewhere(library):
    meeting = stored()
    odile, tobias = meeting.remarks.all()
    fix.join(meeting, ODILE)
    fix.join(meeting, ODILE)
    [merged] = meeting.remarks.all()
    assert find_remark(odile.id) == find_remark(tobias.id) == merged
    fix.withhold(merged)
    assert find_remark(odile.id) == meeting
    assert find_remark("nonsense") is find_remark("abc-²") is None


def test_a_posts_anchor_follows_its_sentence(library):
    meeting = stored()
    view = View(meeting)
    anchor = view.anchor(next(s.span for s in view.sentences if "race past" in s.text))
    fix.join(meeting, 0)
    fix.fix_words(meeting, ODILE - 1, LINES[ODILE][1].replace("race past", "speed by"))
    view = View(meeting)
    assert view.sentence_of(anchor).text == view.quote(anchor).text
    assert view.quote(anchor).text.startswith("Drivers speed by")
    fix.withhold(remark_at(meeting, "crosswalk"))
    quote = View(meeting).quote(anchor)
    assert quote.hidden
    assert {quote.prefix, quote.text, quote.suffix} == {"[withheld]"}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda m: fix.set_label(m, "role", "mayor", 0), "not a role"),
        (lambda m: fix.set_label(m, "role", "other", 99), "no such turn"),
        (lambda m: fix.set_label(m, "role", "other", -1), "no such turn"),
        (lambda m: fix.set_topic(m.remarks.first(), "Dragons"), "not one of"),
        (lambda m: fix.set_name(m.remarks.first(), "x" * 999), "at most"),
        (lambda m: fix.fix_words(m, 0, " "), "needs words"),
        (lambda m: fix.fix_words(m, 0, LINES[0][1]), "unchanged"),
        (lambda m: fix.split(m, 0, 0), "both sides"),
        (lambda m: fix.split(m, 0, 9999), "both sides"),
        (lambda m: fix.join(m, len(LINES) - 1), "no such turn"),
        (lambda m: fix.redact(m, TurnSpan(0, 4, 5)), "No words"),
    ],
)
def test_a_mistake_is_named_and_not_logged(library, mistake, message):
    meeting = stored()
    with pytest.raises(TownVoiceError, match=message):
        mistake(meeting)
    assert not meeting.corrections.exists()


def test_no_model_runs_while_the_library_is_locked(library, monkeypatch):
    locked, analyze = [], pipeline.analyze

    def watched(*arguments, **options):
        locked.append(connection.in_atomic_block)
        return analyze(*arguments, **options)

    meeting = stored()
    monkeypatch.setattr(pipeline, "analyze", watched)
    fix.undo(CORRECTIONS["words"](meeting))
    assert locked == [False, False]


def test_a_fix_made_while_another_is_analysed_is_kept(library, monkeypatch):
    meeting, analyze = stored(), pipeline.analyze

    def interrupted(*arguments, **options):
        monkeypatch.setattr(pipeline, "analyze", analyze)
        fix.withhold(remark_at(Meeting.objects.get(), "marmalade"))
        return analyze(*arguments, **options)

    monkeypatch.setattr(pipeline, "analyze", interrupted)
    CORRECTIONS["words"](meeting)
    assert EFFECTS["words"](meeting) and meeting.withheld_count == 1


def test_a_remarks_row_is_updated_and_not_made_anew(library):
    meeting = stored()
    with CaptureQueriesContext(connection) as queries:
        fix.split(meeting, 0, 14)
    assert not [query for query in queries if 'DELETE FROM "library_remark"' in query["sql"]]
    assert [remark.turns for remark in meeting.remarks.all()] == [[ODILE + 1], [TOBIAS + 1]]


def test_a_fix_in_a_new_process_needs_no_embedding_again(library, monkeypatch):
    meeting = stored()
    monkeypatch.setattr(embeddings, "_model", None)
    fix.set_name(remark_at(meeting, "crosswalk"), "Someone Else Entirely")
    kept = b"".join(file.read_bytes() for file in (library.folder / "results").iterdir())
    assert len(kept) > 10_000 and b"crosswalk" not in kept and b"Farthing" not in kept


def test_a_fix_from_an_outdated_page_is_refused(library):
    meeting = stored()
    fix.join(Meeting.objects.get(), 0)
    with pytest.raises(TownVoiceError, match="has changed"):
        fix.set_label(meeting, "role", "other", ODILE)


def test_review_starts_with_the_least_confident_unverified_remark(library):
    meeting = stored()
    odile, tobias = meeting.remarks.all()
    Remark.objects.filter(id=tobias.id).update(confidence=0.01)
    assert list(fix.to_review()) == [tobias, odile]
    fix.verify(tobias)
    assert list(fix.to_review(meeting)) == [odile]
    assert any("in a comment period" in reason for reason in fix.explain(meeting)[ODILE])
