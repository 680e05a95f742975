"""Find damage in a library's database, and tell the user how to recover."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.progress import announced

LOCK_PAGE_AT = 2**30  # SQLite keeps the page at this byte empty, for its locks


class DamageError(TownVoiceError):
    """A database is not whole. `cause` says what was found."""

    def __init__(self, database: Path, cause: str) -> None:
        super().__init__(
            f"{database}: the library is damaged ({cause}). Put back a backup with `townvoice restore DIR`, "
            "which keeps the damaged files, or start afresh in another folder with --library."
        )
        self.cause = cause


@contextmanager
def naming_damage(database: Path) -> Iterator[None]:
    """Turn SQLite's report of damage, bare or wrapped by Django, into a `DamageError`."""
    try:
        yield
    except Exception as error:
        if cause := damage_behind(error):
            raise DamageError(database, cause) from error
        raise


def damage_behind(error: Exception) -> str:
    """Return SQLite's message if an error reports a damaged file, and else ""."""
    reported = error if isinstance(error, sqlite3.Error) else error.__cause__
    name = getattr(reported, "sqlite_errorname", "")
    ours = isinstance(error, TownVoiceError)
    return str(reported) if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) and not ours else ""


def check_whole(connection: sqlite3.Connection, database: Path) -> None:
    """Read every table and index of an open database, and raise a `DamageError` if one is broken."""
    with naming_damage(database), announced(f"Checking {database.name}"):
        (finding,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if finding != "ok":
        raise DamageError(database, finding.splitlines()[-1])


def copy_checked(connection: sqlite3.Connection, database: Path, copy: Path) -> None:
    """Copy an open database as it is at one moment, or raise a `DamageError`. Writers are not held up."""
    check_whole(connection, database)
    with naming_damage(database), announced(f"Copying {database.name}"):
        connection.execute("VACUUM INTO ?", [str(copy)])
    with closing(sqlite3.connect(copy)) as copied:
        (page_size,) = copied.execute("PRAGMA page_size").fetchone()
    # SQLite's check passes over the last page of a long value. This copy has no unused pages, so a blank
    # one is such a loss.
    blank = bytes(page_size)
    with copy.open("rb") as file:
        while page := file.read(page_size):
            if page == blank and file.tell() != LOCK_PAGE_AT + page_size:
                raise DamageError(database, "a page of it is blank")
