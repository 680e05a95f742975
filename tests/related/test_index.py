"""On fictional meetings."""

import pickle
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from multiprocessing import get_context

import numpy as np
import pytest

from townvoice import related, salience
from townvoice.embeddings import unit
from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting, Segment, Turn
from townvoice.related import index as index_module
from townvoice.related import plsa
from townvoice.related.passages import _spans

SPEECH = {
    "rent": "My landlord raised the rent again. The tenants in my building fear eviction. ",
    "road": "The crosswalk needs a signal. Drivers race through the intersection past the bus stop. ",
    "pipe": "The sewer flooded my basement. The water main under the drain is cracked. ",
    "lease": "Renters cannot afford apartments. A lease should cap what an owner may charge. ",
    "thanks": "Thank you. Yes. Okay. All in favor? Aye. So moved. Is there a second? ",
}
JAPANESE = {
    "school": "学校の給食について質問します。給食の無償化は児童と保護者を助けます。",
    "flood": "河川の堤防について伺います。洪水の被害を防ぐには堤防の工事が必要です。",
}


@cache
def source(*subjects):
    """A turn of ten sentences for each subject."""
    language, words = ("ja", JAPANESE) if subjects and subjects[0] in JAPANESE else ("en", SPEECH)
    turns = tuple(Turn(words[subject] * 5, speaker=f"S{at}") for at, subject in enumerate(subjects))
    meeting = Meeting("m", language=language, turns=turns)
    return related.prepare(meeting, salience.measure(meeting))


def filled(folder, **meetings):
    index = related.Index(folder)
    for key, subjects in meetings.items():
        index.add(key, source(*subjects.split()))
    return index


def best(index, key, sentence):
    hit = index.query(key, sentence, weak=True)[0]
    return hit.key, hit.sentence // 10


@pytest.fixture
def index(tmp_path):
    return filled(tmp_path, a="rent road", b="pipe road", c="pipe rent")


@pytest.mark.parametrize(
    ("key", "sentence", "hit"), [("a", 0, ("c", 1)), ("a", 19, ("b", 1)), ("b", 5, ("c", 0))]
)
def test_the_best_hit_is_on_the_same_subject_in_another_source(index, key, sentence, hit):
    assert best(index, key, sentence) == hit
    hits = index.query(key, sentence)
    assert all(each.key != key and each.first == max(each.sentence - 2, 0) for each in hits)
    assert [each.score for each in hits] == sorted((each.score for each in hits), reverse=True)


def test_a_subject_is_found_in_other_words(tmp_path):
    assert best(filled(tmp_path, a="rent", b="pipe road", c="road lease"), "a", 3) == ("c", 1)


def test_weak_passages_are_left_out(tmp_path):
    index = filled(tmp_path, a="rent road", b="pipe road", c="pipe")
    assert index.query("a", 0) == []
    assert [hit.key for hit in index.query("a", 19)] == ["b"]


def test_the_end_of_a_long_speech_counts_as_its_start_does():
    def meaning(text):
        meeting = Meeting("m", turns=(Turn(text, speaker="S"),))
        (passage,) = related.prepare(meeting, salience.measure(meeting)).passages
        return unit(passage.meaning.astype(float))

    rambling = meaning("Well, you know, I just want to say that this is what I think. " * 30 + SPEECH["pipe"])
    assert rambling @ meaning(SPEECH["pipe"]) > 0.95


def test_a_document_is_found_at_the_sentence_that_matches(index):
    text = "The report was filed late by the office. It concerns the crosswalk signal at the intersection."
    document = Meeting("report", (Segment(SPEECH["pipe"] * 2), Segment(text)))
    index.add("report", related.prepare(document, salience.measure(document)))
    assert next(hit.sentence for hit in index.query("a", 10) if hit.key == "report") == 5


def test_japanese_finds_japanese(tmp_path):
    pytest.importorskip("ja_ginza")
    index = filled(tmp_path, english="rent", a="school flood", b="flood school")
    assert (best(index, "a", 2), best(index, "a", 12)) == (("b", 1), ("b", 0))
    assert index.query("english", 0) == []


@pytest.mark.parametrize(
    ("key", "sentence"), [("gone", 0), ("a", -1), ("a", 20), ("a", 2**70), ("chair", 3), ("empty", 0)]
)
def test_nothing_is_related_to_nothing(tmp_path, key, sentence):
    assert (
        filled(tmp_path, empty="", chair="thanks", a="rent road", b="thanks rent").query(key, sentence) == []
    )


def test_another_process_sees_each_change(index):
    reader = related.Index(index.path.parent)
    assert best(reader, "a", 0) == ("c", 1)
    index.add("c", source("rent", "pipe"))
    assert best(reader, "a", 0) == ("c", 0)
    for key in ("c", "never added"):
        index.remove(key)
    assert reader.keys() == {"a", "b"}
    assert {hit.key for hit in reader.query("a", 0)} <= {"b"}


def test_removing_leaves_nothing_behind(index):
    for key in "abc":
        index.remove(key)
    with closing(sqlite3.connect(index.path)) as database:
        for table in ("sources", "sketches", "passages", "postings"):
            assert database.execute(f"SELECT count(*) FROM {table}").fetchone() == (0,)


def test_several_processes_add_at_once(tmp_path):
    keys = [str(number) for number in range(12)]
    with ProcessPoolExecutor(3, get_context("spawn")) as pool:
        list(pool.map(related.Index(tmp_path).add, keys, [source("rent", "road")] * len(keys)))
    assert {hit.key for hit in related.Index(tmp_path).query("0", 0, count=20)} == set(keys[1:])


def test_a_failed_add_changes_nothing(index, monkeypatch):
    before = index.query("a", 0)
    monkeypatch.setattr(plsa, "fold_in", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        index.add("c", source("road"))
    assert related.Index(index.path.parent).query("a", 0) == before


def test_a_growing_index_is_fitted_again_on_a_sample_of_all_its_sources(tmp_path, monkeypatch):
    monkeypatch.setattr(index_module, "SAMPLE_SIZE", 4)
    index, fit, samples = related.Index(tmp_path), plsa.fit, {}

    def noted_fit(passages):
        samples[size] = [passage.terms.tolist() for passage in passages]
        return fit(passages)

    monkeypatch.setattr(plsa, "fit", noted_fit)
    for size in range(1, 66):
        index.add(str(size), source("rent" if size <= 16 else "pipe"))
    assert {size: len(sample) for size, sample in samples.items()} == {1: 1, 2: 2, 4: 4, 16: 4, 64: 4}
    rent, pipe = (source(subject).passages[0].terms.tolist() for subject in ("rent", "pipe"))
    assert samples[64] == [rent, pipe, pipe, pipe]
    assert int(best(index, "65", 0)[0]) > 16


def test_a_subject_added_between_fittings_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(index_module, "SAMPLE_SIZE", 4)
    index = filled(tmp_path, a="rent road", b="road rent")
    monkeypatch.delattr(plsa, "fit")
    for key in "cdefg":
        index.add(key, source("road", "pipe" if key in "fg" else "rent"))
    assert best(index, "f", 15) == ("g", 1)


@pytest.mark.parametrize("damage", ["none", "garbage", "an earlier release", "a later release"])
def test_rebuilding_mends_anything(index, damage):
    if damage == "garbage":
        index.path.write_bytes(b"not a database" * 100)
    elif damage != "none":
        with closing(sqlite3.connect(index.path)) as database:
            database.execute(f"PRAGMA user_version = {1 if 'earlier' in damage else 99}")
    if damage != "none":
        with pytest.raises(TownVoiceError, match="townvoice reindex"):
            index.query("a", 0)
    index.rebuild([("a", source("rent", "road")), ("d", source("rent"))])
    assert index.keys() == {"a", "d"}
    assert best(index, "a", 0) == ("d", 0)


def test_what_a_worker_sends_back_holds_no_words():
    assert b"landlord" not in pickle.dumps(source("rent"))


@pytest.mark.parametrize(
    ("turns", "spans"),
    [
        ([[10], [40, 40], [10]], [(0, 1), (1, 3), (3, 4)]),
        ([[50], [50], [50], [50]], [(0, 3), (3, 4)]),
        ([[100] * 7], [(0, 7)]),
        ([[100] * 9], [(0, 3), (3, 6), (6, 9)]),
        ([], []),
    ],
    ids=[
        "a speech stands alone",
        "exchanges are gathered",
        "a comment stays whole",
        "a lecture is cut",
        "none",
    ],
)
def test_passages_follow_the_turns(turns, spans):
    rows = [(turn, words) for turn, sentences in enumerate(turns) for words in sentences]
    table = np.array(rows, [("turn", int), ("words", int)])
    assert [(span.start, span.stop) for span in _spans(table, 60)] == spans
