"""Whether the chart's terms tell a meeting's items apart: `python -m benchmarks.chart_terms ../shared/data`.

A term names an item if most of its mentions are in that item and it shares a word with the item's labelled
title. No method sees the titles.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from townvoice.meeting import Meeting
from townvoice.salience import Salience, measure
from townvoice.salience.chapters import CHAPTER, CLAIMS
from townvoice.words import stems
from training.folds import fold_of
from training.salience_corpora import council_meetings

TERMS = 6
TUNING_FOLD = 0


def items_named(
    salience: Salience, terms: Sequence[str], starts: Sequence[int], titles: Sequence[str]
) -> int:
    """Count the items that one of the terms names. `starts` has each item's first sentence."""
    named = set()
    for term in terms:
        said = salience.mention_table["sentence"][
            salience.mention_table["term"] == salience.terms.index(term)
        ]
        [(item, count)] = Counter(np.searchsorted(starts, said, side="right") - 1).most_common(1)
        if 2 * count > len(said) and set(stems(term)) & set(stems(titles[item])):
            named.add(item)
    return len(named)


def report(data: Path, measured: Iterable[tuple[Meeting, Salience]]) -> None:
    scores = defaultdict(list)
    for meeting, salience in measured:
        items = json.loads((data / "corpus" / f"{meeting.name}.csv.labels.json").read_bytes())["items"]
        starts = [salience.sentence_at(item["start"] + 0.5) for item in items]
        labelled = [(at, CLAIMS[item["type"]]) for at, item in zip(starts, items, strict=True)]
        by_score = np.argsort(-salience.totals * salience.idf)
        methods = {
            "Salience times IDF, as in the paper": [salience.terms[at] for at in by_score[:TERMS]],
            "TownVoice, with no items": salience.top_terms(TERMS),
            "TownVoice, given the labelled items": replace(
                salience, chapters=np.array(labelled, CHAPTER)
            ).top_terms(TERMS),
        }
        for method, terms in methods.items():
            named = items_named(salience, terms, starts, [item["title"] for item in items])
            scores[method].append((named, fold_of(meeting.name) != TUNING_FOLD))
    print(f"| Items named by the first {TERMS} terms | All places | Places not tuned on |\n|---|---|---|")
    for method, rows in scores.items():
        named, unseen = np.array(rows).T
        print(f"| {method} | {named.mean():.2f} | {named[unseen > 0].mean():.2f} |")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    data = options.parse_args().data
    report(data, ((meeting, measure(meeting)) for meeting in council_meetings(data)))
