"""How well posts are masked: `python -m benchmarks.writing [DATA]`.

Scores the fictional sentences in writing_sample.txt. With the data folder, it also counts the lines with
numbers that are changed in real agendas and minutes, where nearly every number is a public one, and the
addresses that are masked in real speech, which is rougher than writing.
"""

import csv
import json
import re
import sys
from pathlib import Path

from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.privacy import writing

DETAIL = re.compile(r"\{(.*?)\}")


def sample():
    """Each sentence, with the personal details that it holds."""
    for line in Path(__file__).with_name("writing_sample.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            yield DETAIL.sub(r"\1", line).replace("\\n", "\n"), DETAIL.findall(line)


def is_readable(detail, masked):
    return any(part in masked for part in re.findall(r"\d{2,}|^\S+", detail))


def official_lines(data):
    for path in sorted((data / "corpus" / "official").rglob("*.*")):
        try:
            yield from (segment.text for segment in readers.read_document(path).segments)
        except TownVoiceError:
            continue


def spoken_details(data, kind):
    """Whether each labelled detail of the corpus is masked, were its surroundings posted."""
    for labels in sorted((data / "corpus").glob("*.labels.json")):
        with labels.with_name(labels.name.removesuffix(".labels.json")).open(encoding="utf-8") as file:
            rows = [row["text"] for row in csv.DictReader(file)]
        for row, start, end in json.loads(labels.read_bytes())[kind]:
            before = " ".join([*rows[max(row - 2, 0) : row], ""])
            found = writing.personal_details(before + " ".join(rows[row : row + 2]))
            yield any(first < len(before) + end and len(before) + start < last for first, last in found)


def report(heading, wrong, total):
    print(f"{heading}: {len(wrong)} of {total}")
    for text in wrong:
        print(f"    {text!r:.300}")


def main(data=None):
    harmless = [text for text, details in sample() if not details]
    personal = [(writing.mask(text), detail) for text, details in sample() for detail in details]
    report(
        "Harmless sentences changed", [text for text in harmless if writing.mask(text) != text], len(harmless)
    )
    report(
        "Details left readable",
        [text for text, detail in personal if is_readable(detail, text)],
        len(personal),
    )
    if data:
        lines = sorted({line for line in official_lines(Path(data)) if re.search(r"\d", line)})
        found = [[line[start:end] for start, end in writing.personal_details(line)] for line in lines]
        report("Passages of agendas and minutes changed", list(filter(None, found)), len(lines))
        for kind in ("discussed", "private"):
            masked = list(spoken_details(Path(data), kind))
            print(f"Spoken details labelled {kind} that are masked: {sum(masked)} of {len(masked)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
