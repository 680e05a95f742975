"""`townvoice train` learns items and sides from editors' fixes and from label files."""

import json

from typer.testing import CliRunner

from tests.library.factories import segments, write_transcript
from tests.library.hearing import HEARING, settled_hearing
from townvoice import agenda
from townvoice.cli import app
from townvoice.library import corrections, upkeep
from townvoice.library.labelling import corrected_recaps


def test_editors_fixes_train_the_librarys_recap_model(library):
    meeting = settled_hearing()
    CliRunner().invoke(app, ["train", "--checked"], catch_exceptions=False)
    assert agenda.load_model(library.folder / "model").version != agenda.load_model().version
    assert [error for _, error in upkeep.reanalyze([meeting])] == [None]
    assert meeting.items.get(number="5").outcome == "denied"
    for entry in meeting.corrections.all():
        corrections.undo(entry)
    assert list(corrected_recaps()) == []


def test_label_files_train_a_model_that_recap_uses(tmp_path):
    lines = list(segments(HEARING))
    items = [
        {"start": 0, "end": lines[2].start, "outcome": "none"},
        {"start": lines[2].start, "end": lines[12].start, "title": "Factory rezoning"},
        {"start": lines[12].start, "end": lines[-1].end, "title": "Car wash permit"},
    ]
    remarks = [
        {"start": lines[at].start, "end": lines[at].end, "kind": "hearing", "item": 1, "stance": side}
        for at, side in ((5, "against"), (7, "for"))
    ]
    transcript, model = write_transcript(tmp_path / "may.csv", HEARING), tmp_path / "model"
    (tmp_path / "may.csv.labels.json").write_text(json.dumps({"items": items, "remarks": remarks}))
    CliRunner().invoke(app, ["train", str(transcript), "-o", str(model)], catch_exceptions=False)
    assert agenda.load_model(model).version != agenda.load_model().version
    recapped = CliRunner().invoke(app, ["recap", str(transcript), "--model", str(model)])
    assert "ezoning" in recapped.stdout
