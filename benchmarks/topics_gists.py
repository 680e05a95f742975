"""Gists in new places: python -m benchmarks.topics_gists ../shared/data"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.stopwatch import timed
from training.folds import FOLDS
from training.topics_gists import Example, fit, read_examples


def measure(examples: Sequence[Example]) -> None:
    """Print how often a gist is given, and how often at least half of it lies in a labelled point."""
    results = []
    for fold in FOLDS:
        model = fit([each for each in examples if each.fold != fold])
        for each in (each for each in examples if each.fold == fold):
            span, score = model.best(each.speech)
            by_span = dict(zip(map(each.speech.span_of, each.sentences), each.answers, strict=True))
            results.append((score - model.least_score, by_span.get(span, False)))
    margins, right = np.array(sorted(results, reverse=True)).T
    print(f"Given for {np.mean(margins >= 0):.3f} of {len(right)}; right {right[margins >= 0].mean():.3f}")
    for share in (1, 0.8, 0.5):
        print(f"  if given for the clearest {share:.0%}: {right[: round(share * len(right))].mean():.3f}")


if __name__ == "__main__":
    print(timed(lambda: measure(read_examples(Path(sys.argv[1])))))
