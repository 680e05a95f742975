"""The labelled meetings in a data folder, and which of them may be trained on."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from townvoice.meeting import Kind, Meeting, Turn
from townvoice.remarks.labelled import LABELS_SUFFIX, Labelled, read_labelled
from training.own_labels import own_labelled

CITIES = {
    "SEA": "Seattle, WA",
    "OAK": "Oakland, CA",
    "RCH": "Richmond, VA",
    "AA": "Ann Arbor, MI",
    "LS": "Lansing, MI",
    "RO": "Royal Oak, MI",
    "JS": "Jackson, MI",
}
PAPER_KINDS: dict[str, Kind] = {"Other": "other", "PC": "comment", "PH": "hearing"}
SCORE_ONLY = ("new-york-", "ann-arbor-mi_2023-08-")


def paper_folder(data: Path) -> Path:
    """The paper's `data/`, given the shared folder, a clone of the paper's repository or `data/` itself."""
    for folder in (data / "publicspeak" / "data", data / "data", data):
        if (folder / "processed_train_data").is_dir():
            return folder
    raise SystemExit(f"{data}: found no processed_train_data in it, in data/ or in publicspeak/data/.")


def atom_rows(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        yield from csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


def atom_kinds(path: Path) -> list[list[Kind]]:
    """For each meeting in a file of (meeting, utterance, kind, value) atoms, each utterance's kind."""
    best: dict[int, dict[int, tuple[float, Kind]]] = defaultdict(dict)
    for meeting, utterance, kind, value in atom_rows(path):
        known = best[int(meeting)]
        if float(value) > known.get(int(utterance), (-1.0,))[0]:
            known[int(utterance)] = (float(value), PAPER_KINDS[kind])
    return [[kind for _, (_, kind) in sorted(known.items())] for _, known in sorted(best.items())]


def word_set_meetings(folder: Path, city: str) -> list[Labelled]:
    words = defaultdict(list)
    for _, utterance, word, _ in atom_rows(folder / "contains.txt"):
        if word != "[UNKNOWN]":
            words[int(utterance)].append(word)
    spoken = sorted(
        (int(utterance), speaker) for _, utterance, speaker, _ in atom_rows(folder / "spoken.txt")
    )
    utterances = iter(spoken)
    meetings = []
    files = ("commenttype_truth.txt", "sectiontype_truth.txt", "sectiontype_obs.txt")
    for number, (kinds, sections, genai) in enumerate(
        zip(*(atom_kinds(folder / file) for file in files), strict=True)
    ):
        turns = tuple(
            Turn(" ".join(words[utterance]) or "the", speaker=speaker, section=section, kind=kind)
            for kind, section, (utterance, speaker) in zip(kinds, sections, utterances, strict=False)
        )
        labelled = Labelled.from_turns(Meeting(f"{city}_{folder.name}_{number}", turns=turns), CITIES[city])
        meetings.append(replace(labelled, ordered=False, genai=tuple(genai)))
    return meetings


def in_full(paths: list[Path], city: str, recorded: Path) -> list[Labelled]:
    """Meetings with their text, each with GPT-4's sections from the atoms that have the same labels."""
    answers = recorded_answers(recorded, "sectiontype_obs.txt")
    return [
        replace(labelled, place=CITIES[city], genai=answers.get(fingerprint(labelled), ()))
        for path in paths
        for labelled in read_labelled(path)
    ]


def fingerprint(labelled: Labelled) -> tuple[bool, ...]:
    return tuple(utterance.kind == "comment" for utterance in labelled.utterances)


def recorded_answers(folder: Path, file: str) -> dict[tuple[bool, ...], tuple[Kind, ...]]:
    """A recorded model's answers for each meeting, by fingerprint: the atoms have no meeting names."""
    if not (folder / file).is_file():
        return {}
    pairs = zip(atom_kinds(folder / "commenttype_truth.txt"), atom_kinds(folder / file), strict=True)
    return {tuple(kind == "comment" for kind in truth): tuple(answers) for truth, answers in pairs}


def paper_training(data: Path) -> list[Labelled]:
    """The paper's training and validation meetings: in full where the text is there, else as word sets."""
    folder = paper_folder(data)
    meetings = []
    for city in CITIES:
        for split, raw in (("train", "raw_train"), ("eval", "raw_val")):
            atoms = folder / "processed_train_data" / city / split
            # A clone's short AA_val.json is a test meeting, so only a `_full` file serves for Ann Arbor.
            texts = sorted((folder / raw).glob(f"{city}_*_full.json" if city == "AA" else f"{city}_*.json"))
            if texts:
                meetings += in_full(texts, city, atoms)
            elif atoms.is_dir():
                meetings += word_set_meetings(atoms, city)
    return meetings


def paper_test(data: Path) -> list[Labelled]:
    folder = paper_folder(data)
    return [
        labelled
        for city in CITIES
        for labelled in in_full(
            sorted((folder / "raw_test_data_examples").glob(f"raw_{city}_*.csv")),
            city,
            folder / "processed_test_data" / city,
        )
    ]


def towns(data: Path) -> list[Labelled]:
    meetings = [
        labelled for path in sorted(data.glob(f"towns/*{LABELS_SUFFIX}")) for labelled in read_labelled(path)
    ]
    # Both New Zealand boards belong to one district, and share its procedure and its staff.
    return [replace(each, place="Waipa, NZ") if each.place.endswith(", NZ") else each for each in meetings]


def trainable(data: Path) -> list[Labelled]:
    allowed = [each for each in towns(data) if not each.meeting.name.startswith(SCORE_ONLY)]
    return paper_training(data) + allowed + own_labelled(data)
