"""A library is a folder. Opening one points Django at its database and brings that up to date."""

from __future__ import annotations

import gc
import os
import pkgutil
import secrets
import sqlite3
import sys
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from townvoice.drafts import delete_abandoned, finish_swap
from townvoice.errors import TownVoiceError
from townvoice.library.damage import DamageError, naming_damage

if TYPE_CHECKING:
    from townvoice.related import Index

FORMAT = 1
BUSY_SECONDS = 60  # how long a writer waits for its turn
APPLICATION_ID = int.from_bytes(b"TwnV")
DATABASE = "library.sqlite3"
SMALLEST_DATABASE = 512  # bytes, in one page
KEY = "secret.key"
UPLOADS = "uploads"
TAKEDOWNS = "takedowns"
JUST_RESTORED = "just-restored"  # a file that stays until the takedowns have been applied again

Migration = tuple[str, str]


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


def configure_django() -> None:
    """Make the models importable. They have no tables until a library is opened."""
    import django
    from django.conf import settings

    if not settings.configured:
        chosen = vars(import_module("townvoice.library.settings"))
        settings.configure(**{name: value for name, value in chosen.items() if name.isupper()})
        django.setup()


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

    if pending_migrations(library) or not (library.folder / KEY).exists():
        _prepare(library)
    _use(library.database)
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


def _known_migrations() -> set[Migration]:
    """Return the migrations that this release has, from their file names: loading them would be slow."""
    from django.apps import apps

    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


def pending_migrations(library: Library) -> set[Migration]:
    """Return the migrations that a library lacks, or refuse it. A refused library stays as it was."""
    configure_django()
    known = _known_migrations()
    if not library.database.exists():
        return known
    # SQLite would take an empty file for a new database, and delete the log beside it.
    if library.database.stat().st_size < SMALLEST_DATABASE:
        raise DamageError(library.database, "the file is empty")
    try:
        with (
            naming_damage(library.database),
            closing(sqlite3.connect(library.database, timeout=BUSY_SECONDS)) as database,
        ):
            (version,) = database.execute("PRAGMA user_version").fetchone()
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            (application,) = database.execute("PRAGMA application_id").fetchone()
            applied = set()
            if "django_migrations" in tables:
                applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        raise TownVoiceError(
            f"{library.database}: cannot be read ({error}). Check the folder's permissions."
        ) from error
    if application != APPLICATION_ID:
        raise TownVoiceError(f"{library.database}: not a TownVoice library. Name another folder.")
    if version > FORMAT or applied - known:
        raise TownVoiceError(
            f"{library.folder}: this library was written by a newer TownVoice, and has been left as it is. "
            "Upgrade with `pip install --upgrade townvoice`."
        )
    return known - applied


def _use(database: Path) -> None:
    """Point Django's connection at a database file."""
    from django.db import connections

    # In this order: Django never closes a connection whose name says that it is in memory.
    connections["default"].settings_dict["NAME"] = str(database)
    connections.close_all()


def _prepare(library: Library) -> None:
    """Create or migrate a library's database, and give it a secret key if it has none."""
    from django.db import DatabaseError
    from filelock import FileLock

    # The folder holds residents' unmasked words and the accounts.
    library.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(library.folder / "migrate.lock"):
        try:
            if not library.database.exists():
                _create(library.database)
            elif pending_migrations(library):
                with naming_damage(library.database):
                    _migrate(library.database)
        except DatabaseError as error:
            raise TownVoiceError(
                f"{library.database}: could not be written ({error}). Check the free space and permissions."
            ) from error
        key = library.folder / KEY
        if not key.exists():
            draft = key.with_suffix(".part")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48), encoding="ascii")
            draft.replace(key)


def _create(database: Path) -> None:
    """Create the database under another name, and rename it once it is complete."""
    for leftover in database.parent.glob("new-library.part*"):
        leftover.unlink()
    draft = database.with_name("new-library.part")
    draft.touch(mode=0o600)
    _migrate(draft)
    draft.replace(database)


def _migrate(database: Path) -> None:
    from django.core.management import call_command
    from django.db import connection

    _use(database)
    with closing(connection), connection.cursor() as cursor:
        cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version={FORMAT}")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
