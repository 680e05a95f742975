"""The models' results for each meeting, kept on disk so that a fix need not run them again.

They are numbers under hashed keys, with no readable words. The files are only a cache, and may be deleted.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from townvoice.library.analysing.preparing import Results
from townvoice.library.database import BUSY_SECONDS
from townvoice.library.folder import current_library

FOLDER = "results"


def load_results(meeting: str) -> Results:
    """Return the results that are kept for the meeting of that key."""
    try:
        with closing(_connect(meeting)) as database:
            return dict(database.execute("SELECT key, value FROM results"))
    except (sqlite3.Error, OSError):  # a damaged cache must not stop a redaction
        forget_results(meeting)
        return {}


def keep_results(meeting: str, results: Results, *, only: bool = False) -> None:
    """Add to a meeting's results. With `only`, all its others are forgotten."""
    try:
        with closing(_connect(meeting)) as database, database:
            known = {key for (key,) in database.execute("SELECT key FROM results")}
            fresh = ((key, results[key]) for key in results.keys() - known)
            database.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", fresh)
            unused = ([key] for key in known - results.keys() if only)
            database.executemany("DELETE FROM results WHERE key = ?", unused)
    except (sqlite3.Error, OSError):
        forget_results(meeting)


def forget_results(meeting: str) -> None:
    _file(meeting).unlink(missing_ok=True)


def _file(meeting: str) -> Path:
    return current_library().folder / FOLDER / f"{meeting}.sqlite3"


def _connect(meeting: str) -> sqlite3.Connection:
    _file(meeting).parent.mkdir(exist_ok=True)
    database = sqlite3.connect(_file(meeting), timeout=BUSY_SECONDS)
    database.execute("CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB)")
    return database
