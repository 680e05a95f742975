"""Copy a library, and put a copy back. A backup is itself a library, which --library can open."""

import datetime
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from townvoice import drafts
from townvoice.errors import TownVoiceError
from townvoice.library.damage import DamageError, check_whole, copy_checked, naming_damage
from townvoice.library.database import BUSY_SECONDS, SMALLEST_DATABASE, pending_migrations
from townvoice.library.folder import (
    DATABASE,
    JUST_RESTORED,
    KEY,
    TAKEDOWNS,
    UPLOADS,
    Library,
    current_library,
)

BACKUPS = "backups"
RELATED = "related"
COPIED = (KEY, "topics.toml", "model")
LOGS = ("", "-wal", "-shm", "-journal")  # a database, and what SQLite keeps beside it
# Logs, caches and waiting jobs go with the old database, since they would corrupt or contradict another.
REPLACED = (
    *(DATABASE + log for log in LOGS),
    RELATED,
    "rising.json",
    "results",
    *("jobs.sqlite3" + log for log in LOGS),
    UPLOADS,
    *COPIED,
)


def back_up(folder: str | os.PathLike[str]) -> Path:
    """Copy the open library into a new or empty folder, and return that folder.

    It is safe while the library is in use. The folder appears only once it is whole, and a damaged library is
    refused, so that it never takes the place of a sound backup.
    """
    from townvoice.library.store.recordings import uploaded

    library, target = current_library(), Path(folder).expanduser().resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise TownVoiceError(f"{target}: this already exists. Name a new or empty folder for the backup.")
    try:
        with naming_damage(library.database), drafts.replacing(target, private=library.folder) as draft:
            draft.chmod(0o700)
            _copy_library(library.folder, draft, sorted(uploaded()), in_use=True)
            _add_takedowns(library.folder, draft)
    except (OSError, sqlite3.Error) as error:
        raise TownVoiceError(
            f"{target}: the backup failed ({error}). Check the free space and permissions."
        ) from error
    return target


def restore(backup: str | os.PathLike[str], folder: str | os.PathLike[str] | None = None) -> Path | None:
    """Put a backup in the place of the library in `folder`, which may be damaged or missing, but not open.

    The backup is checked first, and is left as it is. Returns the folder that now holds what was replaced, if
    there was anything. What has been hidden since the backup is hidden again when the library is next opened.
    """
    source, library = Library.at(backup), Library.at(folder)
    if not source.database.is_file():
        raise TownVoiceError(
            f"{source.folder}: this is no backup, since it has no {DATABASE}. "
            "Name a folder that `townvoice backup` wrote."
        )
    if source == library:
        raise TownVoiceError(f"{source.folder}: this is the library itself. Name a backup of it.")
    try:
        library.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with drafts.draft_folder(library.folder) as draft:
            uploads = (
                path.relative_to(source.folder).as_posix() for path in source.folder.glob(f"{UPLOADS}/*/*")
            )
            _copy_library(source.folder, draft, sorted(uploads), in_use=False)
            _check_openable(Library(draft), source)
            drafts.flush(draft)
            _check_not_in_use(library)
            (library.folder / JUST_RESTORED).touch()
            _add_takedowns(source.folder, library.folder)
            kept = _set_aside(library)
            # The database comes last, so that half a library is never taken for a whole one.
            for entry in sorted(
                draft.iterdir(), key=lambda entry: (entry.name != KEY, entry.name == DATABASE)
            ):
                entry.rename(library.folder / entry.name)
    except DamageError as error:
        raise TownVoiceError(
            f"{source.folder}: this backup is damaged ({error.cause}), so nothing was changed. "
            "Try an older one."
        ) from error
    except (OSError, sqlite3.Error) as error:
        raise TownVoiceError(
            f"{library.folder}: the backup could not be put back ({error}). Nothing is lost. "
            "Check the free space and permissions, and run the command again."
        ) from error
    return kept


def has_index(library: Library, meeting_keys: set[str]) -> bool:
    """Tell whether a library's index of related passages can be read, and holds all of those meetings."""
    try:
        return meeting_keys <= library.related.keys()
    except TownVoiceError:
        return False


def dated_backup_folder(library: Library, prefix: str = "") -> Path:
    """Return a new name among the backups that TownVoice makes of its own accord."""
    return library.folder / BACKUPS / f"{prefix}{datetime.datetime.now():%Y-%m-%d-%H%M%S-%f}"


def _copy_library(source: Path, target: Path, uploads: list[str], *, in_use: bool) -> None:
    _copy_database(source / DATABASE, target / DATABASE, in_use)
    for index in source.glob(f"{RELATED}/*.sqlite3"):
        (target / RELATED).mkdir(exist_ok=True)
        _copy_index(index, target / RELATED / index.name, in_use)
    for name in COPIED:
        if (source / name).is_dir():
            shutil.copytree(source / name, target / name)
        elif (source / name).exists():
            shutil.copy2(source / name, target / name)
    for upload in (upload for upload in uploads if (source / upload).is_file()):
        (target / upload).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(source / upload, target / upload)  # an upload never changes, and may be gigabytes
        except OSError:
            shutil.copy2(source / upload, target / upload)


def _add_takedowns(source: Path, target: Path) -> None:
    """Copy the entries that the target's record of takedowns lacks. Its own are the later, so they stay."""
    for entry in source.glob(f"{TAKEDOWNS}/*/*.json"):
        if not (copy := target / entry.relative_to(source)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):  # an editor has just undone it
                shutil.copy2(entry, copy)


def _connect(database: Path, in_use: bool) -> sqlite3.Connection:
    """Open a database to read it. A backup's is opened so that nothing is written beside it."""
    has_log = Path(f"{database}-wal").exists()
    options = "" if in_use else "?mode=ro" if has_log else "?immutable=1"
    return sqlite3.connect(database.as_uri() + options, uri=True, timeout=BUSY_SECONDS)


def _copy_database(source: Path, target: Path, in_use: bool) -> None:
    if source.stat().st_size < SMALLEST_DATABASE:
        raise DamageError(source, "the file is empty")
    with closing(_connect(source, in_use)) as connection:
        copy_checked(connection, source, target)
    target.chmod(0o600)


def _copy_index(source: Path, target: Path, in_use: bool) -> None:
    """Copy the index of related passages. A damaged one is left out, since it can be built again."""
    try:
        with closing(_connect(source, in_use)) as connection, closing(sqlite3.connect(target)) as copy:
            check_whole(connection, source)
            connection.backup(copy)
    except DamageError:
        target.unlink(missing_ok=True)


def _check_openable(copy: Library, backup: Library) -> None:
    """Refuse a copy that is another program's, or a newer release's, in words that name the backup."""
    try:
        pending_migrations(copy.database)
    except DamageError:
        raise
    except TownVoiceError as error:
        raise TownVoiceError(str(error).replace(str(copy.folder), str(backup.folder))) from error


def _check_not_in_use(library: Library) -> None:
    """Refuse if any process has the database open: it would go on writing to the files that are set aside."""
    # Opening an empty database would delete its log, which may be all that is left of the last changes.
    if not library.database.is_file() or library.database.stat().st_size < SMALLEST_DATABASE:
        return
    try:
        with closing(sqlite3.connect(library.database, timeout=1)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise TownVoiceError(
                f"{library.folder}: the library is in use, so nothing was changed. "
                "Stop `townvoice serve` and any other program that has it open, and run the command again."
            ) from error


def _set_aside(library: Library) -> Path | None:
    """Move the library's files into its backups, and return where to."""
    if not (present := [name for name in REPLACED if (library.folder / name).exists()]):
        return None
    kept = dated_backup_folder(library, "replaced-")
    kept.mkdir(mode=0o700, parents=True)
    for name in present:
        (library.folder / name).rename(kept / name)
    return kept
