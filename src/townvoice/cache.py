"""Results of costly stages, kept by their input, so that a small change to a meeting costs little."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

MOST_BYTES_IN_MEMORY = 64_000_000


class Store(Protocol):
    """Where results are kept. It may forget any of them at any time."""

    def fetch(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]: ...

    def keep(self, results: Mapping[bytes, bytes]) -> None: ...


class MemoryStore:
    """Holds the most recently used results of this process."""

    def __init__(self) -> None:
        self.results: OrderedDict[bytes, bytes] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def fetch(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        with self.lock:
            found = {key: self.results[key] for key in keys if key in self.results}
            for key in found:
                self.results.move_to_end(key)
        return found

    def keep(self, results: Mapping[bytes, bytes]) -> None:
        with self.lock:
            for key, result in results.items():
                self.size += len(result) - len(self.results.get(key, b""))
                self.results[key] = result
            while self.size > MOST_BYTES_IN_MEMORY:
                self.size -= len(self.results.popitem(last=False)[1])


_IN_MEMORY = MemoryStore()
_store: ContextVar[Store] = ContextVar("store", default=_IN_MEMORY)


@contextmanager
def kept_in(store: Store) -> Iterator[None]:
    """Within this block, `cached` reads and writes the given store."""
    token = _store.set(store)
    try:
        yield
    finally:
        _store.reset(token)


def cached(stage: str, inputs: Sequence[str], compute: Callable[[list[str]], Sequence[bytes]]) -> list[bytes]:
    """Return a result for each input, calling `compute` once with those that are not known yet.

    `stage` must change whenever the results might, so it should hold the model's version.
    """
    store = _store.get()
    keys = [
        hashlib.blake2b(f"{stage}\0{each}".encode(errors="surrogatepass"), digest_size=16).digest()
        for each in inputs
    ]
    known = dict(store.fetch(keys))
    if missing := {key: each for key, each in zip(keys, inputs, strict=True) if key not in known}:
        fresh = dict(zip(missing, compute(list(missing.values())), strict=True))
        store.keep(fresh)
        known |= fresh
    return [known[key] for key in keys]
