"""The space in which a library's passages are compared: pLSA over salience, beside the embedding."""

import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np

from townvoice.embeddings import DIMENSIONS, Vectors, unit
from townvoice.related import plsa
from townvoice.related.passages import Array, Passage, pack

WIDTH = DIMENSIONS + plsa.ASPECTS
BITS = 512
ASPECT_WEIGHT = 0.2  # beside an embedding of length one; with no embedding, the aspects are all there is
PRIOR_PASSAGES = 20  # keeps a tiny library from subtracting its only subject as the average
AXES = 64  # the directions in which a library varies most count double
NEIGHBOURS = 12
TERM_WEIGHT = 0.6  # how much shared terms count in choosing neighbours
CLOSEST = 0.7  # a landmark that is the passage itself counts as no nearer than this
PULL = 4  # how strongly neighbours pull, where the passage itself counts 1
SPREAD = 3  # rounds in which landmarks are drawn towards their neighbours


@dataclass(frozen=True)
class Space:
    """A way to turn passages into comparable points.

    It is fitted to a sample of the library, and any other passage can then be placed in it.
    """

    vocabulary: Array
    aspects: Array
    centre: Array  # the average passage, which says only "this is a meeting"
    axes: Array
    landmarks: Array  # the sample's own points
    term_cells: Array  # the landmarks' terms, as the coordinates of a sparse matrix
    term_weights: Array
    districts: Array  # where each landmark lies after being drawn to its neighbours

    @classmethod
    def fit(cls, passages: Sequence[Passage]) -> Self:
        vocabulary, aspects = plsa.fit(passages)
        joined = _joined(passages, vocabulary, aspects)
        centre = joined.sum(axis=0) / (len(joined) + PRIOR_PASSAGES)
        centred = unit(joined - centre)
        axes = np.linalg.eigh(centred.T @ centred)[1][:, -min(AXES, len(passages)) :]
        landmarks = districts = _stretched(centred, axes)
        terms = plsa.term_weights(passages, vocabulary).tocoo()
        cells = np.array([terms.row, terms.col])
        space = cls(vocabulary, aspects, centre, axes, pack(landmarks), cells, terms.data, districts)
        pulls = space._pulls(passages, landmarks)
        for _ in range(SPREAD):
            districts = unit(landmarks + pulls @ districts)
        return replace(space, districts=pack(districts))

    def points(self, passages: Sequence[Passage]) -> Vectors:
        """Return a point of length one for each passage, drawn towards its nearest landmarks.

        This helps because passages on one subject may share few words, but have the same neighbours.
        """
        own = _stretched(_joined(passages, self.vocabulary, self.aspects) - self.centre, self.axes)
        return unit(own + self._pulls(passages, own) @ unit(self.districts.astype(np.float32)))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez(buffer, **asdict(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(io.BytesIO(content)) as arrays:
            return cls(**arrays)

    def _pulls(self, passages: Sequence[Passage], points: Vectors) -> Any:
        """Return how strongly each landmark pulls each passage, as a sparse matrix with a row per passage.

        A subject that is new to the library has no near landmarks, and hardly moves.
        """
        from scipy.sparse import csr_matrix

        terms = csr_matrix((self.term_weights, self.term_cells), (len(self.landmarks), len(self.vocabulary)))
        likeness = points @ unit(self.landmarks.astype(np.float32)).T
        likeness += TERM_WEIGHT * (plsa.term_weights(passages, self.vocabulary) @ terms.T).toarray()
        count = min(NEIGHBOURS, 1 + len(self.landmarks) // 25)
        nearest = np.argpartition(likeness, -count, axis=1)[:, -count:]
        pulls = PULL * np.take_along_axis(likeness, nearest, axis=1).clip(0, CLOSEST) / count
        return csr_matrix(
            (pulls.ravel(), nearest.ravel(), np.arange(len(points) + 1) * count), likeness.shape
        )


def sketch(points: Array) -> Array:
    """Return 512 bits for each point: the side of each random plane it is on. Near points differ in few."""
    return np.packbits(points @ _planes() > 0, axis=-1).view(np.uint64)


@cache
def _planes() -> Array:
    # RandomState, because NumPy promises never to change its stream.
    return np.asarray(np.random.RandomState(0).standard_normal((WIDTH, BITS)), np.float32)


def _joined(passages: Sequence[Passage], vocabulary: Array, aspects: Array) -> Array:
    """Return each passage's embedding and its pLSA mixture, side by side in one row."""
    meanings = unit(np.array([passage.meaning for passage in passages], np.float32))
    return np.hstack([meanings, ASPECT_WEIGHT * np.sqrt(plsa.fold_in(passages, vocabulary, aspects))])


def _stretched(points: Array, axes: Array) -> Vectors:
    """Return the points with the library's main axes counted double.

    The other directions are kept, since they tell one project from another, and a new subject from all the
    old ones.
    """
    return unit(points + points @ axes @ axes.T)
