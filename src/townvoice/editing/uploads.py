"""Store what editors upload, queue it for analysis, and tidy up after it."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from filelock import FileLock, Timeout

from townvoice import readers, speech
from townvoice.agenda import Agenda, read_agenda
from townvoice.editing.models import AGENDA_FOLDER, NOT_BEGUN, Upload
from townvoice.errors import TownVoiceError
from townvoice.library import jobs
from townvoice.library.store.transactions import writing

SUFFIXES = (*readers.SUFFIXES, *speech.SUFFIXES)
MOST_AT_ONCE = 4
STARTS_WITHIN = timedelta(minutes=1)
UNDECIDED_FOR = timedelta(days=7)  # how long another transcript of a stored meeting is kept
LONGEST_STEM = 60  # characters, which take up to four of a file name's 255 bytes each
STOPPED = "It stopped before it was done, perhaps as the site was restarted or memory ran out. Send it again."


def begin(upload: Upload, chunks: Iterable[bytes] = (), agenda: UploadedFile | None = None) -> None:
    """Store an upload, with its file's content and its agenda if it has them, and start on it."""
    notice_stopped()
    if upload.file_name:
        upload.file_name = safe_name(upload.file_name)
    if agenda:
        read_sent_agenda(agenda)  # a wrong file is refused now, and not after hours of transcribing
    with writing():
        if Upload.objects.filter(state="running").count() >= MOST_AT_ONCE:
            raise TownVoiceError(f"{MOST_AT_ONCE} meetings are being added now. Wait until one is done.")
        upload.save()
    try:
        upload.folder.mkdir(parents=True, exist_ok=True)
        if upload.file_name:
            with claim(upload), (upload.folder / upload.file_name).open("wb") as file:
                file.writelines(chunks)
        if agenda:
            _write_agenda(agenda, upload.folder / AGENDA_FOLDER)
        jobs.enqueue("upload", upload.pk)
    except OSError as error:
        finish(
            upload, "failed", f"It could not be stored or started ({error.strerror}). Check the free space."
        )


def read_sent_agenda(sent: UploadedFile) -> Agenda:
    """Read an agenda that an editor has uploaded. A refusal names the file as they sent it."""
    with tempfile.TemporaryDirectory() as scratch:
        path = _write_agenda(sent, Path(scratch))
        try:
            return read_agenda(path)
        except TownVoiceError as error:
            raise TownVoiceError(str(error).replace(str(path), path.name)) from None


def _write_agenda(sent: UploadedFile, folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    with (path := folder / safe_name(sent.name or "")).open("wb") as file:
        file.writelines(sent.chunks())
    return path


def safe_name(name: str) -> str:
    """Return a name that is safe to store an upload under. It stays alike, since it may hold the date."""
    path = Path(re.sub(r"[^\w .,()-]", "_", name))
    if path.suffix.lower() not in SUFFIXES:
        raise TownVoiceError(f"{name}: this kind of file is not read. Send one of {', '.join(SUFFIXES)}.")
    return (path.stem[:LONGEST_STEM].strip(" .") or "meeting") + path.suffix.lower()


def decide(upload: Upload, intent: str) -> None:
    """Act on another transcript of a stored meeting: "replace", keep it "separate", or else discard it."""
    with writing():
        undecided = Upload.objects.filter(pk=upload.pk, state="copy")
        if not undecided.update(state="running", stage=NOT_BEGUN, intent=intent, made_at=timezone.now()):
            raise TownVoiceError("Someone has already decided what to do with this.")
    if intent in ("replace", "separate"):
        jobs.enqueue("upload", upload.pk)
    else:
        finish(upload, "known", "", upload.meeting_id)


def claim(upload: Upload) -> FileLock:
    """Return the lock held by whoever is working on an upload. The system lifts it if that process dies."""
    return FileLock(upload.folder.with_suffix(".lock"))


def notice_stopped() -> None:
    """Mark as failed each upload whose worker has died, and start another for any that still waits."""
    long_ago = timezone.now() - STARTS_WITHIN
    for upload in Upload.objects.filter(state="running").exclude(stage=NOT_BEGUN, made_at__gte=long_ago):
        if jobs.is_waiting("upload", upload.pk):
            Upload.objects.filter(pk=upload.pk).update(made_at=timezone.now())
            jobs.start_worker()
            continue
        with suppress(Timeout), claim(upload).acquire(blocking=False):
            finish(upload, "failed", STOPPED)
    for upload in Upload.objects.filter(state="copy", made_at__lt=timezone.now() - UNDECIDED_FOR):
        with suppress(TownVoiceError):
            decide(upload, "discard")


def finish(upload: Upload, state: str, message: str, meeting_id: int | None = None) -> None:
    """Record how an upload ended, and delete its file unless that is a recording or awaits a decision."""
    with writing():
        running = Upload.objects.filter(pk=upload.pk, state="running")
        ended = running.update(state=state, message=message, meeting=meeting_id)
    is_played = state in ("added", "replaced") and speech.is_recording(Path(upload.file_name))
    if ended and not is_played and state != "copy":
        shutil.rmtree(upload.folder, ignore_errors=True)
