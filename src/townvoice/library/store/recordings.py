"""Recordings that editors uploaded belong to the library. All others are only pointed to."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from townvoice.library.folder import current_library
from townvoice.library.models import Meeting

UPLOADS = "uploads"


def stored_path(recording: Path) -> str:
    """Relative for an upload, else absolute."""
    file, uploads = recording.resolve(), (current_library().folder / UPLOADS).resolve()
    is_upload = file.parent.parent == uploads and file.parent.name.isdigit()
    return (UPLOADS / file.relative_to(uploads)).as_posix() if is_upload else str(file)


def uploaded() -> set[str]:
    """The uploads that some meeting plays."""
    return set(
        Meeting.objects.filter(recording__startswith=f"{UPLOADS}/").values_list("recording", flat=True)
    )


def copy_uploads(backup: Path) -> None:
    library = current_library().folder
    for path in filter(lambda path: (library / path).exists(), uploaded()):
        (backup / path).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(library / path, backup / path)  # an upload never changes, and may be gigabytes
        except OSError:
            shutil.copy2(library / path, backup / path)


def delete_uploads(paths: Iterable[str]) -> None:
    for path in paths:
        file = current_library().folder / path
        file.unlink(missing_ok=True)
        with suppress(OSError):
            file.parent.rmdir()
