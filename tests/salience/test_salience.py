import io
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.salience.factories import BIKES, HOUSING, PROCEDURE, council, measured, meeting
from townvoice.errors import TownVoiceError
from townvoice.salience import Salience, english, measure, probability
from townvoice.salience.context import Context
from townvoice.salience.fading import fading_sum
from townvoice.salience.features import WINDOW, describe
from townvoice.salience.result import FLOOR

FILLER = "Yes, that is so. " * 70
MOTION = "Is there a motion? We have a second. "


def context_of(found):
    return Context.of(found.terms, found.mention_table, found.sentence_table)


def features_of(found):
    return describe(found.mention_table, context_of(found))


@pytest.mark.parametrize("typed", ["bike lane", "Bike Lanes", " BIKE-LANE ", "bike lane's"])
def test_a_term_is_found_however_it_is_typed(typed):
    assert [BIKES[first:end] for _, first, end in council().occurrences(typed)] == [
        "bike lanes",
        "bike lane",
        "bike lanes",
    ]


def test_a_word_that_is_only_part_of_a_term_follows_that_term():
    assert np.array_equal(council().curve("affordable"), council().curve("affordable housing"))


@pytest.mark.parametrize("typed", ["zeppelin", "", "(*", "hous"])
def test_an_absent_term_is_flat(typed):
    assert council().curve(typed).tolist() == [0] * len(council().sentences)


def test_salience_rises_with_mentions_and_fades_without_them():
    curve = measured(FILLER, "The levee is old. The levee leaks. The levee will fail.", FILLER).curve("levee")
    assert not curve[:70].any()
    assert 0 < curve[70] < curve[72] < 1
    assert curve[72] > curve[75] > curve[100] > 0
    assert not curve[72 + WINDOW :].any()


def test_a_subject_is_more_salient_than_a_modifier():
    at = measured(FILLER, "The developer bought a lot near the river.").at(-1)
    assert at["developer"] > at["river"]


def test_salience_does_not_depend_on_what_is_said_later():
    texts = (HOUSING, PROCEDURE, BIKES, PROCEDURE, HOUSING, BIKES)
    for turns in range(1, len(texts)):
        early = measured(*texts[:turns])
        for at in range(len(early.sentences)):
            assert early.at(at) == pytest.approx(measured(*texts).at(at), abs=2e-4)


def test_the_council_model_takes_over_once_the_talk_is_a_councils():
    assert not context_of(measured(HOUSING, BIKES)).in_council.any()
    in_council = context_of(measured(HOUSING, PROCEDURE, BIKES)).in_council
    assert (in_council[0], in_council[-1]) == (False, True)


def test_a_term_is_expected_where_it_followed_before():
    before = (PROCEDURE, *[f"{MOTION}Yes, that is so. Yes. Go on. Yes."] * 4)
    after_motion = measured(*before, "Is there a motion?").at(-1)["second"]
    assert after_motion > 2 * measured(*before, "Is there a levee?").at(-1)["second"]


def test_curves_rows_and_vectors_agree():
    found = council()
    vectors = found.vectors().toarray()
    for at, sentence in enumerate(found.sentences):
        assert set(sentence.terms) <= found.at(at).keys()
        for term, value in found.at(at).items():
            assert found.curve(term)[at] == pytest.approx(value, abs=1e-4)
            assert vectors[at, found.terms.index(term)] == pytest.approx(max(value - FLOOR, 0), abs=1e-4)


def test_vectors_forget_what_was_said_long_ago():
    assert measured(HOUSING, FILLER * 2).vectors()[-1].nnz == 0


def test_cost_follows_mentions_and_not_terms_times_sentences():
    short, long = measured(HOUSING, FILLER * 2), measured(HOUSING, FILLER * 4)
    pairs = [len(features_of(one).lag) for one in (short, long)]
    assert pairs[0] == pairs[1]


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 5000)), min_size=1, max_size=30))
def test_fading_sum(steps):
    amounts, times = np.array([amount for amount, _ in steps]), np.cumsum([gap for _, gap in steps])
    expected = [sum(amounts[: at + 1] * 0.5 ** ((now - times[: at + 1]) / 4)) for at, now in enumerate(times)]
    assert fading_sum(amounts, times, 4) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("points", "length"), [(20, 20), (1000, 73), (1, 1)])
def test_series(points, length):
    found = measured(FILLER, BIKES)
    series = found.series("bike lane", points)
    assert len(series) == len(found.bin_starts(points)) == length
    assert 0 < max(series) <= found.curve("bike lane").max() + 1e-4


@pytest.mark.parametrize(("seconds", "turn"), [(-5, 0), (61, 1), (119, 1), (9999, 2)])
def test_sentence_at(seconds, turn):
    assert council().sentences[council().sentence_at(seconds)].turn == turn


def test_hidden_words_leave_no_trace():
    first = HOUSING.index("48 Larkspur")
    hidden = council().without([(0, first, first + len("48 Larkspur Lane"))])
    assert "larkspur lane" in council().terms
    assert "larkspur" not in " ".join(Salience.from_bytes(hidden.to_bytes()).terms)
    assert not hidden.curve("larkspur").any()
    assert {turn for turn, *_ in hidden.occurrences("lane")} == {2}
    assert [one.span for one in hidden.sentences] == [one.span for one in council().sentences]
    assert hidden.occurrences("housing") == council().occurrences("housing")


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 200), st.integers(0, 200)), max_size=4))
def test_only_mentions_that_touch_a_span_are_hidden(spans):
    def untouched(turn, first, end):
        return not any(turn == at and max(first, start) < min(end, stop) for at, start, stop in spans)

    hidden = council().without(spans)
    for term in ("housing", "bike lane", "motion"):
        expected = [span for span in council().occurrences(term) if untouched(*span)]
        assert hidden.occurrences(term) == expected


def test_a_correction_parses_only_what_changed(monkeypatch):
    before = meeting(HOUSING, PROCEDURE, BIKES)
    after = meeting(HOUSING, "Fix the levee.", BIKES, PROCEDURE)
    old, expected, parsed = council(), measure(after), []
    parse = english.sentences
    monkeypatch.setattr(english, "sentences", lambda texts, syntax: parsed.extend(texts) or parse(texts))
    found = measure(after, previous=(before.turns, old))
    assert "".join(parsed) == "Fix the levee."
    assert found.sentences == expected.sentences
    assert found.top_terms() == expected.top_terms()


@pytest.mark.parametrize("texts", [(), ("",), ("Yes.",), (HOUSING, PROCEDURE, BIKES)])
def test_bytes_round_trip(texts):
    found = measured(*texts)
    again = Salience.from_bytes(found.to_bytes())
    assert (again.sentences, again.top_terms()) == (found.sentences, found.top_terms())
    assert again.series("housing") == found.series("housing")
    assert (again.vectors() != found.vectors()).nnz == 0


def test_stored_salience_needs_no_spacy():
    script = (
        "import sys; from townvoice.salience import Salience;"
        "s = Salience.from_bytes(sys.stdin.buffer.read());"
        "print(s.curve(s.top_terms()[0]).any(), 'spacy' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], input=council().to_bytes(), capture_output=True)
    assert done.stdout.split() == [b"True", b"False"]


def test_damaged_or_later_bytes_are_refused():
    later = io.BytesIO()
    np.savez(later, format=99)
    for content, cause in (
        (b"", "damaged"),
        (council().to_bytes()[:99], "damaged"),
        (later.getvalue(), "later"),
    ):
        with pytest.raises(TownVoiceError, match=cause):
            Salience.from_bytes(content)


def test_the_network_adds_to_the_regressions_log_odds(monkeypatch):
    monkeypatch.setattr(probability, "BLOCK", 7)
    found = measured("The levee is old. We agree. So do they. The levee leaks. Go on. The creek is high.")
    features = features_of(found)
    coefficients = {
        "linear": dict.fromkeys(features.names, (0, 0, 0)) | {"constant": (-1, 2, 0)},
        "hidden": dict.fromkeys([*features.names, *probability.RECENCY], (0,))
        | {"always": (-1,), "log sentences since": (1,)},
        "output": {"units": (-3,)},
    }
    log_odds = -1 + 2 * (features.lag == 0) - 3 * np.maximum(np.log1p(features.lag) - 1, 0)
    assert len(log_odds) > 7
    assert probability.reference_probability(features, coefficients) == pytest.approx(
        1 / (1 + np.exp(-log_odds)), abs=1e-6
    )


def test_terms_scored_a_few_at_a_time_have_the_same_salience(monkeypatch):
    found = council()
    arguments = found.mention_table, context_of(found), probability.bundled_models("en")
    together = probability.probabilities(*arguments)
    monkeypatch.setattr(probability, "MOST_PAIRS", 3 * WINDOW)
    for whole, in_parts in zip(together, probability.probabilities(*arguments), strict=True):
        assert in_parts == pytest.approx(whole, abs=1e-5)
