"""Finding remarks in the corpus, each place by models that never saw it: the acceptance scores, and more.

It gives the scores with and without joint inference, how well `confidence` is calibrated, and what three of a
town's own meetings add.
"""

import argparse
import runpy
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import mean

import numpy as np

from townvoice import read
from townvoice.meeting import KINDS, Meeting
from townvoice.remarks import find_remarks, load_model, make_turns, read_labelled, train
from townvoice.remarks.assembly import assemble, group_turns
from townvoice.remarks.inference import MOST_DOUBT
from townvoice.remarks.labelled import segments_of
from townvoice.remarks.scoring import matches
from townvoice.remarks.setting import Setting
from townvoice.remarks.structure import find_structure
from training.folds import fold_of, held_out

SHOWN = ("remarks", "remark F1", "precision", "recall", "comment kind", "hearing kind", "item start F1")
BANDS = (0.9, 0.7, 0.5, 0)
LEAST_MEETINGS = 5  # for a town to be tried with three of them learnt


def structure_alone(meeting: Meeting) -> Meeting:
    """Take the structure network's answers as they are, with no scorer of turns and no rules."""
    meeting = make_turns(meeting)
    setting = Setting.of(meeting.turns, find_structure(segments_of(meeting), load_model()))
    kinds = np.where(setting.public > 1 - MOST_DOUBT, 1 + (setting.hearing > 0.5), 0)
    turns = [
        replace(turn, kind=KINDS[kind], confidence=0.5)
        for turn, kind in zip(meeting.turns, kinds, strict=True)
    ]
    remarks = assemble(meeting.name, turns, group_turns(turns, setting.stretch.tolist()))
    return replace(meeting, remarks=remarks, items=setting.items)


class Scorer:
    """The data's own `score.py`, which defines the scores."""

    def __init__(self, data: Path) -> None:
        self.corpus, self.script = data / "corpus", runpy.run_path(str(data.parent / "score.py"))

    def by_place(self, found: Iterable[Meeting]) -> dict[str, Counter]:
        rows = [
            {
                "meeting": each.name,
                "remarks": [*map(asdict, each.remarks)],
                "items": [*map(asdict, each.items)],
            }
            for each in found
        ]
        places = defaultdict(Counter)
        for name, counts in self.script["count"](self.corpus, self.corpus, rows, only_found=True).items():
            places[name.split("_")[0]] += counts
        return places

    def print_row(self, name: str, found: Iterable[Meeting]) -> None:
        places = self.by_place(found)
        pooled = self.script["scores"](sum(places.values(), Counter()))
        over_places = mean(
            self.script["scores"](own)["remark F1"] for own in places.values() if own["labelled"]
        )
        print(
            f"{name:<44}", *(f"{pooled[score]!s:>13}" for score in SHOWN), f"{over_places:13.3f}", flush=True
        )


def print_calibration(paths: Sequence[Path], found: Sequence[Meeting]) -> None:
    """A remark is right if it matches a labelled one of its kind. Unsure labels are left out."""
    bands = defaultdict(list)
    for path, meeting in zip(paths, found, strict=True):
        matched = dict(matches(meeting.remarks, read_labelled(path)[0].spans))
        for remark in meeting.remarks:
            if not (span := matched.get(remark)) or span.sure:
                band = next(least for least in BANDS if remark.confidence > least)
                bands[band].append(bool(span) and span.kind == remark.kind)
    for least in BANDS:
        print(f"Confidence over {least}: {sum(bands[least])} of {len(bands[least])} right")


def print_adaptation(scorer: Scorer, paths: Sequence[Path], found: Sequence[Meeting]) -> None:
    """Learn from each larger town's first three meetings, and score its others before and after."""
    towns = defaultdict(list)
    for path, meeting in zip(paths, found, strict=True):
        towns[path.name.split("_")[0]].append((path, meeting))
    for town, own in towns.items():
        if len(own) >= LEAST_MEETINGS:
            with held_out(fold_of(town)):
                adapted = train([path for path, _ in own[:3]])
                after = [find_remarks(read(path), model=adapted) for path, _ in own[3:]]
            scorer.print_row(f"{town}, before", [meeting for _, meeting in own[3:]])
            scorer.print_row(f"{town}, after three meetings", after)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--by-place", action="store_true", help="also print a row for each place")
    options = parser.parse_args()
    scorer = Scorer(options.data)
    paths, found, alone = sorted(scorer.corpus.glob("*.csv")), [], []
    for path in paths:
        with held_out(fold_of(path.name)):
            found.append(find_remarks(meeting := read(path)))
            alone.append(structure_alone(meeting))
    print(f"{'':<44}", *(f"{name:>13}" for name in (*SHOWN, "mean F1")))
    scorer.print_row("With joint inference", found)
    scorer.print_row("Without: the structure alone", alone)
    for place in scorer.by_place(found) if options.by_place else ():
        scorer.print_row(place, [each for each in found if each.name.split("_")[0] == place])
    print_calibration(paths, found)
    print_adaptation(scorer, paths, found)


if __name__ == "__main__":
    main()
