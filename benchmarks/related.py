"""Precision at 5 across meetings, on the paper's comments: python -m benchmarks.related ../shared/data

A hit is relevant if it has the query's topic. "Other" is left out of both the queries and the hits. No
method sees the topics. The index's settings were chosen on the queries of every other meeting, so the rest
are reported apart.
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, diags
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.stopwatch import timed
from townvoice import related, salience
from townvoice.embeddings import embed, embed_long, unit
from townvoice.meeting import Meeting, Turn
from townvoice.related import plsa
from townvoice.related.passages import Array
from townvoice.topics import OTHER
from townvoice.words import is_content, stems
from training.topics_data import meetings_in, read_comments

K1, B = 1.2, 0.75


def bm25(texts: Sequence[str]) -> Array:
    counter = CountVectorizer(analyzer=lambda text: list(filter(is_content, stems(text))), dtype=float)
    counts = csr_matrix(counter.fit_transform(texts))
    lengths, holding = np.asarray(counts.sum(axis=1)).ravel(), np.bincount(counts.indices)
    saturated = counts.copy()
    damping = K1 * (1 - B + B * np.repeat(lengths / lengths.mean(), np.diff(counts.indptr)))
    saturated.data = counts.data * (K1 + 1) / (counts.data + damping)
    idf = np.log1p((len(texts) - holding + 0.5) / (holding + 0.5))
    return np.asarray((counts @ diags(idf) @ saturated.T).toarray())


def cosines(vectors: Array) -> Array:
    return unit(vectors) @ unit(vectors).T


def papers_method(prepared: Sequence[related.Passages], owners: Sequence[Array], count: int) -> Array:
    """Salience vectors less their floor, compressed by pLSA, with nothing else."""
    passages = [passage for each in prepared for passage in each.passages]
    rows = [
        own[passage.first] for each, own in zip(prepared, owners, strict=True) for passage in each.passages
    ]
    mixtures = np.zeros((count, plsa.ASPECTS))
    np.add.at(mixtures, rows, np.sqrt(plsa.fold_in(passages, *plsa.fit(passages))))
    return cosines(mixtures)


def default_method(
    prepared: Sequence[related.Passages], owners: Sequence[Array], count: int, *, weak: bool
) -> Array:
    """The index as users have it, asked at the middle sentence of each comment."""
    scores = np.full((count, count), -np.inf)
    with tempfile.TemporaryDirectory() as folder:
        index = related.Index(Path(folder))
        index.rebuild((str(number), each) for number, each in enumerate(prepared))
        for number, own in enumerate(owners):
            for row in np.unique(own):
                middle = int(np.median(np.flatnonzero(own == row)))
                for hit in reversed(index.query(str(number), middle, count=20, weak=weak)):
                    scores[row, owners[int(hit.key)][hit.sentence]] = hit.score
    return scores


def main() -> None:
    comments = read_comments(Path(sys.argv[1]))
    texts, topic = [each.text for each in comments], np.array([each.topic for each in comments])
    prepared, owners, whole, meeting_of = [], [], [], np.zeros(len(comments), int)
    for number, rows in enumerate(meetings_in(comments)):
        meeting = Meeting(str(number), turns=tuple(Turn(texts[row], speaker=str(row)) for row in rows))
        measured = salience.measure(meeting)
        prepared.append(related.prepare(meeting, measured))
        owners.append(np.array([rows[sentence.turn] for sentence in measured.sentences]))
        whole.append(embed_long([texts[row] for row in rows], word_budget=sys.maxsize, merit=len))
        meeting_of[rows] = number

    methods = {
        "The paper's method": papers_method(prepared, owners, len(texts)),
        "BM25": bm25(texts),
        "MiniLM, first 256 tokens": cosines(embed(texts)),
        "MiniLM, mean of all pieces": cosines(np.vstack(whole)),
        "TownVoice, all five": default_method(prepared, owners, len(texts), weak=True),
        "TownVoice, as shown": default_method(prepared, owners, len(texts), weak=False),
    }
    asked, held_out = topic != OTHER, meeting_of % 2 == 1
    print(f"{'':28}{asked.sum():>5} queries {(asked & held_out).sum():>5} held out  shown  relevant")
    for name, scores in methods.items():
        scores = np.where((meeting_of[:, None] != meeting_of) & asked, scores, -np.inf)
        best = np.argsort(-scores, axis=1)[:, :5]
        returned = np.isfinite(np.take_along_axis(scores, best, axis=1))
        precision = (returned & (topic[best] == topic[:, None])).mean(axis=1)
        shown = returned[asked].mean()
        print(f"{name:28}{precision[asked].mean():13.3f}{precision[asked & held_out].mean():15.3f}", end="")
        print(f"{5 * shown:7.1f}{precision[asked].mean() / shown:10.3f}")


if __name__ == "__main__":
    print(timed(main))
