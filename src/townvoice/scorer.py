"""A small learnt yes-or-no decision: weights for the words around a thing, and trees over its measures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from townvoice.trees import Forest

Column = NDArray[np.float32]


@dataclass(frozen=True)
class Evidence:
    """The inputs of a `Scorer` for several candidates, such as possible names.

    Each field has one entry per candidate.
    """

    cues: list[list[str]]  # the words around it, such as "before:name is"
    measures: Mapping[str, Column]

    @classmethod
    def from_rows(cls, cues: list[list[str]], rows: Sequence[Mapping[str, float]]) -> Self:
        table = np.array([list(row.values()) for row in rows], dtype=np.float32)
        return cls(cues, dict(zip(rows[0], table.T, strict=True)) if rows else {})

    def table(self, columns: Sequence[str], cue_scores: Sequence[float]) -> Column:
        """Return the trees' input: the given measures, after the summed weights of the cues."""
        return np.column_stack([cue_scores, *(self.measures[name] for name in columns)]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Scorer:
    """A trained yes-or-no classifier: a weight per cue, and trees that read their sum and the measures."""

    cue_weights: Mapping[str, float]
    columns: tuple[str, ...]  # the measures that the trees read
    forest: Forest

    def chances(self, evidence: Evidence) -> NDArray[np.float64]:
        """Return the probability of a yes for each thing."""
        if not evidence.cues:
            return np.empty(0)
        weights = self.cue_weights
        cue_scores = [sum([weights.get(cue, 0.0) for cue in cues]) for cues in evidence.cues]
        log_odds = self.forest.predict(evidence.table(self.columns, cue_scores))
        return np.asarray(1 / (1 + np.exp(-log_odds)))

    def save(self, path: Path) -> None:
        arrays = self.forest.arrays() | {
            "cues": np.array(list(self.cue_weights), dtype=str),
            "cue_weights": np.array(list(self.cue_weights.values()), dtype=np.float32),
            "columns": np.array(self.columns),
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(
                dict(zip(arrays["cues"].tolist(), arrays["cue_weights"].tolist(), strict=True)),
                tuple(arrays["columns"].tolist()),
                Forest(**{field.name: arrays[field.name] for field in fields(Forest)}),
            )
