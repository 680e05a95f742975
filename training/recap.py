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
from townvoice.agenda.labelled import corrected
from townvoice.agenda.learning import cutting_examples, describing_examples
from townvoice.agenda.model import BUNDLED, RecapModel
from townvoice.meeting import Meeting
from townvoice.readers import read
from townvoice.remarks import find_remarks
from training import fictional
from training.folds import FOLDS, fold_of, folder_of, held_out
from training.recap_labels import as_labelled, labels_of, untitled
from training.recap_titles import title_spans


def fit_in_folds(by_fold: dict[int, list[Example]]) -> dict[int | None, RecapModel]:
    """Return a model that never saw each fold and, under None, one that saw them all."""
    return {
        left_out: fit_examples(each for fold in FOLDS if fold != left_out for each in by_fold[fold])
        for left_out in (*FOLDS, None)
    }


def title_examples(meeting: Meeting) -> Iterator[Example]:
    """Yield what the judges of titles learn from a meeting whose items lie where its labels put them."""
    titles = {read.start: title for read, title in title_spans(meeting.name)}
    items = tuple(
        replace(item, title_words=titles[item.words.start], checked=frozenset({"title"}))
        if item.words.start in titles
        else item
        for item in meeting.items
    )
    return examples(replace(meeting, items=items))


def build(tables: Sequence[Path]) -> dict[int | None, RecapModel]:
    """Fit the judges that cut and title items, and then the others on the items that those give."""
    found, first_round, second_round = {}, defaultdict(list), defaultdict(list)
    for table in tables:
        with held_out(fold := fold_of(table.stem)):
            found[table], labels, labelled = (
                find_remarks(read(table)),
                untitled(labels_of(table)),
                as_labelled(table),
            )
            first_round[fold] += [*cutting_examples(found[table], labels), *title_examples(labelled)]
            # A number is judged by its place beside the title, which only the found items have.
            perfect = examples(corrected(labelled, labels))
            second_round[fold] += [(question, *rest) for question, *rest in perfect if question != "number"]
    first_models = fit_in_folds(first_round)
    for table, meeting in found.items():
        with held_out(fold := fold_of(table.stem)):
            second_round[fold] += describing_examples(meeting, untitled(labels_of(table)), first_models[fold])
    return {
        fold: RecapModel({**first_models[fold].judges, **model.judges})
        for fold, model in fit_in_folds(second_round).items()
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
