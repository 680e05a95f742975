"""Cut a meeting or a document into passages, and describe each in numbers alone."""

import math
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townvoice.embeddings import DIMENSIONS, embed_lists, unit
from townvoice.meeting import Meeting
from townvoice.salience import Salience
from townvoice.words import subject_words

Array = NDArray[Any]

# A turn with this many tokens is a passage by itself. Shorter turns are gathered until they have twice as
# many.
SPOKEN_TOKENS, WRITTEN_TOKENS = 60, 20
LONGEST_TURN, PART_TOKENS = 700, 300  # a turn longer than any public comment is cut into parts
FEWEST_TERMS = 2  # a passage with fewer is procedure or courtesy
MOST_TERMS = 48
HEADLINE_TERMS = 12  # a passage's main terms are embedded apart, so that asides count for less
HEADLINE_WEIGHT = 0.5


@dataclass(frozen=True, slots=True)
class Passage:
    """A run of sentences, described by its terms and its embedding."""

    first: int  # the position of its first sentence
    terms: Array  # uint32 hashes, heaviest first
    weights: Array  # float16: salience over the passage times IDF, as a unit vector
    salience: Array  # uint8, sentences x terms: each sentence's salience vector
    meaning: Array  # int8: the direction of its embedding, or zeros in a language other than English


@dataclass(frozen=True, slots=True)
class Passages:
    """All that the index needs of one source. It holds no text."""

    language: str
    passages: tuple[Passage, ...]


def prepare(meeting: Meeting, salience: Salience) -> Passages:
    """Cut a meeting into passages and describe each one, ready for `Index.add`.

    This is the costly part of indexing. It touches no index, so any worker can run it.
    """
    vectors, idf, mentions = salience.vectors(), salience.weights(), salience.mention_table
    mentions = mentions[idf[mentions["term"]] > 0]
    mentions = mentions[np.argsort(mentions["sentence"], kind="stable")]
    hashes = np.array([zlib.crc32(term.encode(errors="replace")) for term in salience.terms], np.uint32)
    parts = meeting.turns or meeting.segments
    is_written = all(part.start is None and part.speaker is None for part in parts)

    described, texts, headlines = [], [], []
    for span in _spans(salience.sentence_table, WRITTEN_TOKENS if is_written else SPOKEN_TOKENS):
        # Only terms said here: what lingers from the last speaker is not what this one is about.
        start, stop = np.searchsorted(mentions["sentence"], [span.start, span.stop])
        said, uses = np.unique(mentions["term"][start:stop], return_counts=True)
        rows = vectors[span.start : span.stop][:, said].toarray()
        weights = np.sqrt(rows.sum(axis=0) * idf[said])
        kept = np.argsort(-weights, kind="stable")[: min(MOST_TERMS, np.count_nonzero(weights))]
        if len(kept) >= FEWEST_TERMS:
            levels = np.ceil(255 * rows[:, kept]).astype(np.uint8)
            described.append((span.start, hashes[said[kept]], unit(weights[kept]).astype(np.float16), levels))
            places = salience.sentence_table[["turn", "first", "end"]][span.start : span.stop].tolist()
            texts.append(" ".join(parts[turn].text[first:end] for turn, first, end in places))
            main = said[np.argsort(-uses * idf[said], kind="stable")[:HEADLINE_TERMS]]
            headlines.append([salience.terms[term] for term in main])

    meanings = (
        _meanings(texts, headlines) if salience.language == "en" else np.zeros((len(texts), DIMENSIONS))
    )
    passages = (Passage(*each, meaning) for each, meaning in zip(described, pack(meanings), strict=True))
    return Passages(salience.language, tuple(passages))


def pack(vectors: Array) -> Array:
    """Return each row's direction as signed bytes, scaled so that its largest value is 127 or -127."""
    return np.asarray(
        np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True, initial=1e-9)), np.int8
    )


def _meanings(texts: list[str], headlines: list[list[str]]) -> Array:
    # Bare of its small words, speech is a third as long, and is placed by its subject and not by its tone.
    return embed_lists([subject_words(text) for text in texts]) + HEADLINE_WEIGHT * embed_lists(headlines)


def _spans(table: Array, alone: int) -> Iterator[range]:
    """Yield the ranges of sentences that make passages, breaking where the speaker or paragraph changes.

    A turn of `alone` tokens or more is a passage by itself.
    """
    turns, words = (table[name].tolist() for name in ("turn", "words"))
    start = gathered = 0
    for _, run in groupby(range(len(turns)), key=turns.__getitem__):
        sentences = list(run)
        length = sum(words[at] for at in sentences)
        if length >= alone and start < sentences[0]:
            yield range(start, sentences[0])
            start, gathered = sentences[0], 0
        part = length / round(length / PART_TOKENS) if length > LONGEST_TURN else math.inf
        for at in sentences:
            gathered += words[at]
            if gathered >= part or (at == sentences[-1] and (length >= alone or gathered >= 2 * alone)):
                yield range(start, at + 1)
                start, gathered = at + 1, 0
    if start < len(turns):
        yield range(start, len(turns))
