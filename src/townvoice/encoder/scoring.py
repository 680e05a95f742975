"""Runs the encoder over a meeting's words."""

import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townvoice.cache import cached
from townvoice.encoder.columns import COLUMNS, POSITIONS
from townvoice.encoder.tokens import Tokenizer
from townvoice.encoder.windows import cut_windows
from townvoice.networks import open_network
from townvoice.progress import tracked
from townvoice.workers import cores

BUNDLED = Path(__file__).parent / "bundled"
NETWORK, VOCABULARY = "network.onnx", "vocabulary.txt"


@dataclass(frozen=True)
class WordScores:
    """Log odds for some words. `scores["name"]` has one value for each word; `COLUMNS` lists the names."""

    table: NDArray[np.float32]

    def __getitem__(self, column: str) -> NDArray[np.float32]:
        return self.table[:, POSITIONS[column]]

    def __len__(self) -> int:
        return len(self.table)


class Encoder:
    """The network in a folder. Nothing is loaded until it is needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._latest: tuple[list[str], NDArray[np.float32]] = ([], np.zeros((0, len(COLUMNS)), np.float32))

    @cached_property
    def version(self) -> str:
        return f"{zlib.crc32((self.folder / NETWORK).read_bytes()):08x}"

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.folder / VOCABULARY)

    @cached_property
    def session(self) -> Any:
        return open_network(self.folder / NETWORK)

    def score(self, words: list[str]) -> NDArray[np.float32]:
        """Return a row of log odds for each word. Several stages ask in turn, so the last answer is kept."""
        asked, table = self._latest
        if words != asked:
            windows = list(cut_windows(words, [len(self.tokenizer.pieces(word)) for word in words]))
            texts = [" ".join(words[window.read]) for window in windows]
            parts = [
                np.frombuffer(answer, np.float16).reshape(-1, len(COLUMNS))[window.answered]
                for window, answer in zip(
                    windows, cached(f"encoder {self.version}", texts, self._read), strict=True
                )
            ]
            table = np.concatenate([table[:0], *parts], dtype=np.float32)
            table.flags.writeable = False
            self._latest = words, table
        return table

    def _read(self, texts: list[str]) -> list[bytes]:
        # One window at a time: 8-bit activations are scaled per batch, so neighbours would change its answer.
        session = self.session

        def read(text: str) -> bytes:
            ids, capitals, firsts = self.tokenizer.encode(text.split())
            (scores,) = session.run(None, {"ids": ids[None], "capitals": capitals[None]})
            return bytes(scores[0, firsts].astype(np.float16).tobytes())

        with ThreadPoolExecutor(cores()) as pool:
            return list(tracked("Reading the words", pool.map(read, texts), len(texts)))


_BUNDLED_ENCODER = Encoder(BUNDLED)
_encoder: ContextVar[Encoder] = ContextVar("encoder", default=_BUNDLED_ENCODER)


@contextmanager
def using(encoder: Encoder) -> Iterator[None]:
    """Within this block, read with another encoder, such as one that never saw the place being scored."""
    token = _encoder.set(encoder)
    try:
        yield
    finally:
        _encoder.reset(token)


def version() -> str:
    """Return a short string that changes whenever the scores might."""
    return _encoder.get().version


def score_words(texts: Sequence[str]) -> list[WordScores]:
    """Score each word of a meeting's consecutive texts, split at white space. Returns one table per text."""
    split = [text.split() for text in texts]
    table = _encoder.get().score([word for words in split for word in words])
    return [WordScores(table[first:end]) for first, end in pairwise([0, *accumulate(map(len, split))])]
