"""What is known at each sentence of a talk, whatever the term."""

import numpy as np

from townvoice.salience.fading import fading_mean, fading_sum
from townvoice.salience.tables import Columns, Cue, Table, speech_starts

# For each kind of pronoun: the cues that show it, and the half-life in sentences of having heard one.
PRONOUNS = {
    "it": (Cue.SINGULAR_PRONOUN, 2),
    "he or she": (Cue.PERSONAL_PRONOUN, 2),
    "they": (Cue.PLURAL_PRONOUN, 2),
    "we": (Cue.SAYS_WE, 3),
    "I or you": (Cue.SAYS_I | Cue.SAYS_YOU, 3),
}


def sentence_features(sentences: Table) -> Columns:
    order, began = np.arange(len(sentences)), speech_starts(sentences)
    mentioned = np.cumsum(sentences["mentions"])
    in_speech = mentioned - (mentioned - sentences["mentions"])[began]
    lately = {name: fading_sum(sentences[name], order, 8) for name in ("mentions", "carried")}
    changes = np.diff(sentences["speaker"], prepend=sentences["speaker"][:1]) != 0
    return {
        "constant": np.ones(len(order)),
        "log words": np.log1p(sentences["words"]),
        "log mentions": np.log1p(sentences["mentions"]),
        "log mentions carried over": np.log1p(sentences["carried"]),
        "log words lately": np.log1p(fading_mean(sentences["words"], 8)),
        **{
            f"log mentions, half-life {life}": np.log1p(fading_mean(sentences["mentions"], life))
            for life in (2, 8, 40)
        },
        "log mentions a sentence in this speech": np.log1p((in_speech + 3) / (order - began + 2)),
        "log sentences in this speech": np.log1p(order - began),
        "share carried over lately": lately["carried"] / (lately["mentions"] + 2),
        "new speaker": changes,
        "new speakers lately": fading_mean(changes, 8),
        "opening": 1 / (1 + order),
        **{cue.name.lower(): sentences["cues"] & cue > 0 for cue in Cue},
    }


def pronouns_lately(sentences: Table) -> Columns:
    """Return, for each kind of pronoun, the share of the latest sentences that have one."""
    return {
        name: fading_mean(sentences["cues"] & cue > 0, half_life).astype(np.float32)
        for name, (cue, half_life) in PRONOUNS.items()
    }
