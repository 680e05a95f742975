"""Rebuild the bundled recap model, and one for each fold: `python -m training.recap ../shared/data`.

It learns from every meeting twice: with the items and remarks where the labels put them, and where the models
that never saw its place find them. Those models must have been built first.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from townvoice.agenda.fitting import Example, fit_examples
from townvoice.agenda.learning import labelled_examples, labelled_start_examples
from townvoice.agenda.model import BUNDLED, RecapModel
from townvoice.agenda.starts import recut
from townvoice.agenda.talk import Talk
from townvoice.readers import read
from townvoice.remarks import find_remarks
from training import fictional
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.recap_labels import as_labelled, labels_of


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
            starts[fold] += labelled_start_examples(found[table], labels_of(table))
            others[fold] += labelled_examples(as_labelled(table), labels_of(table), titles=True)
    cutters = fit_in_folds(starts)
    for table, meeting in found.items():
        with held_out(fold := fold_of(table.stem)):
            items = recut(Talk(meeting), meeting.items, cutters[fold])
            others[fold] += labelled_examples(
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
