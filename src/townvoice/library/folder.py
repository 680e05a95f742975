"""A library is a folder. Opening one points Django at its database and brings that up to date."""

from __future__ import annotations

import gc
import os
import secrets
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_data_path

from townvoice.drafts import delete_abandoned, finish_swap, write_whole
from townvoice.errors import TownVoiceError
from townvoice.library.damage import DamageError, naming_damage
from townvoice.library.database import configure_django, create_or_migrate, pending_migrations, use_database

if TYPE_CHECKING:
    from townvoice.related import Index

DATABASE = "library.sqlite3"
KEY = "secret.key"
UPLOADS = "uploads"
TAKEDOWNS = "takedowns"
JUST_RESTORED = "just-restored"  # a file that stays until the takedowns have been applied again


@dataclass(frozen=True)
class Library:
    """The folder that holds a library's database, caches and settings."""

    folder: Path

    @classmethod
    def at(cls, path: str | os.PathLike[str] | None) -> Library:
        """Return the library in `path`, else the default one, without opening it."""
        return cls(Path(path or default_folder()).expanduser().resolve())

    @property
    def database(self) -> Path:
        return self.folder / DATABASE

    @cached_property
    def related(self) -> Index:
        from townvoice.related import Index

        return Index(self.folder / "related")

    @property
    def model_folder(self) -> Path | None:
        """The library's own trained model, if `townvoice train` has put one here."""
        folder = self.folder / "model"
        if not folder.exists():
            finish_swap(folder)  # `train --replace` may have been killed just as it swapped the models
        return folder if folder.is_dir() else None


_open: list[Library] = []


def default_folder() -> Path:
    return Path(os.environ.get("TOWNVOICE_LIBRARY") or user_data_path("townvoice") / "library")


def current_library() -> Library:
    if not _open:
        raise TownVoiceError("No library is open. Call open_library(folder) first.")
    return _open[0]


def open_library(
    path: str | os.PathLike[str] | None = None, *, create: bool = True, publishing: bool = True
) -> Library:
    """Open the library in `path`, else the default one. A process has one open library: the last opened.

    Meetings that an earlier release analysed are first analysed again, unless `publishing` is False.
    """
    library = Library.at(path)
    if library.folder.exists() and not library.folder.is_dir():
        raise TownVoiceError(f"{library.folder}: a library is a folder, and this is a file. Name its folder.")
    # The key is made after the database, so a key with no database means that the database was lost.
    if (library.folder / KEY).exists() and not library.database.exists():
        raise DamageError(library.database, "the file is missing")
    if not create and not library.database.exists():
        raise TownVoiceError(
            f"{library.folder}: there is no library here yet. Start one with `townvoice add`, "
            "or name another folder with --library."
        )
    configure_django()
    from django.conf import settings

    if pending_migrations(library.database) or not (library.folder / KEY).exists():
        _prepare(library)
    use_database(library.database)
    settings.SECRET_KEY = (library.folder / KEY).read_text(encoding="ascii")
    _open[:] = [library]
    delete_abandoned(library.folder)
    if (library.folder / JUST_RESTORED).exists():
        from townvoice.library.takedowns import apply_again

        for line in apply_again():
            print(line, file=sys.stderr)
    if publishing:
        from townvoice.library.store.catching_up import catch_up

        with naming_damage(library.database):
            catch_up()
    return library


def close_library() -> None:
    """Close this process's connections, and leave no changes in SQLite's write-ahead log.

    A log that stayed would be played over any database that is later copied into the folder, and corrupt it.
    """
    from django.db import connections

    connections.close_all()
    gc.collect()  # the connections of threads that have ended
    for library in _open:
        # The last process to close the database deletes the log. Where others have it open, this empties it.
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect(f"{library.database.as_uri()}?mode=rw", uri=True)) as last,
        ):
            last.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _prepare(library: Library) -> None:
    """Create or migrate a library's database, and give it a secret key if it has none."""
    # The folder holds residents' unmasked words and the accounts.
    library.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(library.folder / "migrate.lock"):
        create_or_migrate(library.database)
        if not (library.folder / KEY).exists():
            write_whole(library.folder / KEY, secrets.token_urlsafe(48).encode())
