import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.remarks.factories import BUSINESS, SPEECHES, captions, meeting, period, write_csv
from townvoice import TownVoiceError, extract, load_model, train
from townvoice.meeting import Meeting
from townvoice.remarks import find_remarks
from townvoice.remarks.model import BUNDLED
from townvoice.remarks.words import Vocabulary

STORED = Path(__file__).parent / "stored_models"


def local_custom(name):
    """In this town, speaking on the night's legislation counts as a hearing."""
    custom = period(opening="We come to remarks on legislative matters.", closing="Thank you. Moving on.")
    return meeting(custom + BUSINESS[:4] + period(), name)


def test_three_meetings_teach_a_towns_own_custom(tmp_path):
    def labelled(name):
        turns = find_remarks(local_custom(name)).turns
        early = [turn.section == "comment" and at < len(turns) / 2 for at, turn in enumerate(turns)]
        return Meeting(
            name,
            turns=tuple(
                replace(turn, section="hearing", kind=turn.kind.replace("comment", "hearing"))
                if wrong
                else turn
                for turn, wrong in zip(turns, early, strict=True)
            ),
        )

    train(map(labelled, "abc")).save(tmp_path / "model")
    model = load_model(tmp_path / "model")
    assert [remark.kind for remark in extract(local_custom("d"))] == ["comment"] * 6
    assert [remark.kind for remark in extract(local_custom("d"), model=model)] == ["hearing"] * 3 + [
        "comment"
    ] * 3
    assert model.version != load_model().version


def test_one_meeting_labelled_by_spans_is_enough_to_train(tmp_path):
    path = write_csv(tmp_path / "m.csv", captions(meeting()))
    spans = [{"start": each.start, "end": each.end, "kind": each.kind} for each in extract(meeting())]
    (tmp_path / "m.csv.labels.json").write_text(json.dumps({"remarks": spans}))
    assert len(extract(captions(meeting()), model=train([path]))) == 3


def test_meetings_with_no_remark_teach_nothing(tmp_path):
    with pytest.raises(TownVoiceError, match="no labelled public remark"):
        train([write_csv(tmp_path / "m.csv", meeting(), "other")])


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def test_a_model_stored_in_each_released_format_opens_whole(folder, tmp_path):
    model = load_model(folder)
    assert model.rules.text.startswith((folder / "rules.psl").read_text(encoding="utf-8"))
    assert "StructureRemark" in model.rules.text
    assert [each.name for each in extract(meeting(), model=model)] == list(SPEECHES)

    model.save(tmp_path)
    assert load_model(tmp_path).version == model.version
    assert load_model(tmp_path).turns.own_kinds
    with np.load(folder / "signals.npz") as stored, np.load(tmp_path / "signals.npz") as saved:
        assert all(np.array_equal(stored[name], saved[name]) for name in stored)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.json", '{"format": 99}', "newer TownVoice"),
        ("signals.npz", "junk", "damaged"),
        ("model.json", "", "damaged"),
    ],
)
def test_a_model_that_cannot_be_read_says_why(tmp_path, file, content, cause):
    shutil.copytree(BUNDLED, tmp_path / "model")
    (tmp_path / "model" / file).write_text(content)
    with pytest.raises(TownVoiceError, match=cause):
        load_model(tmp_path / "model")


def test_names_and_local_words_stay_out_of_a_vocabulary():
    texts = [(place, "we thank Ines for the crosswalk at 12 Birch") for place in "abc"] + [
        ("a", "the zyzzyva")
    ]
    words = set(Vocabulary.gather(texts, [], places_needed=3).words)
    assert {"thank", "crosswalk"} <= words
    assert not {"ines", "birch", "12", "zyzzyva"} & words


def test_the_bundled_model_is_small_and_holds_no_common_name_or_number():
    words = set(load_model().vocabulary.words[2:])
    assert all(word.isalpha() for word in words)
    assert not {"john", "mary", "david", "michael", "smith", "johnson", "williams", "garcia", "lee"} & words
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) < 15_000_000
