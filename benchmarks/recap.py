"""Items, decisions and sides in the corpus, each place by models that never saw it.

Run `python -m benchmarks.recap ../shared/data`, after `training.recap`. It also gives what an agenda adds.
With `--titles` it prints 50 titles to read, beside the labellers' own.
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.corpus import Scorer
from townvoice import read
from townvoice.agenda import load_model, read_agenda, recap_meeting
from townvoice.agenda.labelled import shared
from townvoice.agenda.numerals import number_key
from townvoice.agenda.subjects import terms
from townvoice.folders import DOCUMENTS
from townvoice.meeting import Item, Meeting
from townvoice.remarks import find_remarks
from training.folds import fold_of, folder_of, held_out
from training.recap_labels import labels_of

SHOWN = (
    "item start F1", "decision precision", "decision recall", "denied or postponed recall",
    "falsely approved", "vote count precision", "remark's item", "side precision", "side recall",
    "side reversed",
)  # fmt: skip
SAMPLE = 50


def labelled_matters(scorer: Scorer, meetings: Sequence[Meeting]) -> list[tuple[Item, dict]]:
    """Return each item of business or report that was found, with the label that shares most of its time."""
    pairs = []
    for meeting in meetings:
        labels = labels_of(scorer.corpus / f"{meeting.name}.csv")["items"]
        for item in meeting.items:
            if item.type in ("business", "report"):
                pairs.append((item, max(labels, key=lambda label: shared(item, label))))
    return pairs


def print_scores(scorer: Scorer, heading: str, meetings: Sequence[Meeting]) -> None:
    scores = scorer.script["scores"](sum(scorer.by_place(meetings).values(), Counter()))
    pairs = labelled_matters(scorer, meetings)
    numbered = [(item.number, label["number"]) for item, label in pairs if item.number and label["number"]]
    same = sum(number_key(found) == number_key(label) for found, label in numbered)
    title_terms = [
        (terms((item.title or "").split()), terms(label["title"].split())) for item, label in pairs
    ]
    shares = [len(found.keys() & wanted) / len(wanted) for found, wanted in title_terms if wanted]
    figures = {name: scores[name] for name in SHOWN} | {
        "numbers that agree, where both give one": f"{same} of {len(numbered)}",
        "items with a title": f"{sum(bool(item.title) for item, _ in pairs)} of {len(pairs)}",
        "share of the labeller's terms in a title": round(fmean(shares), 3),
    }
    print(f"{heading}: {len(meetings)} meetings")
    for name, figure in figures.items():
        print(f"  {name:44}{figure}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--titles", action="store_true")
    options = parser.parse_args()
    scorer = Scorer(options.data)
    everything, without_agenda, with_agenda = [], [], []
    for table in sorted(scorer.corpus.glob("*.csv")):
        model = load_model(folder_of(fold_of(table.stem)))
        with held_out(fold_of(table.stem)):
            meeting = find_remarks(read(table))
            everything.append(recap_meeting(meeting, model=model))
            for file in (scorer.corpus / "official").glob(f"{table.stem}.agenda.*"):
                if file.suffix in DOCUMENTS:
                    without_agenda.append(everything[-1])
                    with_agenda.append(recap_meeting(meeting, agenda=read_agenda(file), model=model))
    print_scores(scorer, "All, with no agenda", everything)
    print_scores(scorer, "Those that have an agenda, without it", without_agenda)
    print_scores(scorer, "The same, with it", with_agenda)
    if options.titles:
        for item, label in random.Random(1).sample(labelled_matters(scorer, everything), SAMPLE):
            print(f"{item.title}  |  {label['title']}")


if __name__ == "__main__":
    main()
