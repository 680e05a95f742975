"""What the gist model knows of each sentence of a remark."""

import math
import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise

import numpy as np

from townvoice.topics.evidence import Array
from townvoice.topics.speeches import Speech
from townvoice.topics.taxonomy import load_taxonomy
from townvoice.words import VAGUE_WORDS, is_content, stems

UNKNOWN, START = "?", "^"  # stand for a word outside the vocabulary, and for the start of a sentence
AROUND = 15  # words on either side of a sentence
ENCODER_COLUMNS = (
    "public",
    "interruption",
    "name",
    "private",
    "remark_start",
    "remark_end",
    "on_item",
    "hearing",
)
WORDINGS = {
    "appeal": (
        r"urg(?:e|ing)|implor(?:e|ing)|my (?:request|ask|suggestion)|please (?!state|go ahead|let me|bear)\w+"
        r"|(?:i|we)(?:'m|'re)?(?: \w+){0,4} (?:(?:ask|request|demand)(?:ing)?|encourag(?:e|ing)|beg(?:ging)?"
        r"|call(?:ing)? (?:on|for|upon))"
    ),
    "stand": (
        r"in (?:\w+ )?(?:support|favou?r|opposition)|(?:i|we|to)(?: \w+ly)? (?:support|oppose)|opposed to"
        r"|vot(?:e|ing) (?:yes|no|for|against|to)|(?:speak|speaking|i'm|am) against"
    ),
    "wish": (
        r"(?:i|we)(?: \w+)? (?:hope|wish|suggest|propose|recommend)|like (?:to see|you|the city)"
        r"|we(?: \w+)? (?:need|want)|i want (?:you|the)|should|must|ought to|needs? to|let's|it's time"
    ),
    "subject": (
        r"(?:here|calling|come|came|like|want|wanted)(?: \w+){0,2} to (?:talk|speak|address|discuss|invite)"
        r"|concern(?:ed|s)? (?:is|about)|(?:here|calling|speaking)(?: \w+)? (?:about|regarding|because)"
    ),
    "introduction": r"my name|i (?:live|reside)|my address|can you (?:\w+ )?hear",
    "courtesy": r"thanks?|good (?:evening|morning|afternoon)|your time|next speaker|seconds left",
}
_PATTERNS = {name: re.compile(rf"\b(?:{pattern})\b") for name, pattern in WORDINGS.items()}

Features = dict[str, Array]  # each has a value for each sentence


def terms(words: Sequence[str], vocabulary: Container[str]) -> set[str]:
    """Return a sentence's stems and each pair of them. Words outside the vocabulary are all alike."""
    known = [word if word in vocabulary else UNKNOWN for word in words]
    return {*known, *map(" ".join, pairwise([START, *known]))}


def term_scale(count: int) -> float:
    """Return what each of a sentence's terms counts for, so that length alone gains little."""
    return float((count + 1) ** -0.25)


def wording(sentences: Sequence[list[str]], weights: Mapping[str, float]) -> Array:
    """Return how much each sentence's stems sound like a point, by the weights of its terms."""
    known = [[weights[term] for term in terms(words, weights) if term in weights] for words in sentences]
    return np.array([math.fsum(own) * term_scale(len(own)) for own in known])


def describe(speech: Speech, sentences: Sequence[range]) -> tuple[Features, list[list[str]]]:
    """Return the features of a remark's sentences, and the stems of each."""
    texts = [" ".join(speech.words[words.start : words.stop]) for words in sentences]
    stemmed = list(map(stems, texts))
    features = _heard(speech, sentences) | _subject(stemmed, stems(speech.text))
    plain = [text.lower().replace("’", "'") for text in texts]
    features |= {
        name: np.array([bool(cue.search(text)) for text in plain]) for name, cue in _PATTERNS.items()
    }
    features |= {f"ends in {mark}": np.array([text.endswith(mark) for text in texts]) for mark in ".?"}
    return features, stemmed


def merits(features: Features, worded: Array) -> Array:
    """Return how much each sentence sounds like a point in itself, to the encoder and by its `wording`."""
    return np.asarray(features["point"] + worded / 3)  # the two on a like scale


def with_wording(features: Features, worded: Array) -> Array:
    """Return sentences x features, given also each sentence's `wording`."""
    merit = merits(features, worded)
    odds = np.exp(merit - merit.max())
    asks = features["appeal"] | features["stand"]
    compared = {
        "wording": worded,
        "wording below the best": worded - worded.max(),
        "wording's rank": (-worded).argsort().argsort(),
        "wording before": np.r_[np.nan, worded[:-1]],
        "wording after": np.r_[worded[1:], np.nan],
        "merit": merit,
        "share of merit": odds / odds.sum(),
        "merit above the second best": merit - np.sort(merit)[-2:][0],
        "requests before": np.cumsum(asks) - asks,
        "requests after": asks.sum() - np.cumsum(asks),
        "sentences": np.full(len(worded), len(worded)),
        "share with full stops": np.full(len(worded), features["ends in ."].mean()),
    }
    return np.column_stack(list((features | compared).values())).astype(np.float32)


def _heard(speech: Speech, sentences: Sequence[range]) -> Features:
    """Where each sentence stands, and what the encoder makes of it."""
    scores, total = speech.scores, len(speech.words)
    first, stop = np.array([(words.start, words.stop) for words in sentences]).T

    def mean(values: Array, first: Array = first, stop: Array = stop) -> Array:
        sums, first, stop = np.r_[0, np.cumsum(values)], first.clip(0, total), stop.clip(0, total)
        return np.asarray((sums[stop] - sums[first]) / np.maximum(stop - first, 1))

    point = mean(scores["point"])
    return {
        "point": point,
        "point below the best": point - point.max(),
        "point above the remark's": point - scores["point"].mean(),
        "point's rank": (-point).argsort().argsort(),
        "point at its highest": np.array(
            [scores["point"][words.start : words.stop].max() for words in sentences]
        ),
        "point before": mean(scores["point"], first - AROUND, first),
        "point after": mean(scores["point"], stop, stop + AROUND),
        **{column: mean(scores[column]) for column in ENCODER_COLUMNS},
        "takes a side": abs(mean(scores["for"] - scores["against"])),
        "opens well": scores["sentence_start"][first],
        "closes well": np.r_[scores["sentence_start"], np.nan][stop],
        "words": stop - first,
        "words in the remark": np.full(len(sentences), total),
        "words before": first,
        "words after": total - stop,
        "place in the remark": (first + stop) / 2 / total,
        "share of the remark": (stop - first) / total,
    }


def _subject(sentences: Sequence[list[str]], remark: list[str]) -> Features:
    """How much of what the remark is about each sentence holds."""
    uses = Counter(word for word in remark if is_content(word) and word not in VAGUE_WORDS)
    subjects = [uses.keys() & words for words in sentences]
    counts = np.array(list(map(len, subjects)))
    central = np.array([math.fsum(math.log(uses[word]) for word in own) for own in subjects]) / np.sqrt(
        counts + 1
    )
    return {
        "subject words": counts,
        "share of subject words": counts / np.array([len(words) + 1 for words in sentences]),
        "centrality": central,
        "centrality below the best": central - central.max(),
        "keywords": np.array([sum(map(len, load_taxonomy().keywords_in(words))) for words in sentences]),
    }
