"""A backup is a library: open it with --library, or move it into place."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.library.folder import BUSY_SECONDS, DATABASE, current_library
from townvoice.library.store.recordings import copy_uploads

COPIED = ("secret.key", "topics.toml", "model", "related")


def back_up(folder: str | os.PathLike[str]) -> Path:
    """Safe while the library is in use. The folder appears only once it is complete."""
    library, target = current_library(), Path(folder).expanduser().resolve()
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise TownVoiceError(f"{target}: this already exists. Name a new or empty folder for the backup.")
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.mkdir(mode=0o700, parents=True)
        _copy_database(library.database, draft / DATABASE)
        copy_uploads(draft)
        for name in COPIED:
            source = library.folder / name
            if source.is_dir():
                shutil.copytree(source, draft / name)
            elif source.exists():
                shutil.copy2(source, draft / name)
        if target.exists():
            target.rmdir()
        draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise TownVoiceError(
            f"{target}: the backup failed ({error}). Check the free space and permissions."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return target


def _copy_database(source: Path, target: Path) -> None:
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        live.backup(copy)
