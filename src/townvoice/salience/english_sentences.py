"""Split English text into parsed sentences, with or without punctuation to go by."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from townvoice.progress import tracked
from townvoice.salience.loading import load_pipeline
from townvoice.salience.pieces import pieces
from townvoice.salience.probability import MODELS

PIECE = 1200  # characters; the parser is fastest on many short texts
BATCH = 32  # texts; more take more memory, and are no faster
LONGEST = 80  # tokens in a sentence
STOP = re.compile(r"[.?!]|[?!]+")
CLOSERS = frozenset("\"'”’)]")
JOINTS = frozenset(("and", "but", "so", "because", "which", "um", "uh", "now"))
SPACE = re.compile(r"[^\S ]|[\x00-\x1f\ud800-\udfff]")


@cache
def pipeline() -> Language:
    # The tokenizer is spaCy's own, which is built in any case.
    return load_pipeline(MODELS / "english", exclude=["tokenizer"])


def mark_sentences(doc: Doc) -> Doc:
    """Mark where sentences begin by the punctuation, if there is any, and leave the rest to the parser."""
    words = [word.text for word in doc]
    starts = np.zeros(len(words), np.int64)  # 1 starts a sentence, -1 does not, 0 is open
    first, stopped = 0, False
    for at, word in enumerate(words, 1):
        closes = stopped and word in CLOSERS and not doc[at - 2].whitespace_
        stopped = closes or bool(STOP.fullmatch(word))
        if at < len(words) and not (stopped and doc[at - 1].whitespace_):
            continue
        if stopped and at - first <= LONGEST:
            for inner in range(first + 1, at):
                # After "p.m." or "...", only the parser can tell.
                unsure = words[inner - 1].endswith(("m.", "..", "…", "etc.")) and words[inner].istitle()
                starts[inner] = 0 if unsure else -1
        starts[first], first = 1, at
    return doc.from_array(["SENT_START"], cast(Any, starts.astype(np.uint64)))


def bounded(sentence: Span) -> Iterator[Span]:
    """Yield a sentence in parts no longer than `LONGEST`, cut at commas or else before a conjunction."""
    while len(sentence) > LONGEST:
        cut = max(
            range(LONGEST // 4, min(LONGEST, len(sentence) - 5)),
            key=lambda at: (
                sentence[at - 1].text in ",;:",
                sentence[at].lower_ in JOINTS,
                -abs(at - LONGEST // 2),
            ),
        )
        yield sentence[:cut]
        sentence = sentence[cut:]
    yield sentence


def sentences(texts: Sequence[str], syntax: bool = True) -> Iterator[tuple[int, int, Span]]:
    """Yield each parsed sentence as (its text's number, its Doc's offset in that text, the sentence).

    English is always parsed in full, whatever `syntax` says.
    """
    nlp = pipeline()
    spans = [
        (number, first, SPACE.sub(" ", text[first:end]))
        for number, text in enumerate(texts)
        for first, end in pieces(text, 0, len(text), PIECE, (". ", "? ", "! ", ", ", " and ", " "))
    ]
    docs = nlp.pipe((mark_sentences(nlp.make_doc(text)) for *_, text in spans), batch_size=BATCH)
    for (number, offset, _), doc in zip(spans, tracked("Finding the terms", docs, len(spans)), strict=True):
        for whole in doc.sents:
            for sentence in bounded(whole):
                spoken = [word.i for word in sentence if not word.is_space]
                if spoken:
                    yield number, offset, doc[spoken[0] : spoken[-1] + 1]
