"""Rebuild the bundled recap model, and one for each fold: `python -m training.recap ../shared/data`.

It learns from every meeting twice: with the items and remarks where the labels put them, and where the models
that never saw its place find them. Those models must have been built first.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from townvoice.agenda.fitting import Example, examples, fit_examples
from townvoice.agenda.model import BUNDLED
from townvoice.agenda.outline import outline
from townvoice.agenda.talk import Talk
from townvoice.readers import read
from townvoice.remarks import find_remarks
from training import fictional
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.recap_labels import as_labelled, corrected, labels_of


def examples_in(table: Path) -> Iterator[Example]:
    """Yield what the judges can learn from one labelled meeting."""
    labelled = as_labelled(table)
    for meeting in (labelled, find_remarks(read(table))):
        numbered = replace(meeting, items=tuple(outline(Talk(meeting), meeting.items, None, ()).items))
        yield from examples(corrected(numbered, labels_of(table), titles=meeting is labelled))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED.parent)
    arguments = parser.parse_args()
    by_fold: dict[int, list[Example]] = defaultdict(list)
    with TemporaryDirectory() as invented:
        fictional.convert(fictional.SCRIPTS, Path(invented))
        for table in sorted([*(arguments.data / "corpus").glob("*.csv"), *Path(invented).glob("*.csv")]):
            with held_out(fold_of(table.stem)):
                by_fold[fold_of(table.stem)] += examples_in(table)
    for fold in FOLDS:
        fit_examples(each for other in FOLDS if other != fold for each in by_fold[other]).save(
            folder_of(fold)
        )
    model = fit_examples(each for fold in FOLDS for each in by_fold[fold])
    model.save(arguments.output)
    print(f"Wrote model {model.version} to {arguments.output}")


if __name__ == "__main__":
    main()
