"""The scripts of invented meetings become transcripts whose labels point at the marked words."""

import csv
import json

from training.fictional import convert

SCRIPT = """
= Elm Ford, VT | Select Board
# comment | Public comment
Chair: Mr. [n Oakes].
Resident (against >barn): I live at [a 4 Mill Lane]. ~Keep the barn.
Chair: Thank you.
# business | Selling the barn | 2 | denied | 1-2
Chair: All in favor? ^It fails.
"""


def test_labels_point_at_the_marked_words(tmp_path):
    (tmp_path / "script.txt").write_text(SCRIPT)
    convert(tmp_path, tmp_path)
    rows = list(csv.DictReader((tmp_path / "elm-ford-vt_1.csv").read_text().splitlines()))
    labels = json.loads((tmp_path / "elm-ford-vt_1.csv.labels.json").read_text())
    times = {row["text"]: [float(row["start"]), float(row["end"])] for row in rows}
    (remark,) = labels["remarks"]

    marked = [rows[row]["text"][first:last] for row, first, last in [remark["name"], *labels["private"]]]
    assert marked == ["Oakes", "4 Mill Lane"]
    assert (remark["item"], remark["stance"], remark["point"]) == (1, "against", [times["Keep the barn."]])
    assert remark["end"] == times["Keep the barn."][1]
    assert labels["items"][remark["item"]]["decided"] == times["It fails."][0]
