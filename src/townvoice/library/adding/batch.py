"""Add entries to the open library. Workers analyse them, and only this process writes."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from townvoice import speech
from townvoice.errors import TownVoiceError
from townvoice.library import upkeep
from townvoice.library.adding.again import apply_details, details_note, other_town_note
from townvoice.library.adding.dating import MeetingNames
from townvoice.library.adding.describing import rows_for
from townvoice.library.adding.storing import Outcome, Task, failure, keep_all
from townvoice.library.analysing.agendas import agenda_file
from townvoice.library.analysing.settings import AnalysisSettings, TranscriptionSettings
from townvoice.library.analysing.work import Analysed, analyse_entry
from townvoice.library.entries import Entry, with_agenda_beside
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.library.store.towns import TownNames, town_slug
from townvoice.sources import Listing, is_web_url
from townvoice.workers import Job, cores, run_jobs


def add(
    entries: Iterable[Entry],
    *,
    jobs: int | None = 1,
    cluster: str | None = None,
    transcription: TranscriptionSettings | None = None,
    progress: speech.Progress | None = None,
    update: bool = False,
) -> Iterator[Outcome]:
    """Analyse and store each entry, and yield an outcome for each meeting as it is stored.

    `jobs` is the number of processes, and None uses every core. `progress` is called during transcription, if
    that is done in this process. A meeting that is already stored takes any of the entry's date, body, title
    and link that it lacks, and with `update` also those that differ.
    """
    for outcome in _add(entries, jobs, cluster, transcription, progress):
        entry, meeting = outcome.entry, outcome.meeting
        if meeting and outcome.state == "known":
            applied, refused = apply_details(entry, meeting, overwrite=update)
            note = details_note(entry, meeting, applied, refused)
            if entry.agenda and meeting.status == Status.ANALYSED:
                note = f"{note} {upkeep.set_agenda(meeting, entry.agenda, overwrite=update)}".strip()
            outcome = replace(outcome, message=f"{outcome.message} {note}".strip(), differs=bool(refused))
        elif meeting and outcome.state == "added":
            outcome = replace(outcome, message=f"{outcome.message} {other_town_note(meeting)}".strip())
        yield outcome


def _add(
    entries: Iterable[Entry],
    jobs: int | None,
    cluster: str | None,
    transcription: TranscriptionSettings | None,
    progress: speech.Progress | None,
) -> Iterator[Outcome]:
    """Pass over the entries that are already stored or repeated, and analyse and store the rest."""
    settings = AnalysisSettings.of(current_library(), transcription)
    waiting: dict[tuple[str, str], Task] = {}
    repeats, names, towns = [], MeetingNames(), TownNames()
    for entry in entries:
        try:
            entry, identity = identified(entry)
            entry = replace(entry, town=towns.settle(entry.town, entry.place_code, identity))
        except (TownVoiceError, OSError) as error:
            yield failure(entry, error)
            continue
        task = entry, identity
        if isinstance(entry.input, Path):
            names.meet(entry, entry.title or entry.input.stem)
        if known := _already_had(entry, identity):
            yield Outcome(entry, "known", known)
        elif waiting.setdefault((town_slug(entry.town), identity), task) is not task:
            repeats.append(task)
    yield from keep_all(_analysed(list(waiting.values()), settings, jobs, cluster, progress), names)
    for entry, identity in repeats:
        if known := _already_had(entry, identity):
            yield Outcome(entry, "known", known)


def identified(entry: Entry) -> Task:
    """Check an entry, look up its URL, and return it with the identity that shows whether it is stored.

    The identity is the platform's id for a listing, and a digest of the content for a file.
    """
    if entry.fault:
        raise TownVoiceError(entry.fault)
    if not town_slug(entry.town):
        raise TownVoiceError('its town is not known. Give it with --town, such as --town "Lansing, MI".')
    if entry.play_url and not is_web_url(entry.play_url):
        raise TownVoiceError(
            f'its recording "{entry.play_url}" is not a web address. Start it with https://.'
        )
    if entry.agenda and not entry.agenda.is_file():
        raise TownVoiceError(f"there is no agenda at {entry.agenda}. Check the path.")
    given = entry.input
    if isinstance(given, str):
        from townvoice.sources.collect import resolve

        given = resolve(given) if is_web_url(given) else Path(given)
    if isinstance(given, Listing):
        return replace(entry, input=given), given.id
    if not given.is_file():
        raise TownVoiceError("there is no such file. Check the path.")
    entry = with_agenda_beside(replace(entry, input=given))
    with given.open("rb") as file:
        return entry, f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _already_had(entry: Entry, identity: str) -> Meeting | None:
    """Return the meeting that makes it needless to add this entry, if there is one."""
    # Adding a removed meeting by hand brings it back, but `sync` must not.
    settled = [
        Status.ANALYSED,
        *[Status.DUPLICATE] * (not entry.separate),
        *[Status.REMOVED] * bool(entry.source_id),
    ]
    return rows_for(entry, identity).filter(status__in=settled).first()


def _analysed(
    tasks: list[Task],
    settings: AnalysisSettings,
    jobs: int | None,
    cluster: str | None,
    progress: speech.Progress | None,
) -> Iterator[tuple[Task, list[Analysed] | Exception]]:
    """Analyse the entries on the cores or a cluster, and yield each with its meetings or its error."""

    def job(task: Task) -> Job[Task, list[Analysed]]:
        entry, _ = task
        content = entry.input.read_bytes() if cluster and isinstance(entry.input, Path) else None
        agenda = agenda_file(entry.agenda) if cluster and entry.agenda else None
        return task, partial(
            analyse_entry, entry, settings, content, None if cluster or processes > 1 else progress, agenda
        )

    # Recordings are transcribed one at a time, so more processes would not help them.
    quick = sum(not (isinstance(e.input, Path) and speech.is_recording(e.input)) for e, _ in tasks)
    processes = min(jobs or cores(), len(tasks), quick + 1)
    return run_jobs(map(job, tasks), processes=processes, cluster=cluster if tasks else None)
