"""A meeting's salience. Only the mentions are kept: any curve follows from them in a millisecond or two."""

import io
import math
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from townvoice.errors import TownVoiceError
from townvoice.meeting import Item, Turn
from townvoice.salience.chapters import CHAPTER, even_chapters, item_chapters
from townvoice.salience.context import Context
from townvoice.salience.probability import bundled_models, probabilities
from townvoice.salience.ranking import holds, rank
from townvoice.salience.spelling import lookup_key
from townvoice.salience.tables import Floats, Rows, Table
from townvoice.spans import TurnSpan

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

FORMAT = 1
FLOOR = 0.005  # about what any recent term has, whatever the talk is about
LIVE = 6  # sentences from a mention that count towards a term's total


@dataclass(frozen=True, slots=True)
class Sentence:
    """One sentence of a meeting: where it lies, when it is said, and its terms."""

    turn: int
    span: tuple[int, int]  # characters in the turn's text
    start: float | None
    end: float | None
    terms: tuple[str, ...]

    def text(self, turns: Sequence[Turn]) -> str:
        return turns[self.turn].text[self.span[0] : self.span[1]]


def total_salience(mentions: Table, context: Context, language: str, terms: int) -> Floats:
    """Return each term's salience summed over the few sentences after each mention.

    Summing its whole long tail would favour whatever was said only once.
    """
    _, term, probability = probabilities(mentions, context, bundled_models(language), LIVE)
    return np.bincount(term, probability, minlength=terms).astype(np.float32)


@dataclass(frozen=True, eq=False, repr=False)
class Salience:
    """For each term and sentence, the probability that the next sentence refers to the term."""

    language: str
    terms: tuple[str, ...]
    sentence_table: Table
    mention_table: Table
    idf: Floats
    totals: Floats
    chapters: Table = field(default_factory=lambda: np.zeros(0, CHAPTER))  # the meeting's items, if known

    def __repr__(self) -> str:
        return f"<Salience of {len(self.terms)} terms in {len(self.sentence_table)} sentences>"

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        held: list[dict[str, None]] = [{} for _ in range(len(self.sentence_table))]
        mentions = self.mention_table
        in_order = mentions[np.lexsort((mentions["end"], mentions["first"]))]
        for term, sentence in in_order[["term", "sentence"]].tolist():
            held[sentence][self.terms[term]] = None
        rows = self.sentence_table[["turn", "first", "end", "start_time", "end_time"]].tolist()
        return tuple(
            Sentence(turn, (first, end), seconds(start), seconds(stop), tuple(terms))
            for (turn, first, end, start, stop), terms in zip(rows, held, strict=True)
        )

    def sentence_at(self, seconds: float) -> int:
        """Return the number of the last sentence to have begun by then, or else of the first."""
        begun = np.flatnonzero(self.sentence_table["start_time"] <= seconds)
        return int(begun[-1]) if len(begun) else 0

    def top_terms(self, n: int = 15) -> list[str]:
        """Return the terms that best tell the meeting's items apart, with no procedure or people's names."""
        chapters = self.chapters if len(self.chapters) > 1 else even_chapters(self.sentence_table)
        return rank(self.terms, self.totals * self.idf, self.mention_table, chapters, n)

    def weights(self) -> Floats:
        """Return each term's inverse document frequency, or 0 for procedure and people's names."""
        return self.idf

    def curve(self, term: str) -> Floats:
        """Return a typed term's salience at every sentence. It is all 0 if the term was never said."""
        return np.asarray(self.typed_curves([term])[0])

    def typed_curves(self, terms: Sequence[str]) -> Floats:
        """Return a row with the `curve` of each term. Several take hardly longer than one."""
        mentions = [self._mentions_of(term, row) for row, term in enumerate(terms)]
        sentence, row, probability = self._probabilities(np.concatenate([self.mention_table[:0], *mentions]))
        curves = np.zeros((len(terms), len(self.sentence_table)), np.float32)
        curves[row, sentence] = probability
        return curves

    def curves(self, numbers: Rows, sentences: range) -> Floats:
        """Return a row of salience over `sentences` for each of `numbers`, rising positions in `terms`."""
        mentions = self.mention_table[np.isin(self.mention_table["term"], numbers)]
        sentence, term, probability = self._probabilities(mentions[mentions["sentence"] < sentences.stop])
        curves = np.zeros((len(numbers), len(self.sentence_table)), np.float32)
        curves[np.searchsorted(numbers, term), sentence] = probability
        return curves[:, sentences.start : sentences.stop]

    def bin_starts(self, points: int = 200) -> list[int]:
        """Return the first sentence of each point of `series`. A short meeting has a point per sentence."""
        count = len(self.sentence_table)
        points = min(points, count)
        return [point * count // points for point in range(points)]

    def series(self, term: str, points: int = 200) -> list[float]:
        """Return a term's curve for a chart, averaged into at most `points` bins and smoothed if need be."""
        curve, starts = self.curve(term).astype(float), self.bin_starts(points)
        if len(curve) > points > 0:
            means = np.add.reduceat(curve, starts) / np.diff(starts, append=len(curve))
            curve = np.convolve(np.pad(means, 2, mode="edge"), np.array([1, 4, 6, 4, 1]) / 16, mode="valid")
        return [round(value, 4) for value in curve[: len(starts)].tolist()]

    def occurrences(self, term: str) -> list[TurnSpan]:
        """Return each place where a typed term is said."""
        found = self._mentions_of(term)
        turns = self.sentence_table["turn"][found["sentence"]]
        return list(map(TurnSpan, turns.tolist(), found["first"].tolist(), found["end"].tolist()))

    def at(self, sentence: int) -> dict[str, float]:
        """Return the salience at a sentence of its own terms and of all above the floor, highest first."""
        starts, term, probability = self._by_sentence
        at = range(len(self.sentence_table))[sentence]
        row = slice(starts[at], starts[at + 1])
        values = probability[row].astype(float).round(4).tolist()
        return dict(zip(map(self.terms.__getitem__, term[row].tolist()), values, strict=True))

    def vectors(self) -> "csr_matrix":
        """Return a sparse matrix of salience, with a row per sentence and a column per term.

        The floor is subtracted, since it would tell only how far into the meeting a sentence is.
        """
        from scipy.sparse import csr_matrix

        starts, term, probability = self._by_sentence
        shape = (len(self.sentence_table), len(self.terms))
        vectors = csr_matrix((np.maximum(probability - FLOOR, 0), term, starts), shape, copy=True)
        vectors.eliminate_zeros()
        vectors.sort_indices()
        return vectors

    def with_items(self, items: Sequence[Item], turns: Sequence[Turn]) -> Self:
        """Return the same salience, with main terms that tell these items of the measured turns apart."""
        return replace(self, chapters=item_chapters(items, turns, self.sentence_table))

    def without(self, spans: Iterable[TurnSpan]) -> Self:
        """Return the salience as if the mentions that touch these spans had not been said.

        A term that is left with no mention is dropped.
        """
        mentions = self.mention_table
        hidden = touching(mentions, self.sentence_table["turn"][mentions["sentence"]], spans)
        if not hidden.any():
            return self
        kept = mentions[~hidden]
        changed = np.unique(mentions["term"][hidden])
        totals = self.totals.copy()
        again = kept[np.isin(kept["term"], changed)]
        totals[changed] = total_salience(again, self._context, self.language, len(totals))[changed]
        left, kept["term"] = np.unique(kept["term"], return_inverse=True)
        terms = tuple(self.terms[number] for number in left.tolist())
        return replace(self, terms=terms, mention_table=kept, idf=self.idf[left], totals=totals[left])

    def to_bytes(self) -> bytes:
        """Return the salience as a NumPy archive, which holds the terms but not the text."""
        arrays = {
            "format": np.array(FORMAT),
            "words": np.frombuffer("\n".join([self.language, *self.terms]).encode(), np.uint8),
            "sentences": self.sentence_table,
            "mentions": self.mention_table,
            "idf": self.idf,
            "totals": self.totals,
            "chapters": self.chapters,
        }
        # Every fix stores this twice, and the compression that NumPy would choose takes five times as long.
        with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w") as member:
                    np.save(member, array, allow_pickle=False)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        try:
            with np.load(io.BytesIO(content), allow_pickle=False) as stored:
                if stored["format"] > FORMAT:
                    raise TownVoiceError("This salience was stored by a later TownVoice. Upgrade to read it.")
                language, *terms = stored["words"].tobytes().decode().split("\n")
                arrays = [stored[name] for name in ("sentences", "mentions", "idf", "totals")]
                arrays.append(stored.get("chapters", np.zeros(0, CHAPTER)))  # the first release stored none
                return cls(language, tuple(terms), *arrays)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise TownVoiceError("The stored salience is damaged. Analyse the meeting again.") from error

    def _mentions_of(self, typed: str, number: int = 0) -> Table:
        """Return the mentions of a typed term or, failing that, of terms that hold it, as term `number`."""
        key = lookup_key(typed)
        numbers = [at for at, term in enumerate(self.terms) if term[0] == key[:1] and lookup_key(term) == key]
        if key and not numbers:
            numbers = [at for at, term in enumerate(self.terms) if holds(lookup_key(term), key)]
        found = self.mention_table[np.isin(self.mention_table["term"], numbers)]
        found["term"] = number
        return np.sort(found, order=("sentence", "first", "end"))

    @cached_property
    def _context(self) -> Context:
        return Context.of(self.terms, self.mention_table, self.sentence_table)

    def _probabilities(self, mentions: Table, floor: float = 0) -> tuple[Rows, Rows, Floats]:
        return probabilities(mentions, self._context, bundled_models(self.language), floor=floor)

    @cached_property
    def _by_sentence(self) -> tuple[Rows, Rows, Floats]:
        sentence, term, probability = self._probabilities(self.mention_table, FLOOR)
        order = np.lexsort((-probability, sentence))
        starts = np.searchsorted(sentence[order], np.arange(len(self.sentence_table) + 1))
        return starts, term[order], probability[order]


def seconds(stored: float) -> float | None:
    """Return a time from the table of sentences, where NaN stands for no time."""
    return None if math.isnan(stored) else round(stored, 2)


def touching(mentions: Table, turns: Rows, spans: Iterable[TurnSpan]) -> NDArray[np.bool_]:
    """Return which mentions overlap a span.

    One does if more spans open before its end than close before its start.
    """
    filled = [(turn, start, end) for turn, start, end in spans if start < end]
    turn, first, end = np.array(filled, np.int64).reshape(-1, 3).T
    here = turns.astype(np.int64) << 32
    opened = np.searchsorted(np.sort((turn << 32) + first), here + mentions["end"], side="left")
    closed = np.searchsorted(np.sort((turn << 32) + end), here + mentions["first"], side="right")
    return np.asarray(opened > closed)
