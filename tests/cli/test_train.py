import json
from functools import partial

import pytest

from tests.remarks.factories import meeting, write_csv
from townvoice.remarks import load_model


def test_train_writes_a_model_that_evaluate_uses_and_does_not_overwrite_it(townvoice, tmp_path):
    files = [write_csv(tmp_path / f"{name}.csv", meeting(), "comment") for name in "ab"]
    model = tmp_path / "model"
    assert townvoice("train", *files, "-o", model).returncode == 0
    rows = json.loads(townvoice("evaluate", *files, "--model", model, "-f", "json").stdout)
    pooled = {"meeting": "all", "score": "PC-F1", "precision": 1, "recall": 1, "f1": 1}
    assert pooled | {"labelled": 6, "found": 6, "right": 6} in rows
    again = townvoice("train", *files, "-o", model)
    assert again.returncode == 1
    assert "--replace" in again.stderr


def test_train_leaves_a_folder_of_other_things_alone(townvoice, tmp_path):
    result = townvoice("train", write_csv(tmp_path / "a.csv", meeting(), "comment"), "-o", tmp_path)
    assert "in use for something else" in result.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["a.csv"]


def test_printed_rules_are_accepted_back(townvoice, tmp_path):
    (tmp_path / "mine.psl").write_text(townvoice("rules").stdout, encoding="utf-16")
    result = townvoice("extract", write_csv(tmp_path / "a.csv", meeting()), "--rules", tmp_path / "mine.psl")
    assert result.stdout.count("(as heard)") == 3


def test_a_full_disk_leaves_the_old_model(townvoice, tmp_path):
    resource = pytest.importorskip("resource")
    model = tmp_path / "model"
    load_model().save(model)
    before = {file: file.read_bytes() for file in model.rglob("*") if file.is_file()}
    labelled = write_csv(tmp_path / "a.csv", meeting(), "comment")
    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (2000, 2000))
    done = townvoice("train", labelled, "-o", model, "--replace", preexec_fn=small_disk)
    assert (done.returncode, "the folder is as it was" in done.stderr) == (1, True)
    assert {file: file.read_bytes() for file in model.rglob("*") if file.is_file()} == before
    assert sorted(tmp_path.iterdir()) == [labelled, model]
