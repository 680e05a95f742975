"""Every meeting and person made up here is fictional."""

import csv
import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks.table8 import baselines, recorded, svm
from benchmarks.table8.__main__ import main, our_rows
from benchmarks.table8.table import Table, score
from tests.mock_llm import mock_llm
from townvoice import demo, readers
from townvoice.meeting import Meeting, Turn
from townvoice.remarks import Labelled, find_remarks, load_model
from townvoice.remarks.scoring import scores
from training import folds, meetings

KIND = {".": "other", "c": "comment", "h": "hearing"}
PLEA = (
    "Good evening, my name is Pat Fable and I live on Mill Lane. Please fix our street, where my kids walk."
)
SCRIPT = [
    ("chair", ".", "I call this meeting of the council to order. Is there a motion on the minutes?"),
    ("member", ".", "So moved."),
    ("chair", ".", "The motion carries. We now come to public comment. Please state your name."),
    ("first", "c", PLEA),
    ("chair", ".", "Thank you. Next speaker, please."),
    ("second", "c", PLEA.replace("Pat", "Lee")),
    ("chair", ".", "Seeing no one else, public comment is closed. I now open the public hearing."),
    ("third", "h", "Hello, I am a resident, and I oppose this rezoning. I urge you to vote no."),
    ("chair", ".", "I close the public hearing. Next item."),
    ("member", ".", "I move that we adjourn."),
]
TRUTH = "".join(kind for _, kind, _ in SCRIPT)


def kinds(letters):
    return [KIND[letter] for letter in letters]


def meeting(truth, city="OAK", name="m"):
    return scripted([("S", letter, "words") for letter in truth], city, name)


def scripted(script=SCRIPT, city="OAK", name="m"):
    turns = tuple(Turn(text, speaker=who, kind=KIND[kind]) for who, kind, text in script)
    return Labelled.from_turns(Meeting(name, turns=turns), meetings.CITIES[city])


def write_kinds(path, *answers):
    names = {".": "Other", "c": "PC", "h": "PH"}
    letters = [(number, letter) for number, each in enumerate(answers) for letter in each]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{m}\t{u}\t{names[letter]}\t1.0\n" for u, (m, letter) in enumerate(letters)))


@pytest.fixture
def clone(tmp_path):
    """The paper's layout. Seattle has a test meeting with no text, and Lansing one with no atoms."""
    data = tmp_path / "shared" / "data" / "publicspeak" / "data"
    for folder in ("processed_train_data", "raw_test_data_examples", "raw_train"):
        (data / folder).mkdir(parents=True)
    rows = [
        {
            "speaker": who,
            "text": text,
            "is_public_comment": int(kind == "c"),
            "is_public_hearing": int(kind == "h"),
        }
        for who, kind, text in SCRIPT
    ]
    for city in ("SEA", "LS"):
        with (data / "raw_test_data_examples" / f"raw_{city}_test_data.csv").open("w", newline="") as out:
            csv.writer(out).writerows([("Name", *rows[0]), *((f"{city}_1", *row.values()) for row in rows)])
    (data / "raw_train" / "SEA_train.json").write_text(json.dumps({"SEA_0": rows, "SEA_1": rows}))
    (data / "full-comment-data-with-topics.csv").write_text("city_short_code,dataset_portion,text\n")
    atoms = data / "processed_test_data" / "SEA"
    write_kinds(atoms / "commenttype_truth.txt", "..c", TRUTH)
    write_kinds(atoms / "commenttype_llm.txt", "ccc", "...c...c..")
    write_kinds(atoms / "sectiontype_obs.txt", "...", "..cccccc..")
    return data.parent


def run(capsys, *arguments):
    status = main([*map(str, arguments)])
    out, err = capsys.readouterr()
    return (
        status,
        {name: cells for name, *cells in (re.split(r"\s{2,}", line) for line in out.splitlines())},
        err,
    )


@pytest.mark.parametrize(
    ("answers", "cells"),
    [
        (["cc..", "c.", ".h"], "1.000 1.000 - 1.000 1.000 1.000 1.000"),
        (["c.c.", "c.", ".h"], "0.500 1.000 - 0.750 0.667 0.667 0.667"),
        (["cc..", "h.", "cc"], "1.000 0.000 - 0.500 0.571 0.500 0.667"),
        (["c...", None, ".."], "0.667 - - 0.667 0.667 1.000 0.500"),
    ],
)
def test_a_row_by_city_mean_and_pooled(answers, cells):
    test = [meeting("cc..", "SEA"), meeting("c.", "OAK"), meeting(".h", "RCH")]
    given = iter(answers)
    printed = Table(test).row("", score(lambda _: (each := next(given)) and kinds(each), test), 0, 0)
    assert printed.split()[:7] == cells.split()
    assert ("on 2 of 3 meetings" in printed) == (None in answers)


@pytest.mark.parametrize("way", [".", "data", "..", "../.."])
def test_any_layout_and_any_meetings(clone, capsys, way):
    status, rows, _ = run(capsys, clone / way, "--only", "paper")
    assert status == 0
    assert rows["PC-F1"][:2] == ["SEA", "LS"]
    assert rows["Comments"] == ["2", "2", "4"]
    assert rows["RoBERTa-large, recorded"][:2] == ["0.500", "-"]
    assert rows["GenAI+roles, recorded GPT-4 sections"][0] == "0.800"
    assert rows["Phrases+roles"][:2] == ["1.000", "1.000"]
    assert rows["PublicSpeak, from its recorded atoms"] == ["not in this data folder"]


def extracted_f1():
    found = find_remarks(scripted().meeting)
    return f"{scores(scripted(), found)['PC-F1'].f1:.3f}"


def test_our_first_row_is_what_evaluate_gives(clone, capsys):
    status, rows, _ = run(capsys, clone, "--only", "ours", "--cities", "sea")
    assert (status, rows["Ours, 3-class"][0]) == (0, extracted_f1())


def test_every_setting_of_ours_finds_the_demo_comments():
    said = readers.read(Path(demo.__file__).parent / "meetings" / "fable-creek_2026-12-08.csv").segments
    truth = "." * 12 + "c.c.c" + "." * 5 + "h." * 7 + "." * 9
    labelled = scripted([(each.speaker, kind, each.text) for each, kind in zip(said, truth, strict=True)])
    labelled = replace(labelled, genai=tuple(kinds("." * 11 + "c" * 7 + "..." + "h" * 15 + "." * 9)))
    found = {name: method(labelled) for name, method in our_rows(load_model())}
    assert len(found) == 5
    for name, answers in found.items():
        assert answers[:18] == kinds(truth[:18]), name
    assert "hearing" in found["Ours, 3-class"]
    assert "hearing" not in found["Ours, 2-class"]


@pytest.mark.parametrize(
    ("arguments", "told"), [(["--cities", "JS"], "no test meeting"), (["--encoder", "."], "not a model")]
)
def test_mistakes_are_named(clone, capsys, arguments, told):
    status, _, err = run(capsys, clone, *arguments)
    assert status == 1
    assert told in err


def test_llm_rows_and_one_failing_alone(clone, capsys):
    with mock_llm(lambda _: {"comments": [4, "8", 99]}):
        status, rows, err = run(capsys, clone, "--llm", "m", "--only")
    assert status == 1
    assert "Ours + the LLM's sections: " in err
    assert rows["The LLM, zero-shot"][:2] == ["0.500", "0.500"]


def test_zero_shot_answers_line_up_across_windows():
    script = [
        ("S", "c", "Resident " * 30) if at % 7 == 0 else ("S", ".", "Official " * 30) for at in range(99)
    ]
    with mock_llm(lambda asked: re.findall(r"(\d+)\. S: Resident", asked[1]["content"])) as server:
        assert baselines.zero_shot("m", scripted(script)) == kinds(kind for _, kind, _ in script)
    assert len(server.requests) > 2


def test_tfidf_knows_a_city_only_when_it_is_not_left_out():
    def speaking_of(subject, city):
        return scripted([("A", "c", subject), ("B", ".", "motion"), ("B", ".", "second")] * 5, city)

    known = [speaking_of("ferries", "SEA"), speaking_of("stadium", "OAK")]
    assert svm.tfidf(known)(known[0])[:2] == kinds("c.")
    assert svm.tfidf(known, leave_out=True)(known[0])[:2] == kinds("..")


@pytest.mark.parametrize(("ordered", "read"), [(True, "So moved."), (False, "moved")])
def test_sbert_reads_test_text_in_the_form_that_it_learnt_from(monkeypatch, ordered, read):
    calls = []

    def embed(texts):
        calls.append(texts)
        return np.array([["fix" in text, "oppose" in text] for text in texts], dtype=float).reshape(-1, 2)

    monkeypatch.setattr(svm, "embed", embed)
    method = svm.sbert([replace(scripted(), ordered=ordered)])
    assert method(scripted()) == kinds(TRUTH)
    assert [texts[1] for texts in calls] == [read, read]
    assert method(scripted(city="JS")) is None


def test_without_the_folds_models_no_city_is_said_to_be_left_out(clone, capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(folds, "WORK", tmp_path)
    status, rows, told = run(capsys, clone, "--only", "held-out")
    assert status == 0
    assert "Ours, city left out" not in rows
    assert "training.encoder" in told


@pytest.fixture(scope="module")
def real(shared_data):
    return meetings.trainable(shared_data)


def test_the_papers_own_score_is_reproduced(shared_data):
    test = meetings.paper_test(shared_data)
    row = score(recorded.replay(recorded.publicspeak, shared_data), test)
    assert row.meetings == len(test)
    published = {11: (row.pooled.f1, 0.763), 22: (row.mean, 0.843)}
    if len(test) not in published:
        pytest.skip("the paper's score is not known for this set of meetings")
    assert published[len(test)][0] == pytest.approx(published[len(test)][1], abs=5e-4)


def test_each_place_is_in_one_fold_and_no_test_meeting_is_learnt_from(shared_data, real):
    test = meetings.paper_test(shared_data)
    corpus = [
        (json.loads(path.read_bytes())["place"], path.name)
        for path in shared_data.glob("corpus/*.labels.json")
    ]
    in_folds = {
        (place.split(",")[0].casefold(), folds.fold_of(name))
        for place, name in [*corpus, *((each.place, each.meeting.name) for each in [*real, *test])]
    }
    assert len(in_folds) == len({place for place, _ in in_folds})
    assert not {each.meeting.name for each in test} & {each.meeting.name for each in real}
    assert not [each for each in real if each.meeting.name.startswith(meetings.SCORE_ONLY)]
