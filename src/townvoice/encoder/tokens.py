"""Words as the word pieces that the network reads."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

OPENING, CLOSING, UNKNOWN = 101, 102, 100  # [CLS], [SEP] and [UNK] in BERT's vocabulary
MOST_PIECES = 6  # of one word
LONGEST_WORD = 60  # characters


class Tokenizer:
    """BERT's uncased word pieces, looked up one word at a time, since a meeting repeats most of its words."""

    def __init__(self, vocabulary: Path) -> None:
        from tokenizers import BertWordPieceTokenizer

        self._tokenizer = BertWordPieceTokenizer(str(vocabulary))
        self.pieces = lru_cache(maxsize=50_000)(self._pieces)

    def _pieces(self, word: str) -> tuple[int, ...]:
        # A caption's "[MASK]" is text like any other, and lower case keeps it from being a special token.
        plain = word[:LONGEST_WORD].lower().replace("’", "'").encode(errors="replace").decode()
        ids = self._tokenizer.encode(plain, add_special_tokens=False).ids or [UNKNOWN]
        return tuple(ids if len(ids) <= MOST_PIECES else [*ids[: MOST_PIECES - 1], ids[-1]])

    def encode(self, words: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """Return the pieces, whether each belongs to a capitalised word, and each word's first piece."""
        pieces = [self.pieces(word) for word in words]
        sizes = np.array([len(own) for own in pieces], dtype=np.int64)
        ids = np.array([OPENING, *(piece for own in pieces for piece in own), CLOSING], dtype=np.int64)
        capitals = np.array([word[0].isupper() and not word.isupper() for word in words], dtype=np.int64)
        return ids, np.pad(np.repeat(capitals, sizes), 1), 1 + np.cumsum(sizes) - sizes
