import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.remarks.factories import SPEECHES, meeting
from townvoice import encoder
from townvoice.cache import MemoryStore, kept_in
from townvoice.encoder.scoring import BUNDLED
from townvoice.encoder.windows import cut_windows

TEXTS = [segment.text for segment in meeting().segments]


@given(st.lists(st.integers(1, 6), max_size=1400))
def test_windows_fit_the_network_and_answer_for_each_word_once(sizes):
    positions = list(range(len(sizes)))
    windows = list(cut_windows([str(at) for at in positions], sizes))
    assert [at for window in windows for at in positions[window.read][window.answered]] == positions
    assert all(sum(sizes[window.read]) <= 510 for window in windows)


def test_a_correction_leaves_most_windows_as_they_were():
    words = random.Random(0).choices(" ".join(TEXTS).split(), k=20_000)

    def texts(words):
        return {" ".join(words[window.read]) for window in cut_windows(words, [1] * len(words))}

    for at in range(0, len(words), 2500):
        assert len(texts([*words[:at], "two", "more", *words[at:]]) - texts(words)) <= 8


def test_scores_depend_on_the_words_alone_and_not_on_how_they_are_split_or_cached():
    by_turn = encoder.score_words(TEXTS)
    with kept_in(MemoryStore()), encoder.using(encoder.Encoder(BUNDLED)):
        (whole,) = encoder.score_words(["\n".join(TEXTS)])
    assert [len(scores) for scores in by_turn] == [len(text.split()) for text in TEXTS]
    assert np.array_equal(np.vstack([scores.table for scores in by_turn]), whole.table)


def test_it_tells_a_residents_words_from_the_chairs():
    public = [scores["public"].mean() > 0 for scores in encoder.score_words(TEXTS)]
    assert public == [segment.speaker in SPEECHES for segment in meeting().segments]


def test_any_text_gets_one_row_for_each_word():
    texts = ["", "♪ \u200b [SEP] \ud800", "x" * 5000, "日本語 です"]
    assert [len(scores) for scores in encoder.score_words(texts)] == [0, 4, 1, 2]


def test_all_bundled_weights_fit_the_budget():
    package = BUNDLED.parents[1]
    weights = {*package.glob("*/bundled/*"), *package.glob("salience/models/**/*"), *package.rglob("*.npz")}
    assert 30_000_000 < sum(path.stat().st_size for path in weights if path.is_file()) < 45_000_000
