import json

import pytest

from townvoice.agenda.labelled import read_labels
from townvoice.errors import TownVoiceError


def test_labels_that_are_left_out_teach_nothing(tmp_path):
    labels = {"items": [{"start": 0, "end": 9, "outcome": "Denied"}], "remarks": [{"start": 1, "end": 2}]}
    (path := tmp_path / "a.labels.json").write_text(json.dumps(labels))
    read = read_labels(path)
    assert (read["items"][0]["outcome"], read["remarks"][0]["sure"]) == ("unclear", False)


@pytest.mark.parametrize(
    ("item", "remark", "message"),
    [
        ({"outcome": "won"}, {}, '"outcome" is "won", and must be approved'),
        ({}, {"item": 1}, '"item" is 1, and must be a position'),
        ({"end": None}, {}, "items cannot be read"),
    ],
)
def test_a_wrong_label_is_named(tmp_path, item, remark, message):
    span = {"start": 0, "end": 9}
    (path := tmp_path / "a.labels.json").write_text(
        json.dumps({"items": [span | item], "remarks": [span | remark]})
    )
    with pytest.raises(TownVoiceError, match=message):
        read_labels(path)
