"""evalSal on unseen councils: `python -m benchmarks.salience_councils ../shared/data`.

Each of three folds of places is scored by a model fitted to the other two. A term is referred to when it
recurs. Salience is taken as `--format jsonl` prints it: nothing below the floor.
"""

import argparse
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags

from benchmarks.salience import WINDOWS
from townvoice import read
from townvoice.remarks import make_turns
from townvoice.salience import Salience, measure
from townvoice.salience.probability import Models, bundled_coefficients, probabilities
from townvoice.salience.result import FLOOR
from training.folds import FOLDS, fold_of, held_out
from training.salience_corpora import recurring
from training.salience_fitting import COUNCILS, fit_pairs, joined, sample_pairs

Sums = NDArray[np.float64]


def sums(values: csr_matrix, counts: csr_matrix) -> Sums:
    """What Pearson's r follows from, given values and mentions as sentences by terms. Meetings' sums add."""
    said = counts.tocsc().sign()
    firsts = said.indices[said.indptr[:-1]]
    pairs, referred = np.sum(said.shape[0] - 1 - firsts), said.nnz - len(firsts)
    values = values[:-1]
    return np.array([pairs, referred, values.sum(), values.power(2).sum(), values.multiply(said[1:]).sum()])


def pearson(totals: Sums) -> float:
    n, y, x, xx, xy = totals
    return float((xy - x * y / n) / np.sqrt((xx - x * x / n) * (y - y * y / n)))


def score(salience: Salience, models: Models) -> list[Sums]:
    """The sums for the models, and then for term frequency in each window."""
    one, count = recurring(salience), len(salience.sentence_table)
    cells, shape = (one.mentions["sentence"], one.mentions["term"]), one.referred.shape
    counts = csr_matrix((np.ones(len(one.mentions)), cells), shape)
    sentence, term, probability = probabilities(one.mentions, one.context, models)
    ours = csr_matrix((np.where(probability >= FLOOR, probability, 0), (sentence, term)), shape, float)
    lags = (np.arange(min(window, count)) for window in WINDOWS)
    windows = (diags(np.ones(len(back)), -back, (count, count), "csr") @ counts for back in lags)
    return [sums(values, counts) for values in (ours, *windows)]


def ratio(rows: Sums) -> tuple[float, float, float]:
    ours, *windows = map(pearson, rows.sum(axis=0))
    return max(windows), ours, ours / max(windows)


def report(measured: Mapping[str, Salience]) -> None:
    samples = {name: sample_pairs(recurring(salience), COUNCILS) for name, salience in measured.items()}
    scores = {}
    for fold in FOLDS:
        others = joined(sample for name, sample in samples.items() if fold_of(name) != fold)
        models = Models(bundled_coefficients("en"), fit_pairs(others, COUNCILS))
        scores |= {name: score(measured[name], models) for name in measured if fold_of(name) == fold}
    groups = {f"Fold {fold}": [name for name in scores if fold_of(name) == fold] for fold in FOLDS}
    print("| Meetings | Term frequency | TownVoice | Times term frequency |\n|---|---|---|---|")
    for title, names in (groups | {"All": list(scores)}).items():
        frequency, ours, times = ratio(np.array([scores[name] for name in names]))
        print(f"| {title}: {len(names)} | {frequency:.3f} | {ours:.3f} | {times:.2f} |")
    each = [ratio(np.array([rows]))[-1] for rows in scores.values()]
    print(
        "Times term frequency in single meetings, by quartile:",
        np.percentile(each, range(0, 101, 25)).round(2),
    )


def measured_unseen(table: Path) -> Salience:
    """Return a meeting's salience, over turns cut by models that never saw its place."""
    with held_out(fold_of(table.name)):
        return measure(make_turns(read(table)))


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    tables = sorted((options.parse_args().data / "corpus").glob("*.csv"))
    report({table.stem: measured_unseen(table) for table in tables})
