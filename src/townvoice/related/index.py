"""The index of passages: a cache on disk that several processes may change and query at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from sqlite3 import Connection

import numpy as np

from townvoice.related import ranking, store
from townvoice.related.passages import Array, Passages, pack
from townvoice.related.space import BITS, Space, sketch
from townvoice.related.store import SENTENCE_BITS, passage_id, transaction

# The space is fitted to at most this many passages (about 25 meetings). It is fitted again whenever a smaller
# library has doubled or a larger one has grown fourfold, so the total cost stays in proportion to the
# library.
SAMPLE_SIZE = 3_000
SHORTLIST = 150  # passages shortlisted because their sketches are nearest
PER_TERM = 15  # passages also shortlisted for each main term that they share, the latest first
PRECEDING = 2
MOST_HITS = 100


@dataclass(frozen=True, slots=True)
class Hit:
    """Sentences `first` to `sentence` of another source: the best match, after those that lead up to it."""

    key: str
    sentence: int
    first: int
    score: float


@dataclass(frozen=True)
class _Loaded:
    """The sketches of one language's passages, as they were when the file had this stamp."""

    stamp: bytes
    keys: dict[int, str]
    ids: Array
    bits: Array  # the sketches, with one row per 64-bit word and one column per passage


class Index:
    """The passages of a library's meetings and documents, which are its sources.

    Keep one for the life of a process, because it holds the sketches in memory until the file changes.
    """

    def __init__(self, folder: Path) -> None:
        self.path = Path(folder) / "passages.sqlite3"
        self._loaded: dict[str, _Loaded] = {}

    def add(self, key: str, prepared: Passages) -> None:
        """Store a source's passages under a key, replacing any that it had. Either all are stored or none."""
        language = prepared.language
        with transaction(self.path, write=True) as database:
            store.delete_source(database, key)
            source = store.insert_source(database, key, language, prepared.passages)
            if _has_outgrown_its_space(database, language):
                _refit(database, language)
            else:
                _place(database, source, _space(database, language))

    def remove(self, key: str) -> None:
        with transaction(self.path, write=True) as database:
            store.delete_source(database, key)

    def keys(self) -> set[str]:
        with transaction(self.path) as database:
            return {key for (key,) in database.execute("SELECT key FROM sources")}

    def rebuild(self, sources: Iterable[tuple[str, Passages]]) -> None:
        """Replace the index's contents with these sources, and fit the space to them.

        Queries still work meanwhile.
        """
        try:
            with transaction(self.path) as database:
                sound = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        except store.UnreadableIndexError:
            sound = False
        if not sound:
            for ending in ("", "-wal", "-shm"):
                Path(f"{self.path}{ending}").unlink(missing_ok=True)
        stale = self.keys()
        for key, prepared in sources:
            self.add(key, prepared)
            stale.discard(key)
        with transaction(self.path, write=True) as database:
            for key in stale:
                store.delete_source(database, key)
            database.execute("DELETE FROM spaces")
            for (language,) in database.execute("SELECT DISTINCT language FROM sources").fetchall():
                _refit(database, language)

    def query(self, key: str, sentence: int, count: int = 5, *, weak: bool = False) -> list[Hit]:
        """Return up to `count` passages of other sources that relate to a sentence of this one, best first.

        Doubtful matches are left out unless `weak` is set.
        """
        with transaction(self.path) as database:
            found = database.execute("SELECT id, language FROM sources WHERE key = ?", (key,)).fetchone()
            if not found or not 0 <= sentence < 1 << SENTENCE_BITS:
                return []
            source, language = found
            bounds = [passage_id(source, 0), passage_id(source, sentence)]
            _, before, point = store.read_passages(
                database, "id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1", bounds
            )
            if not before or sentence >= before[0].first + len(before[0].salience):
                return []
            here, loaded = before[0], self._load(database, language)
            asked = ranking.focus(here, sentence)
            shortlist = _nearest(loaded, sketch(point[0]), source)
            shortlist += _sharing(database, here.terms[np.argsort(-asked)[: store.POSTED_TERMS]], source)
            shortlist = [id for id in shortlist if id >> SENTENCE_BITS in loaded.keys]
            if not shortlist:
                return []
            ids, others, points = store.read_passages(
                database, f"id IN ({','.join('?' * len(shortlist))})", shortlist
            )

        scores, strong = ranking.scores(here, point[0], asked, others, points)
        hits: list[Hit] = []
        taken: set[int] = set()  # the edges of each hit, so that the next is not merely its continuation
        for at in np.argsort(-scores, kind="stable"):
            edges = {ids[at], ids[at] + len(others[at].salience)}
            if len(hits) >= min(count, MOST_HITS) or scores[at] <= 0:
                break
            if (weak or strong[at]) and taken.isdisjoint(edges):
                taken |= edges
                best = ranking.best_sentence(others[at], here, asked)
                other = loaded.keys[ids[at] >> SENTENCE_BITS]
                hits.append(Hit(other, best, max(best - PRECEDING, 0), round(float(scores[at]), 4)))
        return hits

    def load(self) -> None:
        """Read the sketches into memory now, so that the first query is as quick as any other."""
        with transaction(self.path) as database:
            indexed = "SELECT DISTINCT language FROM sources JOIN sketches ON id = source"
            for (language,) in database.execute(indexed).fetchall():
                self._load(database, language)

    def _load(self, database: Connection, language: str) -> _Loaded:
        (stamp,) = database.execute("SELECT stamp FROM state").fetchone()
        loaded = self._loaded.get(language)
        if not loaded or loaded.stamp != stamp:
            every = (
                "SELECT id, key, passages, bits FROM sources JOIN sketches ON id = source WHERE language = ?"
            )
            sources, keys, ids, bits = zip(*database.execute(every, (language,)), strict=True)
            loaded = self._loaded[language] = _Loaded(
                stamp=stamp,
                keys=dict(zip(sources, keys, strict=True)),
                ids=np.frombuffer(b"".join(ids), np.int64),
                bits=np.frombuffer(b"".join(bits), np.uint64).reshape(-1, BITS // 64).T.copy(),
            )
        return loaded


def _nearest(loaded: _Loaded, bits: Array, own_source: int) -> list[int]:
    """Return the ids of other sources' passages whose sketches differ from `bits` in the fewest bits."""
    distances = np.zeros(len(loaded.ids), np.uint16)
    for words, word in zip(loaded.bits, bits, strict=True):
        distances += np.bitwise_count(words ^ word)
    distances[loaded.ids >> SENTENCE_BITS == own_source] = BITS + 1
    nearest = np.argpartition(distances, min(SHORTLIST, len(distances) - 1))[:SHORTLIST]
    return list(loaded.ids[nearest[distances[nearest] <= BITS]].tolist())


def _sharing(database: Connection, terms: Array, own_source: int) -> list[int]:
    """Return the ids of other sources' passages that use these terms.

    A sketch blurs the rare name of a street or a project, so such terms are looked up exactly.
    """
    elsewhere = f"passage >> {SENTENCE_BITS} != ?"
    lookup = f"SELECT passage FROM postings WHERE term = ? AND {elsewhere} ORDER BY passage DESC LIMIT ?"
    return [id for term in terms.tolist() for (id,) in database.execute(lookup, (term, own_source, PER_TERM))]


def _size(database: Connection, language: str) -> int:
    """Return how many passages the index holds in a language."""
    return int(
        database.execute("SELECT total(size) FROM sources WHERE language = ?", (language,)).fetchone()[0]
    )


def _space(database: Connection, language: str) -> Space:
    return Space.from_bytes(
        database.execute("SELECT space FROM spaces WHERE language = ?", (language,)).fetchone()[0]
    )


def _has_outgrown_its_space(database: Connection, language: str) -> bool:
    """Return whether a language has no space yet, or so many new passages that it needs a new one."""
    stored = database.execute("SELECT fitted_on FROM spaces WHERE language = ?", (language,)).fetchone()
    if not stored:
        return True
    (size_then,) = stored
    next_fit = min(2 * size_then, SAMPLE_SIZE) if size_then < SAMPLE_SIZE else 4 * size_then
    return bool(_size(database, language) >= next_fit)


def _refit(database: Connection, language: str) -> None:
    """Fit a language's space to an even sample of its passages, and place them all in it again."""
    size = _size(database, language)
    if not size:
        return
    sources = [id for (id,) in database.execute("SELECT id FROM sources WHERE language = ?", (language,))]
    sampled = np.zeros(size, bool)
    sampled[np.linspace(0, size - 1, min(size, SAMPLE_SIZE)).round().astype(int)] = True
    passages = (each for source in sources for each in store.read_source(database, source).passages)
    space = Space.fit(list(compress(passages, sampled)))
    database.execute("INSERT OR REPLACE INTO spaces VALUES (?, ?, ?)", (language, size, space.to_bytes()))
    for source in sources:
        _place(database, source, space)


def _place(database: Connection, source: int, space: Space) -> None:
    """Store the point and the sketch of each of a source's passages."""
    ids, passages, _ = store.read_source(database, source)
    if ids:
        points = pack(space.points(passages))
        rows = zip((point.tobytes() for point in points), ids, strict=True)
        database.executemany("UPDATE passages SET point = ? WHERE id = ?", rows)
        arrays = np.array(ids, np.int64).tobytes(), sketch(points).tobytes()
        database.execute("INSERT OR REPLACE INTO sketches VALUES (?, ?, ?)", (source, *arrays))
