import csv
import json

import frictionless
import pyarrow.parquet as pq
import pytest

from tests.library.factories import JAPANESE, LINES, ODILE, remark_at, stored
from townvoice.errors import TownVoiceError
from townvoice.library import corrections
from townvoice.library.export import export
from townvoice.library.models import Item
from townvoice.library.queries import Filters

NAMED = tuple((speaker.replace("SPEAKER_03", "Odile Farthing"), text) for speaker, text in LINES)


def table(folder, name):
    with (folder / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("filled", [True, False])
def test_the_package_validates(library, tmp_path, filled):
    if filled:
        stored(place_code="0099")
        stored(town="Mythbury", date=None, clock=False)
    assert export(tmp_path / "out") == {
        "meetings": 2 * filled,
        "remarks": 4 * filled,
        "items": Item.objects.count(),
    }
    report = frictionless.validate(tmp_path / "out" / "datapackage.json")
    assert report.valid, report.flatten(["message"])


def test_a_remark_can_be_traced_to_its_source(library, tmp_path):
    meeting = stored(play_url="https://www.youtube.com/watch?v=abcdefghijk")
    corrections.verify(remark := meeting.remarks.first())
    export(tmp_path)
    first, second = table(tmp_path, "remarks")
    assert (first["id"], first["meeting_id"], first["date"]) == (remark.id, meeting.key, "2026-03-17")
    assert f"t={int(remark.start)}" in first["source_url"]
    assert (first["transcript_origin"], first["model_version"]) == ("csv", meeting.model)
    assert (first["checked"], second["checked"]) == ("True", "False")


def test_names_are_masked_in_every_column_unless_asked_for(library, tmp_path):
    stored(NAMED)
    export(tmp_path / "plain", parquet=True)
    export(tmp_path / "named", names=True)
    plain, named = ((tmp_path / name / "remarks.csv").read_text() for name in ("plain", "named"))
    parquet = str(pq.read_table(tmp_path / "plain" / "remarks.parquet").to_pylist())
    for name in ("Odile", "Farthing", "Tobias", "Wren"):
        assert name in named
        assert name not in plain + parquet
    assert "Quillon" not in plain + named + parquet
    assert [row["speaker"] for row in table(tmp_path / "plain", "remarks")] == ["Speaker 1", "Speaker 2"]


def test_nobody_spoke_differs_from_not_looked_for(library, tmp_path):
    stored(LINES[:2])
    stored(JAPANESE, language="ja")
    corrections.withhold(remark_at(stored(), "marmalade"))
    stored(((None, "An agenda."),), kind="document")
    export(tmp_path)
    columns = ("status", "remarks", "remarks_withheld")
    rows = [tuple(row[name] for name in columns) for row in table(tmp_path, "meetings")]
    assert rows == [("analysed", "0", "0"), ("words only", "", ""), ("analysed", "1", "1")]


def test_no_cell_runs_as_a_formula(library, tmp_path):
    meeting = stored(town="=Town", body="@Board", title="+1")
    corrections.fix_words(meeting, ODILE, f'=HYPERLINK("x") {LINES[ODILE][1]}')
    export(tmp_path, names=True)
    cells = [
        cell for name in ("remarks", "meetings") for row in table(tmp_path, name) for cell in row.values()
    ]
    assert "'=Town" in cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_a_new_export_leaves_nothing_of_the_old(library, tmp_path):
    stored()
    stored(town="Mythbury")
    folder = tmp_path / "out"
    export(folder, names=True, parquet=True)
    assert export(folder, Filters(town="Mythbury"))["remarks"] == 2
    assert sorted(file.name for file in folder.iterdir()) == [
        "datapackage.json",
        "items.csv",
        "meetings.csv",
        "remarks.csv",
    ]


def test_a_users_own_file_is_not_overwritten(library, tmp_path):
    (tmp_path / "meetings.csv").write_text("input,town\n")
    with pytest.raises(TownVoiceError, match="not from an export"):
        export(tmp_path)
    assert (tmp_path / "meetings.csv").read_text() == "input,town\n"


def test_a_users_own_items_beside_an_export_of_an_earlier_release_are_kept(library, tmp_path):
    earlier = {"townvoice": {"format": 1}, "resources": [{"name": "meetings"}, {"name": "remarks"}]}
    (tmp_path / "datapackage.json").write_text(json.dumps(earlier))
    (tmp_path / "remarks.csv").write_text("id\n")
    (tmp_path / "items.csv").write_text("my notes\n")
    with pytest.raises(TownVoiceError, match=r"items\.csv that is not from an export"):
        export(tmp_path)
    (tmp_path / "items.csv").unlink()
    assert export(tmp_path)["items"] == 0
