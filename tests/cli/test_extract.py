import csv
import io
import json
import subprocess
import sys

import pytest

from tests.remarks.factories import CLOSINGS, OPENINGS, SPEECHES, meeting, period, write_csv

FIELDS = ["meeting", "kind", "start", "end", "speaker", "name", "confidence", "text"]
PARSERS = {
    "json": json.loads,
    "jsonl": lambda text: [json.loads(line) for line in text.splitlines()],
    "csv": lambda text: list(csv.DictReader(io.StringIO(text))),
}


@pytest.fixture
def transcript(tmp_path):
    return write_csv(tmp_path / "june.csv", meeting())


@pytest.mark.parametrize("format", PARSERS)
def test_rows_have_the_promised_fields(townvoice, transcript, format):
    rows = PARSERS[format](townvoice("extract", transcript, "--format", format).stdout)
    assert [list(row) for row in rows] == [FIELDS] * 3
    assert [(row["meeting"], row["name"]) for row in rows] == [("june", name) for name in SPEECHES]


def test_the_table_shows_names_as_heard_and_explains(townvoice, transcript):
    shown = townvoice("extract", transcript, "--explain").stdout
    assert shown.count("(as heard)") == shown.count("Why: It is in a comment period") == 3


def test_turns_gives_every_turn_with_its_section_and_role(townvoice, transcript):
    rows = json.loads(townvoice("extract", transcript, "--turns", "-f", "json").stdout)
    assert list(rows[0]) == [*FIELDS, "section", "role"]
    assert {(row["kind"], row["section"], row["role"]) for row in rows} == {
        ("other", "other", "other"),
        ("other", "comment", "other"),
        ("comment", "comment", "public"),
    }


def test_label_columns_are_never_read(townvoice, transcript):
    plain = townvoice("extract", transcript, "-f", "json").stdout
    assert townvoice("extract", write_csv(transcript, meeting(), "hearing"), "-f", "json").stdout == plain


def test_no_remarks_is_said_and_is_no_failure(townvoice, tmp_path):
    result = townvoice("extract", write_csv(tmp_path / "quiet.csv", meeting([])), "-f", "json")
    assert (result.returncode, json.loads(result.stdout)) == (0, [])
    assert "quiet: found no public remarks" in result.stderr


def test_a_period_in_which_nobody_was_heard_is_named_with_its_time(townvoice, tmp_path):
    lines = [("Mayor", f"{OPENINGS['comment']} Would anyone like to speak?"), ("Mayor", CLOSINGS["comment"])]
    result = townvoice("extract", write_csv(tmp_path / "quiet.csv", meeting(lines)))
    assert "found no public remarks, though it heard a comment period at 0:00:" in result.stderr


def test_a_bad_file_does_not_stop_the_rest(townvoice, transcript, tmp_path):
    (tmp_path / "empty.csv").touch()
    result = townvoice("extract", tmp_path / "missing.csv", tmp_path, "-f", "jsonl")
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 3)
    assert ["missing.csv" in result.stderr, "empty.csv" in result.stderr, "Traceback" in result.stderr] == [
        True,
        True,
        False,
    ]


def test_many_meetings_come_out_in_order_and_a_bad_one_is_reported(townvoice, tmp_path):
    for number in range(9):
        write_csv(tmp_path / f"m{number}.csv", meeting())
    spanish = "Buenas noches, vamos a comenzar la sesión del consejo de la ciudad con los comentarios. "
    (tmp_path / "m4b.txt").write_text(spanish * 2 + "Gracias a todos por venir, y por su tiempo.", "utf-8")
    result = townvoice("extract", tmp_path, "-f", "json", "--explain")
    assert [row["meeting"] for row in json.loads(result.stdout)] == [f"m{n // 3}" for n in range(27)]
    assert (result.returncode, "m4b: this meeting is in Spanish" in result.stderr) == (1, True)


def test_a_speakers_words_are_no_formula_in_csv(townvoice, tmp_path):
    lines = [(f"={who}" if who in SPEECHES else who, text) for who, text in period()]
    rows = PARSERS["csv"](
        townvoice("extract", write_csv(tmp_path / "m.csv", meeting(lines)), "-f", "csv").stdout
    )
    assert [row["speaker"] for row in rows] == [f"'={name}" for name in SPEECHES]


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["extract"], "django spacy ctranslate2 av scipy lightgbm openai"),
        (["extract", "--help"], "numpy django"),
    ],
)
def test_nothing_heavy_is_imported(transcript, arguments, heavy):
    command = [sys.executable, "-X", "importtime", "-m", "townvoice", *arguments, transcript]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not {line.split("|")[-1].strip() for line in log.splitlines()} & set(heavy.split())
