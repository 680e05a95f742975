"""Passages to learn from, drawn mostly from where something happens, and each varied afresh."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from townvoice.encoder.columns import COLUMNS
from townvoice.encoder.tokens import Tokenizer
from training.captioning import without_punctuation
from training.encoder.examples import UNKNOWN, Example
from training.encoder.variations import flags, varied

TOKENS = 512
LEAD_IN, PASSAGE = 190, 560  # words before the one drawn, and in all
# How much more often a passage is drawn when it holds one of these.
INTEREST = {"remark_start": 1.8, "remark_end": 0.7, "item_start": 1.5, "decided": 1.0, "denied": 3.0,
            "postponed": 2.0, "private": 1.5}  # fmt: skip


class Passages(NamedTuple):
    """A row of word pieces for each passage, with their capitals and their right answers."""

    ids: np.ndarray
    capitals: np.ndarray
    answers: np.ndarray


def joined(parts: Sequence[Passages]) -> Passages:
    return Passages(*map(np.concatenate, zip(*parts, strict=True)))


def interest(example: Example) -> np.ndarray:
    """For each word, how often a passage should be drawn around it."""
    weights = 0.7 + 0.5 * (example["public"] == 1)
    for column, boost in INTEREST.items():
        weights += boost * (np.convolve(example[column] == 1, np.ones(141))[70:-70] > 0)
    return weights


def draw_passages(
    examples: Sequence[Example], shares: Sequence[float], tokenizer: Tokenizer, repeats: float, seed: int
) -> Passages:
    """Draw enough passages to hold a dull word of a meeting whose share is 1 about `repeats` times."""
    random = Random(seed)
    words = [word for each in examples for word in each.words]
    answers = np.concatenate([each.answers for each in examples])
    names = [without_punctuation(words[at]) for at in np.flatnonzero(flags(answers, "name"))]
    running = np.cumsum(
        np.concatenate([share * interest(each) for each, share in zip(examples, shares, strict=True)])
    )
    # Evenly spaced draws cover the meetings with fewer repeats than independent ones.
    gap, rows = TOKENS / repeats, []
    for centre in np.searchsorted(running, np.arange(gap * random.random(), running[-1], gap)):
        first = max(centre - LEAD_IN, 0)
        passage = slice(first, first + PASSAGE)
        said, right = varied(words[passage], answers[passage], names, words, random)
        ids, capitals, heads = tokenizer.encode(said)
        if len(ids) >= TOKENS:
            by_piece = np.full((len(ids), len(COLUMNS)), UNKNOWN, dtype=np.int8)
            by_piece[heads] = right
            rows.append((ids[:TOKENS].astype(np.int16), capitals[:TOKENS].astype(np.int8), by_piece[:TOKENS]))
    return Passages(*map(np.stack, zip(*rows, strict=True)))
