"""Create a library's database, check that this release can open it, and migrate it."""

import pkgutil
import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.library.damage import DamageError, naming_damage

FORMAT = 1
BUSY_SECONDS = 60  # how long a writer waits for its turn
APPLICATION_ID = int.from_bytes(b"TwnV")
SMALLEST_DATABASE = 512  # bytes, in one page

Migration = tuple[str, str]


def configure_django() -> None:
    """Make the models importable. They have no tables until a library is opened."""
    import django
    from django.conf import settings

    if not settings.configured:
        chosen = vars(import_module("townvoice.library.settings"))
        settings.configure(**{name: value for name, value in chosen.items() if name.isupper()})
        django.setup()


def use_database(database: Path) -> None:
    """Point Django's connection at a database file."""
    from django.db import connections

    # In this order: Django never closes a connection whose name says that it is in memory.
    connections["default"].settings_dict["NAME"] = str(database)
    connections.close_all()


def pending_migrations(database: Path) -> set[Migration]:
    """Return the migrations that a database lacks, or refuse it. A refused database stays as it was."""
    configure_django()
    known = _known_migrations()
    if not database.exists():
        return known
    # SQLite would take an empty file for a new database, and delete the log beside it.
    if database.stat().st_size < SMALLEST_DATABASE:
        raise DamageError(database, "the file is empty")
    try:
        with (
            naming_damage(database),
            closing(sqlite3.connect(database, timeout=BUSY_SECONDS)) as connection,
        ):
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            applied = set()
            if "django_migrations" in tables:
                applied = set(connection.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError as error:
        raise TownVoiceError(
            f"{database}: cannot be read ({error}). Check the folder's permissions."
        ) from error
    if application != APPLICATION_ID:
        raise TownVoiceError(f"{database}: not a TownVoice library. Name another folder.")
    if version > FORMAT or applied - known:
        raise TownVoiceError(
            f"{database.parent}: this library was written by a newer TownVoice, and has been left as it is. "
            "Upgrade with `pip install --upgrade townvoice`."
        )
    return known - applied


def create_or_migrate(database: Path) -> None:
    """Create a database that is missing, or apply the migrations that it lacks. Callers hold a lock."""
    from django.db import DatabaseError

    try:
        if not database.exists():
            _create(database)
        elif pending_migrations(database):
            with naming_damage(database):
                _migrate(database)
    except DatabaseError as error:
        raise TownVoiceError(
            f"{database}: could not be written ({error}). Check the free space and permissions."
        ) from error


def _known_migrations() -> set[Migration]:
    """Return the migrations that this release has, from their file names: loading them would be slow."""
    from django.apps import apps

    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")])
    }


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

    use_database(database)
    with closing(connection), connection.cursor() as cursor:
        cursor.execute(f"PRAGMA application_id={APPLICATION_ID}")
        cursor.execute(f"PRAGMA user_version={FORMAT}")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
