"""The index's SQLite file, which gives it atomic changes and lets several processes share it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from townvoice.errors import TownVoiceError
from townvoice.related.passages import Array, Passage

FORMAT = 2  # also raised when the same text would be given other numbers
PATIENCE = 600  # seconds to wait for another writer, which may be finishing a large rebuild
SENTENCE_BITS = 32  # a passage's id is its source's id, then the position of its first sentence
POSTED_TERMS = 6  # a passage can be looked up by its heaviest terms
SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE spaces (language TEXT PRIMARY KEY, fitted_on INTEGER, space BLOB);
CREATE TABLE sources (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT UNIQUE, language TEXT, size INTEGER);
CREATE TABLE sketches (source INTEGER PRIMARY KEY, passages BLOB, bits BLOB);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, terms BLOB, weights BLOB, salience BLOB, meaning BLOB, point BLOB
);
CREATE TABLE postings (term INTEGER, passage INTEGER, PRIMARY KEY (term, passage)) WITHOUT ROWID;
CREATE TABLE state (stamp BLOB);
INSERT INTO state VALUES (randomblob(16));
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoredPassages(NamedTuple):
    """Passages as the index holds them, each with its id and its point in the space."""

    ids: list[int]
    passages: list[Passage]
    points: list[Array]


class UnreadableIndexError(TownVoiceError):
    """The file is damaged, or of another release. Rebuilding replaces it."""


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the index, creating it if need be, and yield a connection inside one transaction.

    Each call has its own connection, so it is safe in any thread or process.
    """
    unreadable = f"{path}: the index of related passages cannot be read. Run `townvoice reindex`."
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as database:
            if _format(database) == 0:
                with FileLock(path.with_suffix(".lock")):  # SQLite does not wait its turn to switch to WAL
                    if _format(database) == 0:
                        database.executescript(SCHEMA)
            if _format(database) != FORMAT:
                raise UnreadableIndexError(unreadable)
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield database
            if write:
                database.execute("UPDATE state SET stamp = randomblob(16)")
            database.execute("COMMIT")
    except sqlite3.OperationalError as error:
        raise TownVoiceError(
            f"{path}: {error}. Check that the disk has room and can be written to."
        ) from error
    except sqlite3.DatabaseError as error:
        raise UnreadableIndexError(unreadable) from error


def insert_source(database: sqlite3.Connection, key: str, language: str, passages: Sequence[Passage]) -> int:
    added = "INSERT INTO sources (key, language, size) VALUES (?, ?, ?)"
    source = database.execute(added, (key, language, len(passages))).lastrowid or 0
    ids = [passage_id(source, passage.first) for passage in passages]
    arrays = ((each.terms, each.weights, each.salience, each.meaning) for each in passages)
    rows = ((id, *(array.tobytes() for array in own)) for id, own in zip(ids, arrays, strict=True))
    database.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, x'')", rows)
    database.executemany("INSERT OR IGNORE INTO postings VALUES (?, ?)", _postings(ids, passages))
    return source


def delete_source(database: sqlite3.Connection, key: str) -> None:
    for (source,) in database.execute("SELECT id FROM sources WHERE key = ?", (key,)).fetchall():
        ids, passages, _ = read_source(database, source)
        database.executemany("DELETE FROM postings WHERE term = ? AND passage = ?", _postings(ids, passages))
        database.executemany("DELETE FROM passages WHERE id = ?", zip(ids))
        database.execute("DELETE FROM sketches WHERE source = ?", (source,))
        database.execute("DELETE FROM sources WHERE id = ?", (source,))


def read_source(database: sqlite3.Connection, source: int) -> StoredPassages:
    return read_passages(database, "id >= ? AND id < ?", [passage_id(source, 0), passage_id(source + 1, 0)])


def read_passages(database: sqlite3.Connection, where: str, values: Sequence[int]) -> StoredPassages:
    """Return the ids, passages and points of the rows that match an SQL condition."""
    ids, passages, points = [], [], []
    rows = database.execute(f"SELECT * FROM passages WHERE {where}", values)
    for id, terms, weights, salience, meaning, point in rows:
        hashes = np.frombuffer(terms, np.uint32)
        passage = Passage(
            first=id % (1 << SENTENCE_BITS),
            terms=hashes,
            weights=np.frombuffer(weights, np.float16),
            salience=np.frombuffer(salience, np.uint8).reshape(-1, len(hashes)),
            meaning=np.frombuffer(meaning, np.int8),
        )
        ids.append(id)
        passages.append(passage)
        points.append(np.frombuffer(point, np.int8))
    return StoredPassages(ids, passages, points)


def passage_id(source: int, sentence: int) -> int:
    return (source << SENTENCE_BITS) + sentence


def _postings(ids: Sequence[int], passages: Sequence[Passage]) -> Iterator[tuple[int, int]]:
    for id, passage in zip(ids, passages, strict=True):
        yield from ((term, id) for term in passage.terms[:POSTED_TERMS].tolist())


def _format(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
