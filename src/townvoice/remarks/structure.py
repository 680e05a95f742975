"""A meeting's structure as a whole: its items, the periods in them and the stretches that may be remarks.

The encoder and the lexical scorer read the words close by. A recurrent network reads their scores over the
whole meeting, with its phrases, pauses and speakers. Every boundary is then decided once, from its answers.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from townvoice import encoder
from townvoice.meeting import ITEM_TYPES, Segment
from townvoice.networks import open_network
from townvoice.remarks.arrays import Flags, Floats, Integers, probability
from townvoice.remarks.decoding import POTENTIALS, Stretch, likely_stretches, plain_weights
from townvoice.remarks.features import piece_features
from townvoice.remarks.phrases import Phrases
from townvoice.remarks.pieces import Pieces, cut
from townvoice.remarks.spans import OUTSIDE, QUESTIONS

if TYPE_CHECKING:
    from townvoice.remarks.model import Model

ANSWERS = (*POTENTIALS, "public", "hearing", "period", "speaker_change", "item_start", *ITEM_TYPES)
LEAST_BREAK_ODDS = {"sentence_start": 0.0, "remark_start": -2.0, "remark_end": -2.0, "item_start": -1.5}
MODESTY = 0.85  # the network is a little too sure of itself in a town that it has not seen
_session = cache(open_network)


@dataclass(frozen=True, eq=False)
class Structure:
    segments: Sequence[Segment]
    pieces: Pieces
    odds: Mapping[str, Floats]  # for each of ANSWERS and "interruption", the log odds at each piece
    boundaries: Floats  # the weights of the chain that decides them

    @cached_property
    def stretches(self) -> list[Stretch]:
        return likely_stretches(boundary_features(self.odds), self.boundaries, self.pieces.positions)

    @cached_property
    def stretch(self) -> Integers:
        """For each piece, the position of the stretch that it is in, or `OUTSIDE`."""
        numbers = np.full(len(self.pieces.first), OUTSIDE)
        for number, stretch in enumerate(self.stretches):
            numbers[stretch.first : stretch.end] = number
        return numbers

    @cached_property
    def remark_chance(self) -> Floats:
        """For each piece, the chance that it lies in a remark."""
        chances = np.array([*(stretch.chance for stretch in self.stretches), 0.0])[self.stretch]
        return np.where(self.stretch == OUTSIDE, 0.3 * probability(self.odds["public"]), chances)


def likely_breaks(scores: encoder.WordScores) -> Flags:
    """Find the words at which the encoder hears something begin, for text with no punctuation."""
    breaks = np.zeros(len(scores), dtype=bool)
    for column, least in LEAST_BREAK_ODDS.items():
        likely = scores[column] > least
        breaks |= likely & ~np.roll(likely, 1)
    return breaks


def read_pieces(segments: Sequence[Segment], phrases: Phrases) -> tuple[Pieces, encoder.WordScores]:
    """Return the meeting's pieces and the encoder's scores for its words. It must hold a letter or digit."""
    (scores,) = encoder.score_words([" ".join(segment.text for segment in segments)])
    return cut(segments, phrases, likely_breaks(scores)), scores


def ask_network(network: Path, features: Mapping[str, Floats]) -> dict[str, Floats]:
    (answers,) = _session(network).run(None, {"features": np.hstack(list(features.values()))[None]})
    return dict(zip(ANSWERS, answers[0].T.astype(float), strict=True))


def boundary_features(odds: Mapping[str, Floats]) -> Floats:
    """Return what the chain of boundaries reads: a constant, the network's potentials and the lexical scores.

    The bundled chain takes the potentials as they are. Training on a town's meetings weighs them all afresh.
    """
    lexical = [probability(odds[f"lexical {question}"]) for question in QUESTIONS]
    return np.column_stack([np.ones(len(odds["public"])), *(odds[name] for name in POTENTIALS), *lexical])


def find_structure(segments: Sequence[Segment], model: Model, lexical: Floats | None = None) -> Structure:
    """Read a meeting's segments. Training passes `lexical` scores from a scorer that has not seen them."""
    pieces, scores = read_pieces(segments, model.rules.phrases)
    if lexical is None:
        lexical = model.spans.answer(pieces, model.vocabulary)
    odds = ask_network(model.network, piece_features(segments, pieces, scores, lexical))
    odds["interruption"] = pieces.means(scores["interruption"])
    odds |= {f"lexical {question}": own for question, own in zip(QUESTIONS, lexical.T, strict=True)}
    return Structure(segments, pieces, odds, model.boundaries)


def plain_boundaries() -> Floats:
    """Return the chain's weights before any town has trained it."""
    weights = plain_weights()
    weights[1:] *= MODESTY
    return np.pad(weights, ((0, len(QUESTIONS)), (0, 0)))
