"""The matching stretch of a passage, with the matches' offsets."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from townvoice.library.search.indexing import PIECE, readable

TOKENIZER = "porter unicode61 remove_diacritics 2"  # as in the migration
WORDS = 40
LEAD = 8  # words before the first match
MARKS = re.compile("[\x02\x03]")


@dataclass(frozen=True, slots=True)
class Snippet:
    text: str
    matches: tuple[tuple[int, int], ...]
    offset: int  # where it starts in the passage


def snippets(expression: str, passages: Sequence[str]) -> list[Snippet]:
    """Return a snippet of each passage around its matches.

    They are marked in a temporary index, because the library's own would run the whole query again for each
    passage.
    """
    marked = dict(enumerate(passages))
    if expression and passages:
        with closing(sqlite3.connect(":memory:")) as scratch:
            scratch.execute(f"CREATE VIRTUAL TABLE hits USING fts5(words, tokenize='{TOKENIZER}')")
            scratch.executemany("INSERT INTO hits (rowid, words) VALUES (?, ?)", marked.items())
            select = "SELECT rowid, highlight(hits, 0, char(2), char(3)) FROM hits WHERE hits MATCH ?"
            marked.update(scratch.execute(select, [expression]))
    return [_cut(readable(text)) for text in marked.values()]


def _cut(marked: str) -> Snippet:
    """Return the stretch of a marked passage that shows the most different matches."""
    text = MARKS.sub("", marked)
    edges = [mark.start() - seen for seen, mark in enumerate(MARKS.finditer(marked))]
    matches = list(zip(edges[::2], edges[1::2], strict=True))
    pieces = [piece.span() for piece in PIECE.finditer(text)] or [(0, len(text))]

    def window(match: tuple[int, int]) -> tuple[int, int]:
        word = next((at for at, (_, end) in enumerate(pieces) if end > match[0]), 0)
        first = max(min(word - LEAD, len(pieces) - WORDS), 0)
        return pieces[first][0], max(pieces[: first + WORDS][-1][1], match[1])

    def variety(span: tuple[int, int]) -> int:
        return len({text[a:b].lower() for a, b in matches if span[0] <= a and b <= span[1]})

    start, end = max(map(window, matches[:20] or [(0, 0)]), key=variety)
    before, after = "… " * (start > 0), " …" * (end < len(text))
    shift = len(before) - start
    inside = tuple((a + shift, b + shift) for a, b in matches if start <= a and b <= end)
    return Snippet(before + text[start:end] + after, inside, start)
