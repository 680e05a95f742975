"""Remark F1 on the towns' real files, each place scored by a model that never saw it."""

import argparse
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from townvoice.meeting import Meeting
from townvoice.remarks import Labelled, Model, find_remarks, train
from townvoice.remarks.assembly import group_turns
from townvoice.remarks.labelled import Span
from townvoice.remarks.scoring import Score, matches, overlap, remark_score
from training import meetings
from training.folds import fold_of, held_out

ANN_ARBOR, NEW_YORK = "Ann Arbor, MI", "New York, NY"
Results = Sequence[tuple[Labelled, Meeting]]


def scored(labelled: Sequence[Labelled], model: Model | None = None) -> Results:
    """Find each meeting's remarks with the models that never saw its place, or one adapted from them."""
    results = []
    for each in labelled:
        with held_out(fold_of(each.meeting.name)):
            results.append((each, find_remarks(each.meeting, model=model)))
    return results


def print_row(name: str, results: Results) -> None:
    score = sum((remark_score(found.remarks, each.spans) for each, found in results), Score())
    hours = sum(found.turns[-1].end - found.turns[0].start for _, found in results) / 3600
    false = sum(
        not any(overlap(remark, span) for span in each.spans)
        for each, found in results
        for remark in found.remarks
    )
    ratios = f"{score.precision:10.3f}{score.recall:8.3f}{score.f1:7.3f}"
    print(f"{name:<52}{score.labelled:8}{ratios}{false / hours:16.2f}", flush=True)


def as_spans(labelled: Labelled) -> Labelled:
    """Labelled utterances as timed remarks, with a speaker's short interruptions bridged."""
    turns = labelled.utterances
    spans = [Span(turns[own[0]].start, turns[own[-1]].end, turns[own[0]].kind) for own in group_turns(turns)]
    return replace(labelled, spans=tuple(spans))


def print_kinds(name: str, results: Results) -> None:
    pairs = Counter(
        (span.kind, remark.kind == span.kind)
        for each, found in results
        for remark, span in matches(found.remarks, each.spans)
    )
    counts = [
        f"{pairs[kind, True]} of {pairs[kind, True] + pairs[kind, False]} {kind}"
        for kind in ("comment", "hearing")
    ]
    print(f"{name}, matched remarks of the right kind: {', '.join(counts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    towns = meetings.towns(options.data)
    results = scored(towns)

    print(f"{'':<52}{'remarks':>8}{'precision':>10}{'recall':>8}{'F1':>7}{'false per hour':>16}")
    for place in sorted({each.place for each in towns}):
        print_row(place, [pair for pair in results if pair[0].place == place])
    print_row(
        "Pooled, without Ann Arbor and New York",
        [pair for pair in results if pair[0].place not in (ANN_ARBOR, NEW_YORK)],
    )
    print_row("Pooled, all", results)

    captions = [
        pair for pair in results if pair[0].place == ANN_ARBOR and "broadcast" in pair[0].meeting.name
    ]
    august = [
        as_spans(each) for each in meetings.paper_test(options.data) if each.meeting.name.startswith("AA_08")
    ]
    print()
    print_row(
        "Ann Arbor's August, captions", [pair for pair in captions if "2023-08" in pair[0].meeting.name]
    )
    print_row("Ann Arbor's August, diarized", scored(august))
    print_kinds("Ann Arbor's captions", captions)

    # Each three in turn, but never August's, which are for scoring only.
    for first in range(0, sum("2023-08" not in each.meeting.name for each, _ in captions) - 2, 3):
        taught, rest = captions[first : first + 3], captions[:first] + captions[first + 3 :]
        with held_out(fold_of("ann-arbor")):
            adapted = train([each for each, _ in taught])
        print(f"\nAnn Arbor's other captions, with `train` on meetings {first + 1} to {first + 3}")
        for name, outcome in (("Before", rest), ("After", scored([each for each, _ in rest], adapted))):
            print_row(name, outcome)
            print_kinds(name, outcome)


if __name__ == "__main__":
    main()
