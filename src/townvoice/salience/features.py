"""What is known about a term at a sentence, from that sentence and those before it and never from later ones.

A visit is a sentence that mentions the term. Features belong to the latest visit, to the sentence, or to the
pair, and are kept apart so that the many pairs need only a few columns.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from townvoice.salience.context import Context
from townvoice.salience.fading import fading_sum
from townvoice.salience.pair_features import history_features, pair_features
from townvoice.salience.tables import Columns, Floats, Rows, Table, Trait, first_mentions

WINDOW = 75  # sentences after a mention for which a term keeps any salience
HALF_LIVES = (1, 4, 24, 100)  # in sentences
HABITS = (Trait.SUBJECT, Trait.OBJECT, Trait.TOPIC, Trait.PRONOUN, Trait.MODIFIER, Trait.UNSPOKEN)
NATURES = (
    *(Trait.PERSON, Trait.GROUP, Trait.SUBJECT, Trait.PREDICATE, Trait.MODIFIER, Trait.INDEFINITE),
    *(Trait.ADDRESSED, Trait.FIRST_PERSON, Trait.SECOND_PERSON),
)
FORGOTTEN = 4_000  # a gap after which nothing is remembered


@dataclass(frozen=True, slots=True)
class Features:
    """The features of pairs of a term and a sentence.

    `term`, `sentence`, `visit`, `lag` and `of_pair` have one row for each pair.
    """

    term: Rows
    sentence: Rows
    visit: Rows
    lag: Rows  # sentences since the visit
    of_visit: Columns
    of_sentence: Columns
    of_pair: Columns

    @property
    def names(self) -> list[str]:
        return [*self.of_visit, *self.of_sentence, *self.of_pair]

    def only(self, pairs: NDArray[np.bool_]) -> Self:
        """Keep the features of the chosen pairs."""
        rows = {name: getattr(self, name)[pairs] for name in ("term", "sentence", "visit", "lag")}
        return replace(self, **rows, of_pair={name: column[pairs] for name, column in self.of_pair.items()})

    def recency(self) -> Floats:
        """Return the three ways in which a feature is weighted: always, at the visit, and as it recedes."""
        return np.column_stack([np.ones(len(self.lag)), self.lag == 0, np.log1p(self.lag)]).astype(np.float32)


def matrix(columns: Columns) -> Floats:
    return np.array(list(columns.values()), np.float32).T


def visit_features(mentions: Table, firsts: Rows, sentences: Table) -> Columns:
    """Return the features of each visit: how the term is used there, and how it has been used lately."""
    visits = mentions[firsts]
    there = sentences[visits["sentence"]]
    counts = np.diff(firsts, append=len(mentions))
    traits = np.bitwise_or.reduceat(mentions["traits"], firsts)
    is_new = np.diff(visits["term"], prepend=-1) != 0
    gaps = np.where(is_new, FORGOTTEN, np.diff(visits["sentence"], prepend=0))
    times = np.cumsum(gaps)
    seen = {life: fading_sum(np.ones(len(firsts)), times, life) for life in HALF_LIVES}
    earlier_visits = np.arange(len(visits)) - np.searchsorted(visits["term"], visits["term"])
    person = traits & Trait.PERSON > 0
    length = np.maximum(there["end"] - there["first"], 1)
    words_after = (there["end"] - np.maximum.reduceat(mentions["end"], firsts)) / length * there["words"]
    other_voice = ~is_new & (there["speaker"] != np.roll(there["speaker"], 1))
    return {
        "log count in the sentence": np.log(counts),
        **{f"log visits, half-life {life}": np.log(seen[life]) for life in HALF_LIVES},
        **{f"log count, half-life {life}": np.log(fading_sum(counts, times, life)) for life in (1, 4, 24)},
        "log visits in all": np.log1p(earlier_visits),
        "log visits a sentence": np.log((earlier_visits + 1) / (visits["sentence"] + 50)),
        "log visits, squared": np.log(seen[24]) ** 2,
        "log visits to a person": np.log(seen[24]) * person,
        "share of runs": fading_sum(gaps == 1, times, 24) / (seen[24] + 1),
        "named person": person & (traits & Trait.PROPER > 0),
        "several people": person & (traits & Trait.PLURAL > 0),
        "first visit": is_new,
        "log gap before": np.where(is_new, 0, np.log(np.clip(gaps, 1, WINDOW))),
        "taken up by another speaker": other_voice,
        "log words after": np.log1p(np.maximum(words_after, 0)),
        "place in the sentence": (visits["first"] - there["first"]) / length,
        "log rivals": np.log1p(there["mentions"]),
        "in the opening": 1 / (1 + visits["sentence"]),
        **{trait.name.lower(): traits & trait > 0 for trait in Trait},
        **{
            f"log {trait.name.lower()} lately": np.log1p(fading_sum(traits & trait > 0, times, 4))
            for trait in HABITS
        },
        **{
            f"share {trait.name.lower()}": fading_sum(traits & trait > 0, times, 24) / seen[24]
            for trait in NATURES
        },
    }


def describe(mentions: Table, context: Context, window: int = WINDOW) -> Features:
    """Return features for the `window` sentences from each visit on. `mentions` may be of only some terms."""
    sentences, firsts = context.sentences, first_mentions(mentions)
    terms, at = (mentions[name][firsts].astype(np.intp) for name in ("term", "sentence"))
    until = np.where(np.diff(terms, append=-1) == 0, np.roll(at, -1), len(sentences))
    lengths = np.minimum(until - at, window)
    visit = np.repeat(np.arange(len(firsts)), lengths)
    lag = np.arange(len(visit)) - (np.cumsum(lengths) - lengths)[visit]
    then = at[visit]
    of_visit = visit_features(mentions, firsts, sentences)
    traits = np.bitwise_or.reduceat(mentions["traits"], firsts)[visit]
    of_pair = pair_features(traits, then, then + lag, context)
    of_pair |= history_features(mentions[firsts], visit, then + lag, context)
    return Features(terms[visit], then + lag, visit, lag, of_visit, context.of_sentence, of_pair)
