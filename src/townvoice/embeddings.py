"""Sentence embeddings from MiniLM, on ONNX Runtime."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import accumulate, pairwise, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from townvoice.cache import cached
from townvoice.errors import TownVoiceError
from townvoice.hub import fetch_model
from townvoice.networks import open_network
from townvoice.progress import tracked
from townvoice.workers import cores

MODEL = "Xenova/all-MiniLM-L6-v2"
# The 8-bit weights run 2.5 times as fast as the full ones, and their vectors agree to a cosine of 0.99.
FILES = ("tokenizer.json", "onnx/model_quantized.onnx")
DIMENSIONS = 384
MOST_TOKENS = 256  # the longest text that the model was trained on
LONGEST_TOKEN = 20  # characters; spares the tokenizer text that would be cut anyway
PIECE = 80  # words of a long text that are read at a time
LIST_PIECE = 15  # the same for a bare list of words, which says more for its length

Vectors = NDArray[np.float32]


def embed(texts: Sequence[str]) -> Vectors:
    """Return an embedding of length one for each English text. Only its first 256 tokens are read."""
    read = [text[: MOST_TOKENS * LONGEST_TOKEN].encode(errors="replace").decode() for text in texts]
    packed = cached(f"embed {MODEL}", read, _embed_on_cores)
    vectors = [np.frombuffer(each, np.float32) for each in packed]
    return unit(np.array(vectors).reshape(len(texts), DIMENSIONS))


def embed_long(texts: Sequence[str], *, word_budget: int, merit: Callable[[str], float]) -> Vectors:
    """Return an embedding for each text of any length, by averaging the embeddings of its pieces.

    If that would read more than `word_budget` words in all, only the pieces that `merit` scores highest are
    read, and at least one from each text.
    """
    pieces = [_pieces(text.split(), PIECE) for text in texts]
    waves = zip_longest(*pieces, fillvalue="")
    spent = accumulate(sum(len(piece.split()) for piece in wave) for wave in waves)
    most = max(1, sum(words <= word_budget for words in spent))
    chosen = (sorted(each, key=merit, reverse=True)[:most] if len(each) > most else each for each in pieces)
    return _embed_pieces(list(chosen))


def embed_lists(lists: Sequence[Sequence[str]]) -> Vectors:
    """Return an embedding for each list of words or terms, however long it is."""
    return _embed_pieces([_pieces(words, LIST_PIECE) for words in lists])


def unit(vectors: NDArray[Any]) -> Vectors:
    """Return the vectors scaled to length one along the last axis. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), np.float32)


def _pieces(words: Sequence[str], size: int) -> list[str]:
    # Speech is cut evenly, not by sentence, so that captions without punctuation are read alike.
    count = max(1, round(len(words) / size))
    return [" ".join(words[at * len(words) // count : (at + 1) * len(words) // count]) for at in range(count)]


def _embed_pieces(texts: Sequence[Sequence[str]]) -> Vectors:
    """Return a unit vector for each text, given as its pieces."""
    vectors = embed([piece for pieces in texts for piece in pieces])
    sums = [vectors[first:end].sum(axis=0) for first, end in pairwise([0, *accumulate(map(len, texts))])]
    return unit(np.array(sums).reshape(len(texts), DIMENSIONS))


def _embed_on_cores(texts: list[str]) -> list[bytes]:
    _model()  # load it first, or each thread would load its own
    with ThreadPoolExecutor(cores()) as pool:
        vectors = tracked("Reading for meaning", pool.map(_embed_one, texts), len(texts))
        return [vector.tobytes() for vector in vectors]


def _embed_one(text: str) -> Vectors:
    # Never in batches: 8-bit activations are scaled per batch, so a vector would depend on its neighbours.
    tokenizer, session = _model()
    *tokens, closing = tokenizer.encode(text).ids
    ids = np.array([[*tokens[: MOST_TOKENS - 1], closing]], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return np.asarray(session.run(None, inputs)[0][0].mean(axis=0), np.float32)


@cache
def _model() -> tuple[Any, Any]:
    """Return the tokenizer and the network, downloading them the first time."""
    folder = fetch_model(MODEL, FILES)

    from tokenizers import Tokenizer

    try:
        tokenizer = Tokenizer.from_file(str(folder / FILES[0]))
        session = open_network(folder / FILES[1])
    except Exception as error:  # both libraries raise bare exceptions from native code
        raise TownVoiceError(
            f"{folder}: the model's files are damaged. Delete this folder, and they are downloaded again."
        ) from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, session
