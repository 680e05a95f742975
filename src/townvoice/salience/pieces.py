"""Cutting text to a length that a parser takes well."""

from collections.abc import Iterator, Sequence


def pieces(text: str, first: int, end: int, limit: int, breaks: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yield spans of `text[first:end]` no longer than `limit`, each cut after the best break in reach."""
    while first < end:
        cut = end
        if end - first > limit:
            found = ((text.rfind(mark, first + limit // 3, first + limit), mark) for mark in breaks)
            cut = next((at + len(mark) for at, mark in found if at >= 0), first + limit)
        piece = text[first:cut]
        if piece.strip():
            yield cut - len(piece.lstrip()), first + len(piece.rstrip())
        first = cut
