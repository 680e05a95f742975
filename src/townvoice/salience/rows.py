"""Salience as rows to print: one for each sentence, or one for each main term."""

from collections.abc import Iterator, Sequence

import numpy as np

from townvoice.clock import timestamp
from townvoice.meeting import Meeting
from townvoice.salience.measuring import turns_of
from townvoice.salience.result import Salience

Row = dict[str, object]
SENTENCE_FIELDS = ("meeting", "sentence", "start", "end", "speaker", "text")
TERM_FIELDS = ("term", "mentions", "peak", "course")
BARS = " ▁▂▃▄▅▆▇█"
BAR_COUNT = 40


def sentence_rows(meeting: Meeting, salience: Salience) -> Iterator[Row]:
    turns = turns_of(meeting)
    for number, sentence in enumerate(salience.sentences, 1):
        cells = (
            meeting.name,
            number,
            sentence.start,
            sentence.end,
            turns[sentence.turn].speaker,
            sentence.text(turns),
        )
        yield dict(zip(SENTENCE_FIELDS, cells, strict=True))


def sparse_rows(meeting: Meeting, salience: Salience, only: Sequence[str] = ()) -> Iterator[Row]:
    """Yield a row per sentence, with its `terms` and the `salience` of all, or `only` of some."""
    curves = {term: salience.curve(term) for term in only}
    for at, row in enumerate(sentence_rows(meeting, salience)):
        chosen = {term: round(float(curve[at]), 4) for term, curve in curves.items()}
        yield row | {"terms": salience.sentences[at].terms, "salience": chosen or salience.at(at)}


def column(term: str) -> str:
    """Return the name of a term's column. It has a prefix, since a term may be "text" or "end"."""
    return f"salience: {term}"


def wide_rows(meeting: Meeting, salience: Salience, terms: Sequence[str]) -> Iterator[Row]:
    """Yield a row per sentence with a column for each term, ready for a spreadsheet's chart."""
    curves = {column(term): salience.curve(term) for term in terms}
    for at, row in enumerate(sentence_rows(meeting, salience)):
        yield row | {name: round(float(curve[at]), 4) for name, curve in curves.items()}


def term_rows(salience: Salience, terms: Sequence[str]) -> Iterator[Row]:
    """Yield a row per term, with its count of mentions, the time of its peak and a small bar chart."""
    for term in terms:
        if mentions := len(salience.occurrences(term)):
            series = np.array(salience.series(term))
            peak = salience.bin_starts()[series.argmax()]
            when = timestamp(salience.sentences[peak].start) or f"sentence {peak + 1}"
            bars = np.array([part.max() for part in np.array_split(series, min(BAR_COUNT, len(series)))])
            heights = np.rint(bars / (bars.max() or 1) * (len(BARS) - 1)).astype(int)
            yield dict(
                zip(TERM_FIELDS, (term, mentions, when, "".join(BARS[at] for at in heights)), strict=True)
            )
