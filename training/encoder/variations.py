"""A labelled passage varied as other towns and captions would have it, with its answers kept true."""

from collections.abc import Sequence
from random import Random

import numpy as np

from townvoice.encoder.columns import POSITIONS
from townvoice.spans import true_runs
from training.captioning import as_plain_words, without_punctuation
from training.encoder.examples import EDGE
from training.invented_addresses import with_invented_addresses

Passage = tuple[list[str], np.ndarray]  # words, and a row of answers for each
# The share of passages that get each variation.
CHAIRLESS, NAMELESS, RENAMED, ADDRESSED, UNPUNCTUATED, LOWERED = 0.25, 0.1, 0.5, 0.6, 0.25, 0.18
MOST_GARBLED = 0.03  # of a passage's words
NAME_REACH, INTRODUCTION_REACH, SHORTEST_NAMELESS = 30, 50, 90  # words


def flags(answers: np.ndarray, column: str) -> np.ndarray:
    return answers[:, POSITIONS[column]] == 1


def keeping(words: Sequence[str], answers: np.ndarray, kept: np.ndarray) -> Passage:
    return [word for word, keep in zip(words, kept, strict=True) if keep], answers[kept]


def without_the_chair(words: Sequence[str], answers: np.ndarray, random: Random) -> Passage:
    """Drop most of what officials say between two remarks, as where callers simply follow each other."""
    answers, kept, public = answers.copy(), np.ones(len(words), dtype=bool), flags(answers, "public")
    for first, end in true_runs(flags(answers, "period") & (answers[:, POSITIONS["public"]] == 0)):
        between = first > 0 and end < len(words) and public[first - 1] and public[end]
        if between and random.random() < 0.8 and not flags(answers[first:end], "item_start").any():
            thanks = min(random.choice((0, 0, 0, 2)), end - first)
            answers[end : end + EDGE - thanks, POSITIONS["remark_end"]] = 1
            kept[first + thanks : end] = False
    return keeping(words, answers, kept)


def without_introductions(words: Sequence[str], answers: np.ndarray) -> Passage:
    """Drop the opening sentences in which speakers give their names."""
    answers, kept = answers.copy(), np.ones(len(words), dtype=bool)
    edges = [POSITIONS[column] for column in ("remark_start", "remark_end", "speaker_change")]
    for first, _ in true_runs(flags(answers, "remark_start")):
        opening = answers[first : first + SHORTEST_NAMELESS]
        named = np.flatnonzero((flags(opening, "name") | flags(opening, "private"))[:NAME_REACH])
        sentences = np.flatnonzero(flags(opening, "sentence_start")[:INTRODUCTION_REACH])
        later = sentences[sentences > named.max(initial=-1)]
        if len(named) and len(later) and flags(opening, "public").sum() == SHORTEST_NAMELESS:
            opening[later[0] : later[0] + EDGE, edges] = opening[:EDGE, edges]
            kept[first : first + later[0]] = False
    return keeping(words, answers, kept)


def renamed(words: Sequence[str], answers: np.ndarray, names: Sequence[str], random: Random) -> list[str]:
    """Give each speaker another name, so that the encoder learns where names stand and not the names."""
    given = (words[at] for at in np.flatnonzero(flags(answers, "name")))
    swaps = {without_punctuation(word): random.choice(names) for word in given if word[0].isupper()}
    return [word.replace(own := without_punctuation(word), swaps.get(own, own)) for word in words]


def degraded(words: Sequence[str], mishearings: Sequence[str], random: Random) -> list[str]:
    """Return the words as poorer captions have them: a few misheard, and perhaps no capitals or stops."""
    share = MOST_GARBLED * random.random()
    words = [random.choice(mishearings) if random.random() < share else word for word in words]
    if random.random() < UNPUNCTUATED:
        words = as_plain_words(words)
    return [word.lower() for word in words] if random.random() < LOWERED else words


def varied(
    words: list[str], answers: np.ndarray, names: Sequence[str], mishearings: Sequence[str], random: Random
) -> Passage:
    """Apply each variation by chance. `names` and `mishearings` are the words that may be put in."""
    if random.random() < CHAIRLESS:
        words, answers = without_the_chair(words, answers, random)
    if random.random() < NAMELESS:
        words, answers = without_introductions(words, answers)
    if random.random() < RENAMED:
        words = renamed(words, answers, names, random)
    if random.random() < ADDRESSED:
        words, answers = with_invented_addresses(words, answers, random)
    return degraded(words, mishearings, random), answers
