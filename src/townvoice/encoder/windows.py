"""A meeting cut into overlapping windows that the network can read."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

MARGIN = 32  # word pieces on each side that are read only for their context
SHORTEST, LONGEST = 300, 510 - 2 * MARGIN  # word pieces that a window answers for


@dataclass(frozen=True)
class Window:
    read: slice  # of the meeting's words
    answered: slice  # of the words that it reads


def cut_windows(words: Sequence[str], sizes: Sequence[int]) -> Iterator[Window]:
    """Yield windows that answer for each word once, given each word's number of pieces.

    The words themselves choose where a window ends. So after a correction the later windows soon fall where
    they did before, and their cached answers still serve.
    """
    before = np.concatenate([[0], np.cumsum(sizes)])
    hashes = np.array([zlib.crc32(word.encode(errors="replace")) for word in words], dtype=np.int64)
    draws = (hashes * 31 + np.roll(hashes, 1)) % 1_000_003
    first = 0
    while first < len(words):
        earliest, end = np.searchsorted(before, before[first] + np.array([SHORTEST, LONGEST]), "right") - 1
        if end < len(words):
            end = earliest + draws[earliest : end + 1].argmin()
        read_from = np.searchsorted(before, before[first] - MARGIN)
        read_to = np.searchsorted(before, before[end] + MARGIN, "right") - 1
        yield Window(slice(read_from, read_to), slice(first - read_from, end - read_from))
        first = end
