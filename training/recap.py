"""Rebuild the bundled recap model, and one for each fold: `python -m training.recap ../shared/data`.

It learns from every meeting twice: with the items and remarks where the labels put them, and where the models
that never saw its place find them. Those models must have been built first.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from townvoice.agenda.fitting import Example, examples, fit_examples
from townvoice.agenda.model import BUNDLED, RecapModel
from townvoice.agenda.outline import outline
from townvoice.agenda.starts import NEARBY, recut, start_features
from townvoice.agenda.talk import Talk
from townvoice.meeting import Meeting
from townvoice.readers import read
from townvoice.remarks import find_remarks
from training import fictional
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.recap_labels import as_labelled, corrected, labels_of


def start_examples(found: Meeting, labels: dict) -> Iterator[Example]:
    """Yield each place where an item may begin, with whether it is the nearest to a labelled start."""
    talk = Talk(found)
    described = start_features(talk, found.items)
    true = [talk.word_at(label["start"]) for label in labels["items"][1:]]
    nearest = {word: min(described, key=lambda place: abs(place - word), default=0) for word in true}
    starts = {place for word, place in nearest.items() if abs(place - word) <= NEARBY}
    return (("start", row, place in starts) for place, row in described.items())


def other_examples(meeting: Meeting, labels: dict, *, titles: bool) -> Iterator[Example]:
    """Yield what the other judges can learn from a meeting that is cut into items."""
    numbered = replace(meeting, items=tuple(outline(Talk(meeting), meeting.items, None, ()).items))
    return examples(corrected(numbered, labels, titles=titles))


def fit_in_folds(by_fold: dict[int, list[Example]]) -> dict[int | None, RecapModel]:
    """Return a model that never saw each fold and, under None, one that saw them all."""
    return {
        left_out: fit_examples(each for fold in FOLDS if fold != left_out for each in by_fold[fold])
        for left_out in (*FOLDS, None)
    }


def build(tables: Sequence[Path]) -> dict[int | None, RecapModel]:
    """Fit the judge of starts, and then the others on the items that it cuts."""
    found, starts, others = {}, defaultdict(list), defaultdict(list)
    for table in tables:
        with held_out(fold := fold_of(table.stem)):
            found[table] = find_remarks(read(table))
            starts[fold] += start_examples(found[table], labels_of(table))
            others[fold] += other_examples(as_labelled(table), labels_of(table), titles=True)
    cutters = fit_in_folds(starts)
    for table, meeting in found.items():
        with held_out(fold := fold_of(table.stem)):
            items = recut(Talk(meeting), meeting.items, cutters[fold])
            others[fold] += other_examples(
                replace(meeting, items=tuple(items)), labels_of(table), titles=False
            )
    return {
        fold: RecapModel({**cutters[fold].judges, **model.judges})
        for fold, model in fit_in_folds(others).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED.parent)
    arguments = parser.parse_args()
    with TemporaryDirectory() as invented:
        fictional.convert(fictional.SCRIPTS, Path(invented))
        models = build(
            [*sorted((arguments.data / "corpus").glob("*.csv")), *sorted(Path(invented).glob("*.csv"))]
        )
    for fold, model in models.items():
        model.save(arguments.output if fold is None else folder_of(fold))
    print(f"Wrote model {models[None].version} to {arguments.output}")


if __name__ == "__main__":
    main()
