"""The three learnt scorers behind names, and what they make of one meeting."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from townvoice.names.choosing import ALIKE, Candidate, evidence_alone, evidence_together, find_candidates
from townvoice.names.doubts import has_second_speaker, is_ruled_out
from townvoice.names.lexicon import BUNDLED
from townvoice.names.mentions import Mention, agreement, find_mentions
from townvoice.names.showing import shown_name
from townvoice.names.tagging import tag_names
from townvoice.names.transcript import RECENT, Transcript
from townvoice.scorer import Scorer

SURE = 0.9  # the chance of being right at which a name is shown
LIKELY = 0.5  # and at which another person's name casts doubt on it
AT_THE_START = 100  # words from a remark's start, within which someone must be named


@dataclass(frozen=True)
class NameModel:
    tagger: Scorer  # whether a word is part of a public speaker's name
    alone: Scorer  # whether a mention names this remark's speaker
    together: Scorer  # the same, knowing the other mentions' scores

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for field in fields(self):
            getattr(self, field.name).save(folder / f"{field.name}.npz")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(Scorer.load(folder / f"{field.name}.npz") for field in fields(cls)))


@cache
def bundled_model() -> NameModel:
    return NameModel.load(BUNDLED)


@dataclass(frozen=True, eq=False)
class Heard:
    """The names heard in one meeting."""

    transcript: Transcript
    remarks: Sequence[range]  # the positions of each remark's words
    tagged: NDArray[np.float64]  # for each word, the chance that it is part of a public speaker's name
    ranked: list[list[tuple[Mention, float]]]  # for each remark, who may be speaking, the likeliest first

    def name(self, remark: int) -> str | None:
        """Return the name to show for a remark, given by its position, or None if no name is sure enough."""
        own, start = self.remarks[remark], self.remarks[remark].start
        ranked = [
            (mention, chance)
            for mention, chance in self.ranked[remark]
            if chance > LIKELY and not is_ruled_out(self.transcript, mention, own)
        ]
        if not ranked or ranked[0][1] < SURE:
            return None
        best = ranked[0][0]
        likely = [mention for mention, _ in ranked]
        has_rival = any(agreement(mention.keys, best.keys).best < ALIKE for mention in likely)
        if has_rival or all(abs(mention.words.start - start) > AT_THE_START for mention in likely):
            return None
        others = (each for each, _ in self.ranked[remark] if agreement(each.keys, best.keys).best < ALIKE)
        if has_second_speaker(self.transcript, own, others):
            return None
        same = [
            each
            for each, chance in ranked
            if chance >= SURE and agreement(each.keys, best.keys).worst >= ALIKE
        ]
        return _best_spelling(self.transcript, same)


def _best_spelling(transcript: Transcript, mentions: Sequence[Mention]) -> str | None:
    """Of one person's mentions, the first full name, and if possible one that the census knows."""
    merits: dict[str, tuple[bool, bool]] = {}
    for mention in mentions:
        if name := shown_name(transcript, mention.words):
            heard = (transcript.words[at].traits for at in mention.words)
            merits.setdefault(name, (" " in name, all(word.given or word.surname for word in heard)))
    return max(merits, key=lambda name: merits[name], default=None)


@lru_cache(maxsize=RECENT)
def hear_names(transcript: Transcript, remarks: tuple[range, ...], model: NameModel) -> Heard:
    """Find the names in a meeting, and rank those around each remark."""
    tagged = tag_names(transcript, model.tagger)
    candidates = find_candidates(find_mentions(transcript, tagged), remarks)
    alone = evidence_alone(transcript, tagged, remarks, candidates)
    together = evidence_together(alone, model.alone.chances(alone), candidates)
    return Heard(transcript, remarks, tagged, _ranked(candidates, model.together.chances(together)))


def _ranked(
    candidates: Sequence[Sequence[Candidate]], chances: NDArray[np.float64]
) -> list[list[tuple[Mention, float]]]:
    remaining = iter(chances.tolist())
    scored = [[(one.mention, next(remaining)) for one in rivals] for rivals in candidates]
    return [sorted(rivals, key=lambda pair: -pair[1]) for rivals in scored]
