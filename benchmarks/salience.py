"""evalSal, beside term frequency and the paper's features: `python -m benchmarks.salience ../shared/data`.

Every method is fitted on the training split. English is scored on all of GUM's genres, open or not.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.signal import lfilter
from scipy.special import expit

from townvoice.salience.probability import Models, bundled_models, probabilities
from townvoice.salience.tables import Trait
from training.salience_corpora import Discourse, gum_chains, gum_terms, knp_discourses, minutes_discourses
from training.salience_fitting import fit, regress
from training.salience_gum import SPOKEN, read_gum

Grid = NDArray[np.float64]  # sentences by terms
Method = Callable[[Discourse], Grid]
WINDOWS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50)
SAMPLE = 0.1  # of the pairs that are not referred to, for fitting the paper's features
DECAYS = (0.3, 0.5, 0.7, 0.85)
PAPER_TRAITS = (Trait.SUBJECT, Trait.OBJECT, Trait.OBLIQUE, Trait.TOPIC, Trait.PRONOUN, Trait.PROPER)


def counts(one: Discourse, trait: int = 0) -> Grid:
    grid = np.zeros(one.referred.shape)
    mentions = one.mentions[one.mentions["traits"] & trait == trait]
    np.add.at(grid, (mentions["sentence"], mentions["term"]), 1)
    return grid


def scored(one: Discourse) -> NDArray[np.bool_]:
    """Every pair of a sentence that has a next one and a term seen so far."""
    return np.cumsum(counts(one), axis=0)[:-1] > 0


def eval_sal(method: Method, discourses: Sequence[Discourse]) -> float:
    salience = np.concatenate([method(one)[:-1][scored(one)] for one in discourses])
    referred = np.concatenate([one.referred[1:][scored(one)] for one in discourses])
    return float(np.corrcoef(salience, referred)[0, 1])


def term_frequency(window: int, one: Discourse) -> Grid:
    total = np.cumsum(counts(one), axis=0)
    return total - np.vstack([np.zeros((window, total.shape[1])), total])[: len(total)]


def papers_features(decay: float, one: Discourse) -> Grid:
    """Frequency, grammatical functions and parts of speech, each weighted by recency."""
    grids = np.stack([counts(one, trait) for trait in (0, *PAPER_TRAITS)], axis=-1)
    return np.dstack([lfilter([1], [1, -decay], grids, axis=0), np.ones(one.referred.shape)])


def papers_method(decay: float, train: Sequence[Discourse]) -> Method:
    chance, rows, truths = np.random.default_rng(0), [], []
    for one in train:
        kept = scored(one) & (one.referred[1:] | (chance.random(one.referred[1:].shape) < SAMPLE))
        rows.append(papers_features(decay, one)[:-1][kept])
        truths.append(one.referred[1:][kept])
    referred = np.concatenate(truths)
    weights = regress(np.vstack(rows), referred, np.where(referred, 1, 1 / SAMPLE), c=1)
    return lambda one: expit(papers_features(decay, one) @ weights)


def townvoice(models: Models, one: Discourse) -> Grid:
    """As the product stores it: nothing for a term outside the window."""
    sentence, term, probability = probabilities(one.mentions, one.context, models)
    grid = np.zeros(one.referred.shape)
    grid[sentence, term] = probability
    return grid


def report(
    train: Iterable[Discourse], tests: dict[str, Iterable[Discourse]], language: str | None = None
) -> None:
    """With a `language`, score its bundled model. The baselines get their best setting on each test."""
    train = list(train)
    ours = partial(townvoice, bundled_models(language) if language else Models(*[fit(train)] * 2))
    papers = [papers_method(decay, train) for decay in DECAYS]
    for name, found in tests.items():
        test = list(found)
        frequency = max(eval_sal(partial(term_frequency, window), test) for window in WINDOWS)
        paper = max(eval_sal(method, test) for method in papers)
        score = eval_sal(ours, test)
        print(
            f"| {name} | {frequency:.3f} | {paper:.3f} | {score:.3f} | {score / frequency:.2f} |", flush=True
        )


def main(data: Path, split: str) -> None:
    print("| Corpus and terms | Term frequency | The paper's features | TownVoice | Times term frequency |")
    print("|---|---|---|---|---|")
    train, test = list(read_gum(data, "train")), list(read_gum(data, split, ("open", "nc")))
    genres = {
        "spoken": [document for document in test if document.genre in SPOKEN],
        "written": [document for document in test if document.genre not in SPOKEN],
    }
    report(
        gum_chains(train),
        {f"GUM {name}, gold entity chains": gum_chains(part) for name, part in genres.items()},
    )
    nouns = partial(gum_terms, compounds=False)
    report(
        nouns(train), {f"GUM {name}, parsed noun lemmas": nouns(part) for name, part in genres.items()}, "en"
    )
    for name, corpus in (("J-CRe3", "ja-jcre3"), ("Japanese Wikipedia", "ja-wikipedia")):
        read = partial(knp_discourses, data, corpus)
        report(read("train", gold=True), {f"{name}, gold chains": read(split, gold=True)})
    minutes = partial(minutes_discourses, data)
    report(minutes("train"), {"Diet minutes, terms that recur": minutes(split)}, "ja")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("--split", choices=("dev", "test"), default="test")
    arguments = options.parse_args()
    main(arguments.data, arguments.split)
