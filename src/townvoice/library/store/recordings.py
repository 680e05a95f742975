"""Recordings that editors uploaded belong to the library. All others are only pointed to."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from townvoice.library.folder import UPLOADS, current_library
from townvoice.library.models import Meeting


def stored_path(recording: Path) -> str:
    """Return a recording's path as it is stored: relative to the library for an upload, else absolute."""
    file, uploads = recording.resolve(), (current_library().folder / UPLOADS).resolve()
    is_upload = file.parent.parent == uploads and file.parent.name.isdigit()
    return (UPLOADS / file.relative_to(uploads)).as_posix() if is_upload else str(file)


def uploaded() -> set[str]:
    """Return the paths of the uploaded recordings that some meeting plays."""
    return set(
        Meeting.objects.filter(recording__startswith=f"{UPLOADS}/").values_list("recording", flat=True)
    )


def delete_uploads(paths: Iterable[str]) -> None:
    for path in paths:
        file = current_library().folder / path
        file.unlink(missing_ok=True)
        with suppress(OSError):
            file.parent.rmdir()
