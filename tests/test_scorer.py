import numpy as np

from townvoice.scorer import Evidence, Scorer
from training.scorers import Lesson, fit_scorer


def lesson(place, private_cue):
    cues = [["live at", private_cue], ["project at"]] * 30
    return Lesson(place, Evidence(cues, {"size": np.ones(len(cues), dtype=np.float32)}), [True, False] * 30)


def test_a_saved_scorer_keeps_what_it_learnt_but_no_word_of_one_place(tmp_path):
    fit_scorer([lesson(f"town-{number}", f"street-{number}") for number in range(5)]).save(tmp_path / "s.npz")
    scorer = Scorer.load(tmp_path / "s.npz")
    home, project = scorer.chances(Evidence.from_rows([["live at"], ["project at"]], [{"size": 1}] * 2))
    assert home > 0.9 > 0.1 > project
    assert set(scorer.cue_weights) == {"live at", "project at"}
