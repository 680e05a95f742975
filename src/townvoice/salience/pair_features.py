"""The features that depend both on a term and on the sentence that the talk has reached."""

import numpy as np
from numpy.typing import NDArray

from townvoice.salience.context import Context, Links
from townvoice.salience.tables import Columns, Cue, Floats, Rows, Table, Trait, speech_starts


def pair_features(traits: Rows, then: Rows, now: Rows, context: Context) -> Columns:
    """Return features of what has been said since each visit. Any pronoun that could fit the term counts."""
    sentences, lately = context.sentences, context.pronouns

    def since(amounts: NDArray[np.generic]) -> Floats:
        total = np.cumsum(amounts, dtype=np.int32)
        logs: Floats = np.log1p(total[now] - total[then], dtype=np.float32)
        return logs

    person, plural = traits & Trait.PERSON > 0, traits & Trait.PLURAL > 0
    people = person & plural | (traits & Trait.GROUP > 0)
    speakers = np.ascontiguousarray(sentences["speaker"])
    other_voice = speakers[now] != speakers[then]
    return {
        "one sentence since": now - then == 1,
        "log words since": since(sentences["words"]),
        "log mentions since": since(sentences["mentions"]),
        "log speakers since": since(np.diff(speakers, prepend=0) != 0),
        "log other people since": person * since(sentences["cues"] & Cue.NAMES_A_PERSON > 0),
        "another speaker now": other_voice,
        "another speaker, of a person": other_voice & person,
        "another speaker, first person": other_voice & (traits & Trait.FIRST_PERSON > 0),
        "it fits": (~person & ~plural) * lately["it"][now],
        "he or she fits": (person & ~plural) * lately["he or she"][now],
        "they fits": (plural | people) * lately["they"][now],
        "we fits": people * lately["we"][now],
        "I or you fits": person * lately["I or you"][now],
    }


def history_features(visits: Table, visit: Rows, now: Rows, context: Context) -> Columns:
    """Return features of how a term was used before: in this speech, how regularly, and beside what."""
    from scipy.sparse import csr_matrix

    count, terms = len(context.sentences), visits["term"].astype(np.intp)
    places = terms * count + visits["sentence"]
    first_in_speech = np.searchsorted(places, terms[visit] * count + speech_starts(context.sentences)[now])
    gaps = np.where(np.diff(terms, prepend=-1) == 0, np.diff(places, prepend=0), 0)
    cells = visits["sentence"], terms
    said = csr_matrix((np.ones(len(terms), np.float32), cells), (count, terms.max(initial=0) + 1))

    def recalled(links: Links) -> Floats:
        weights = (links @ said).tocsc()  # which sorts each term's sentences, for a quicker look-up
        return (
            np.sqrt(np.asarray(weights[now, terms[visit]]).ravel()) if len(now) else np.zeros(0, np.float32)
        )

    return {
        "log visits in this speech": np.log1p(visit + 1 - first_in_speech, dtype=np.float32),
        "due again": now + 1 - visits["sentence"][visit] == gaps[visit],
        **{name: recalled(links) for name, links in context.recalled.items()},
    }
