"""Fit the bundled reference probabilities: `python -m training.salience ../shared/data`."""

import argparse
import json
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import numpy as np

from townvoice.salience import measure
from townvoice.salience.english import meaning
from townvoice.salience.probability import MODELS, Coefficients, Weights
from townvoice.salience.tables import Trait
from training.salience_corpora import (
    council_meetings,
    gold_docs,
    gum_terms,
    knp_discourses,
    minutes_discourses,
    recurring,
)
from training.salience_fitting import COUNCILS, fit, regress
from training.salience_gum import Document, read_gum


def fit_animacy(documents: Iterable[Document]) -> Weights:
    """Which nouns stand for people or organisations, from GUM's entity types."""
    rows, kinds = [], []
    for document in documents:
        for sentence, doc in gold_docs(document):
            heads = {
                sentence.head_of(first, end): sentence.kinds[one] for one, first, end in sentence.entities
            }
            for word in doc:
                at = word.head.i if word.dep_ == "flat" else word.i
                if word.tag_.startswith("NN") and at in heads:
                    rows.append(meaning(word))
                    kinds.append(heads[at])
    return {
        trait.name: regress(np.array(rows), np.array(kinds) == kind, np.ones(len(rows)), c=0.1)
        .round(4)
        .tolist()
        for trait, kind in ((Trait.PERSON, "person"), (Trait.GROUP, "organization"))
    }


def save(name: str, model: Coefficients | Weights) -> None:
    """A line for each list of weights."""
    text = re.sub(r"\[[^]]*]", lambda row: json.dumps(json.loads(row[0])), json.dumps(model, indent=2))
    (MODELS / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    data = options.parse_args().data
    save("animacy_en", fit_animacy(read_gum(data, "train")))
    save("reference_en", fit(gum_terms(read_gum(data, "train"), compounds=True)))
    councils = (recurring(measure(meeting)) for meeting in council_meetings(data))
    save("reference_en_council", fit(councils, COUNCILS))
    # Short dialogues and two-sentence articles alone would overrate every term in a long meeting.
    corpora = [knp_discourses(data, corpus, "train", gold=False) for corpus in ("ja-jcre3", "ja-wikipedia")]
    save("reference_ja", fit(chain(*corpora, minutes_discourses(data, "train"))))
