import csv
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

import townvoice.demo
from townvoice import readers, remarks
from townvoice.errors import TownVoiceError
from townvoice.remarks import fine_tuned as encoder

MEETINGS = Path(townvoice.demo.__file__).parent / "meetings"
SAID = ["so moved and seconded", "my name is pat please fix my street", "i oppose this rezoning"]
TEXTS, KINDS = [SAID[0]] * 90 + [SAID[1]] * 6 + [SAID[2]] * 4, np.repeat([0, 1, 2], [90, 6, 4])


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A random two-class BERT with a handful of words."""
    reason = "needs the `transformers` extra"
    torch, transformers = (pytest.importorskip(name, reason=reason) for name in ("torch", "transformers"))
    folder = tmp_path_factory.mktemp("tiny")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(" ".join(SAID).split()))]
    (folder / "vocab.txt").write_text("\n".join(words))
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = transformers.BertConfig(vocab_size=len(words), initializer_range=0.2, **sizes)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    return folder


def fine_tuned(tiny, folder, texts=TEXTS, kinds=KINDS):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encoder, "RATE", 1e-2)  # from random weights, not pretrained ones
        patch.setattr(encoder, "FEWEST_STEPS", 120)
        encoder.fine_tune(str(tiny), texts, kinds, folder)
    return folder


@pytest.fixture(scope="module")
def tuned(tiny, tmp_path_factory):
    return fine_tuned(tiny, tmp_path_factory.mktemp("tuned"))


@pytest.mark.parametrize(
    ("counts", "share"), [((900, 6, 4), 20 / 900), ((3, 6, 4), 1), ((5000, 500, 0), 0.2)]
)
def test_every_remark_is_shown_beside_a_share_of_the_rest(counts, share):
    kinds = np.repeat([0, 1, 2], counts)
    steps, found = encoder.plan(["text"] * len(kinds), kinds)
    shown = np.bincount(np.concatenate(steps), minlength=len(kinds))
    passes = shown[-1]
    assert found == pytest.approx(share)
    assert set(shown[kinds > 0]) == {passes}
    assert shown[kinds == 0].sum() == pytest.approx(passes * share * counts[0])
    assert passes >= encoder.EPOCHS
    assert len(steps) >= encoder.FEWEST_STEPS


@pytest.mark.parametrize("kinds", [[], [0, 0], [1, 2]])
def test_one_class_is_refused(kinds, tmp_path):
    with pytest.raises(TownVoiceError, match="both public remarks and other turns"):
        encoder.fine_tune(str(tmp_path), ["text"] * len(kinds), np.array(kinds), tmp_path)


def test_without_the_extra_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(TownVoiceError, match=r'pip install "\.\[transformers\]"'):
        encoder.check(str(tmp_path))


def test_a_missing_folder_is_not_looked_for_on_the_hub(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(encoder, "load", lambda name: pytest.fail(f"tried to load {name}"))
    with pytest.raises(TownVoiceError, match=r"lacks model\.safetensors"):
        encoder.classify(Path("town/encoder"), ["text"])


def test_it_learns_each_kind_and_keeps_the_order(tuned):
    chances = encoder.classify(tuned, SAID[::-1] * 11)
    assert chances.argmax(axis=1).tolist() == [2, 1, 0] * 11
    assert chances.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert {path.suffix for path in tuned.iterdir()} <= {".json", ".safetensors", ".txt"}


def test_its_odds_are_those_of_a_whole_meeting(tiny, tmp_path):
    fine_tuned(tiny, tmp_path, [SAID[0]] * len(KINDS))
    assert encoder.classify(tmp_path, SAID[:1])[0] == pytest.approx([0.9, 0.06, 0.04], abs=0.04)


def test_training_twice_gives_the_same_model(tiny, tuned, tmp_path):
    again = fine_tuned(tiny, tmp_path)
    assert (again / encoder.WEIGHTS).read_bytes() == (tuned / encoder.WEIGHTS).read_bytes()


@pytest.mark.parametrize("texts", [[], [""], ["word " * 100_000, "\ud800 日本語"]])
def test_any_text_can_be_read(tuned, texts):
    chances = encoder.classify(tuned, texts)
    assert chances.shape == (len(texts), 3)
    assert np.isfinite(chances).all()


@pytest.mark.parametrize(
    ("file", "content"),
    [("model.safetensors", None), ("model.safetensors", "cut"), ("config.json", "{"), ("vocab.txt", None)],
)
def test_a_broken_folder_is_refused(tiny, tmp_path, file, content):
    folder = shutil.copytree(tiny, tmp_path / "broken")
    (folder / file).unlink() if content is None else (folder / file).write_text(content)
    with pytest.raises(TownVoiceError, match=r"broken: (could not load|its tokenizer)"):
        encoder.check(str(folder))


def test_train_then_extract(tiny, townvoice, tmp_path):
    files = sorted(MEETINGS.glob("fable-creek*"))
    for file in files[:3]:
        with (tmp_path / f"{file.stem}.csv").open("w", newline="", encoding="utf-8") as out:
            found = remarks.find_remarks(readers.read(file)).turns
            csv.writer(out).writerows(
                [("speaker", "text", "kind"), *((t.speaker, t.text, t.kind) for t in found)]
            )
    model = tmp_path / "model"
    trained = townvoice("train", *tmp_path.glob("*.csv"), "--encoder", tiny, "-o", model)
    assert trained.returncode == 0, trained.stderr
    assert remarks.load_model(model).encoder == model / "encoder"
    result = townvoice("extract", files[-1], "--model", model, "--format", "json")
    assert result.stderr == ""
    assert [row["kind"] for row in json.loads(result.stdout)] == ["comment"] * 3 + ["hearing"] * 6
