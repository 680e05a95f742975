"""Read and analyse one entry, as a worker does. It needs neither the database nor a shared disk."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from townvoice import pipeline, readers, speech
from townvoice.agenda import Agenda
from townvoice.errors import TownVoiceError
from townvoice.library.analysing.agendas import AgendaFile, agenda_file, listed_agenda, with_portal_times
from townvoice.library.analysing.preparing import AnalysisInput, Prepared, prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.entries import Entry
from townvoice.meeting import Meeting, Segment
from townvoice.sources import Fetched, Listing

GAP_SECONDS = 120


@dataclass(frozen=True)
class Reading:
    """One meeting's words as they came from a file or a portal."""

    original: Meeting
    listing: Listing | None = None
    note: str = ""
    agenda: Agenda | None = None

    @property
    def gaps(self) -> list[tuple[float, float]]:
        return caption_gaps(self.original.segments, self.listing.duration if self.listing else None)


@dataclass(frozen=True)
class Analysed:
    """One meeting as it was read, with its analysis."""

    reading: Reading
    prepared: Prepared


def analyse_entry(
    entry: Entry,
    settings: AnalysisSettings,
    content: bytes | None = None,
    progress: speech.Progress | None = None,
    agenda: AgendaFile | None = None,
) -> list[Analysed]:
    """Read and analyse each meeting of an entry.

    `content` and `agenda` stand for its files, where this machine cannot see them.
    """
    readings = read_entry(entry, settings, content, progress, agenda)
    return [analyse(reading, settings, document=entry.kind == "document") for reading in readings]


def read_entry(
    entry: Entry,
    settings: AnalysisSettings,
    content: bytes | None = None,
    progress: speech.Progress | None = None,
    agenda: AgendaFile | None = None,
) -> list[Reading]:
    """Fetch an entry if it is a listing, read or transcribe it, and return each meeting in it."""
    with _on_disk(entry, content, progress) as (path, fetched):
        try:
            found = (
                [readers.read_document(path)] if entry.kind == "document" else _load(path, settings, progress)
            )
        except TownVoiceError as error:
            raise TownVoiceError(str(error).replace(str(path), str(entry))) from None
        given, note = agenda or agenda_file(entry.agenda or (fetched.agenda_file if fetched else None))
    if fetched and len(found) > 1:
        raise TownVoiceError(f"{entry}: it holds {len(found)} meetings. Download it, and add the file.")
    for meeting in found:
        if not any(map(str.isalnum, "".join(segment.text for segment in meeting.segments))):
            raise TownVoiceError(
                f"{meeting.name}: no speech was found in it. Check that it is the right file."
            )
    if not fetched:
        return [Reading(meeting, None, note, given) for meeting in found]
    listed = listed_agenda((item.title, item.start) for item in fetched.listing.agenda)
    return [
        Reading(found[0], fetched.listing, f"{fetched.note} {note}".strip(), with_portal_times(given, listed))
    ]


def analyse(reading: Reading, settings: AnalysisSettings, *, document: bool = False) -> Analysed:
    return Analysed(
        reading, prepare(AnalysisInput(reading.original, reading.agenda, document=document), settings)
    )


def caption_gaps(segments: Sequence[Segment], duration: float | None = None) -> list[tuple[float, float]]:
    """Return the stretches of two minutes or more with no words: a recess, or captions that dropped out."""
    # A cue left on the screen does not count for longer than its words could take.
    spoken = sorted(
        (segment.start, min(segment.end or float("inf"), segment.start + 15 + len(segment.text) / 4))
        for segment in segments
        if segment.start is not None and segment.text
    )
    if not spoken:
        return []
    first_start, _ = spoken[0]
    is_time_of_day = first_start > 6 * 3600
    gaps, heard_until = [], first_start if is_time_of_day else 0.0
    for start, end in [*spoken, (duration or 0, duration or 0)]:
        if start - heard_until >= GAP_SECONDS:
            gaps.append((round(heard_until, 1), round(start, 1)))
        heard_until = max(heard_until, end)
    return gaps


@contextmanager
def _on_disk(
    entry: Entry, content: bytes | None, progress: speech.Progress | None
) -> Iterator[tuple[Path, Fetched | None]]:
    """Yield the path of an entry's file, and what was fetched if it had to be downloaded."""
    if isinstance(entry.input, Listing):
        # Use the same folder at every try, so that a broken download resumes.
        downloads = user_cache_path("townvoice") / "downloads"
        folder = downloads / hashlib.sha256(entry.input.id.encode()).hexdigest()[:24]
        downloads.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            from townvoice.sources import collect

            folder.mkdir(exist_ok=True)
            fetched = collect.fetch(entry.input, folder, progress)
            try:
                yield fetched.path, fetched
            except Exception:  # an interrupt keeps the download
                shutil.rmtree(folder)
                raise
            shutil.rmtree(folder)
    elif content is None:
        yield Path(entry.input), None
    else:
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, Path(entry.input).name)
            copy.write_bytes(content)
            yield copy, None


def _load(path: Path, settings: AnalysisSettings, progress: speech.Progress | None) -> list[Meeting]:
    if not speech.is_recording(path):
        return pipeline.load(path)
    # One recording at a time on a machine: each already uses every core, and gigabytes of memory.
    with FileLock(user_cache_path("townvoice", ensure_exists=True) / "transcribing.lock"):
        model = settings.model if settings.transcription.draft else None
        return pipeline.load(path, settings.transcription.options, progress=progress, public_by=model)
