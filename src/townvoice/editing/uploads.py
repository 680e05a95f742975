"""Each upload is analysed by a process of its own, so that hours of transcription never slow the site."""

import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from townvoice import readers, speech
from townvoice.editing.models import Upload
from townvoice.errors import TownVoiceError
from townvoice.library import current_library
from townvoice.library.store.transactions import writing

SUFFIXES = (*readers.SUFFIXES, *speech.SUFFIXES)
MOST_AT_ONCE = 4
STARTS_WITHIN = timedelta(minutes=1)
LONGEST_STEM = 60  # characters, which take up to four of a file name's 255 bytes each
STOPPED = "It stopped before it was done, perhaps as the site was restarted or memory ran out. Send it again."


def begin(upload: Upload, chunks: Iterable[bytes] = ()) -> None:
    """Store an upload, with its file's content if it has one, and start on it."""
    notice_stopped()
    if upload.file_name:
        upload.file_name = safe_name(upload.file_name)
    with writing():
        if Upload.objects.filter(state="running").count() >= MOST_AT_ONCE:
            raise TownVoiceError(f"{MOST_AT_ONCE} meetings are being added now. Wait until one is done.")
        upload.save()
    try:
        upload.folder.mkdir(parents=True, exist_ok=True)
        if upload.file_name:
            with claim(upload), (upload.folder / upload.file_name).open("wb") as file:
                file.writelines(chunks)
        start_worker(upload)
    except OSError as error:
        finish(
            upload, "failed", f"It could not be stored or started ({error.strerror}). Check the free space."
        )


def safe_name(name: str) -> str:
    """The name is kept, since it may hold the meeting's date."""
    path = Path(re.sub(r"[^\w .,()-]", "_", name))
    if path.suffix.lower() not in SUFFIXES:
        raise TownVoiceError(f"{name}: this kind of file is not read. Send one of {', '.join(SUFFIXES)}.")
    return (path.stem[:LONGEST_STEM].strip(" .") or "meeting") + path.suffix.lower()


def start_worker(upload: Upload) -> None:
    # -P keeps a module in the working folder from standing in for ours.
    command = [
        sys.executable,
        "-P",
        "-m",
        "townvoice.editing.worker",
        current_library().folder,
        str(upload.pk),
    ]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)  # type: ignore[arg-type]

    def wait() -> None:
        if process.wait():
            finish(upload, "failed", STOPPED)
            connection.close()

    threading.Thread(target=wait, daemon=True).start()


def claim(upload: Upload) -> FileLock:
    """Held by whoever is at work on it. The system lifts it if that process dies."""
    return FileLock(upload.folder.with_suffix(".lock"))


def notice_stopped() -> None:
    for upload in Upload.objects.filter(state="running", made_at__lt=timezone.now() - STARTS_WITHIN):
        try:
            with claim(upload).acquire(blocking=False):
                finish(upload, "failed", STOPPED)
        except Timeout:
            continue


def finish(upload: Upload, state: str, message: str, meeting_id: int | None = None) -> None:
    """Only a recording that was added is kept, for editors to play."""
    with writing():
        running = Upload.objects.filter(pk=upload.pk, state="running")
        ended = running.update(state=state, message=message, meeting=meeting_id)
    if ended and not (state == "added" and speech.is_recording(Path(upload.file_name))):
        shutil.rmtree(upload.folder, ignore_errors=True)
