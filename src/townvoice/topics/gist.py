"""The one sentence of a remark that best says what the speaker wants, if any says it clearly."""

import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np

from townvoice.cache import cached
from townvoice.spans import Span, overlap
from townvoice.topics.evidence import bare_words
from townvoice.topics.gist_features import describe, merits, with_wording, wording
from townvoice.topics.speeches import Speech
from townvoice.trees import Forest
from townvoice.words import OBSCENITY

MODEL_FILE = Path(__file__).with_name("gists.npz")
# Nearly every remark that the trees learnt from has a point, so they would find one in mere greetings too.
# Fewer than 1 in 200 of those remarks have no sentence of this merit.
LEAST_MERIT = -2.0
# The encoder misses some interruptions, and a chair's orders are worded just like a request.
CHAIRING = re.compile(
    r"\bplease (?:sit|be seated|take (?:a|your) seats?|wrap|conclude|finish up|state your|come to order)"
    r"|\b(?:ask|need) (?:you|everyone|everybody|people|the audience) to (?:please )?"
    r"(?:sit|be seated|wrap|conclude)"
    r"|\byour (?:time|\w+ minutes) (?:is|are|has|have) (?:up|expired)|\bnext speaker\b"
)
CAPTIONERS_NOTE = re.compile(r"(?i)[\[(] ?(?:inaudible|indiscernible|unintelligible|crosstalk)")


@dataclass(frozen=True)
class GistModel:
    """A logistic regression on a sentence's words, and trees that weigh it with all else that is known."""

    term_weights: dict[str, float]
    forest: Forest
    least_score: float  # under this, a remark's best sentence is too unclear to give

    def best(self, speech: Speech) -> tuple[Span | None, float]:
        """Return where a remark's best sentence lies in its text, and its score."""
        sentences = quotable(speech)
        if not sentences:
            return None, -np.inf
        features, stemmed = describe(speech, sentences)
        worded = wording(stemmed, self.term_weights)
        scores = self.forest.predict(with_wording(features, worded))
        has_point = merits(features, worded).max() > LEAST_MERIT
        return speech.span_of(sentences[int(scores.argmax())]), float(scores.max()) if has_point else -np.inf

    @cached_property
    def version(self) -> int:
        return zlib.crc32(self.forest.value.tobytes() + repr(self.least_score).encode())

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            terms=np.frombuffer("\n".join(self.term_weights).encode(), np.uint8),
            weights=np.array(list(self.term_weights.values()), np.float16),
            least_score=self.least_score,
            allow_pickle=False,
            **self.forest.arrays(),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            known = arrays["terms"].tobytes().decode().split("\n")
            forest = Forest(**{field.name: arrays[field.name] for field in fields(Forest)})
            return cls(
                dict(zip(known, arrays["weights"].tolist(), strict=True)),
                forest,
                float(arrays["least_score"]),
            )


@cache
def bundled_model() -> GistModel:
    return GistModel.load(MODEL_FILE)


def quotable(speech: Speech) -> list[range]:
    """Return the sentences that are legible and the speaker's own."""

    def is_quotable(words: range) -> bool:
        text = speech.text[slice(*speech.span_of(words))]
        return not (
            any(overlap((words.start, words.stop), (own.start, own.stop)) > 0 for own in speech.other_voices)
            or speech.scores["interruption"][words.start : words.stop].mean() > 0
            or CHAIRING.search(bare_words(text))
            or OBSCENITY.search(text.lower())  # as likely a miscaption, and no headline either way
            or CAPTIONERS_NOTE.search(text)
        )

    return list(filter(is_quotable, speech.sentences()))


def gists(speeches: Sequence[Speech], *, even_unclear: bool = False) -> list[str | None]:
    """Return each remark's gist, which is an exact part of its text, or None if no sentence is clear."""
    model = bundled_model()
    keys = [
        f"{hashlib.blake2b(speech.scores.table.tobytes()).hexdigest()} {speech.other_voices} {speech.text}"
        for speech in speeches
    ]
    by_key = dict(zip(keys, speeches, strict=True))
    answers = cached(
        f"gist {model.version}",
        keys,
        lambda new: [json.dumps(model.best(by_key[key])).encode() for key in new],
    )
    return [
        speech.text[slice(*span)].rstrip(",;")
        if span and (even_unclear or score >= model.least_score)
        else None
        for speech, (span, score) in zip(speeches, map(json.loads, answers), strict=True)
    ]
