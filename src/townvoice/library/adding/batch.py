"""Add entries to the open library. Workers analyse them, and only this process writes."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from townvoice import speech
from townvoice.errors import TownVoiceError
from townvoice.library import upkeep
from townvoice.library.adding.again import apply_details, details_note, other_town_note
from townvoice.library.adding.copies import near_copy
from townvoice.library.adding.dating import MeetingNames, date_note
from townvoice.library.adding.describing import described, rows_for, save_with_agenda
from townvoice.library.analysing.agendas import agenda_file
from townvoice.library.analysing.settings import AnalysisSettings, TranscriptionSettings
from townvoice.library.analysing.sketching import fingerprint
from townvoice.library.analysing.work import Analysed, analyse_entry
from townvoice.library.entries import Entry, with_agenda_beside
from townvoice.library.folder import current_library
from townvoice.library.models import Meeting, Status
from townvoice.library.store.rows import store, store_words
from townvoice.library.store.towns import TownNames, town_slug
from townvoice.library.store.transactions import writing
from townvoice.sources import Listing, NoRecordingError, is_web_url
from townvoice.sources.dates import find_date, possible_dates
from townvoice.workers import Job, cores, run_jobs

Task = tuple[Entry, str]  # an entry and its identity, which is the platform's id or a digest of the file


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one meeting that was to be added, with a message for the user."""

    entry: Entry
    state: str  # "added", "known", "replaced", "failed" or "no recording"
    meeting: Meeting | None = None
    message: str = ""
    # True if it was already stored with other details than the entry's, which were kept.
    differs: bool = False
    is_copy: bool = False  # True if it was recognised as another transcript of a stored meeting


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
            yield _failure(entry, error)
            continue
        task = entry, identity
        if isinstance(entry.input, Path):
            names.meet(entry, entry.title or entry.input.stem)
        if known := _already_had(entry, identity):
            yield Outcome(entry, "known", known)
        elif waiting.setdefault((town_slug(entry.town), identity), task) is not task:
            repeats.append(task)
    yield from _keep_all(_analysed(list(waiting.values()), settings, jobs, cluster, progress), names)
    for entry, identity in repeats:
        if known := _already_had(entry, identity):
            yield Outcome(entry, "known", known)


def keep(entry: Entry, analysed: Analysed, identity: str = "") -> Outcome:
    """Store one analysed meeting, unless its town already has those words or another transcript of them."""
    reading = analysed.reading
    entry, words = replace(entry, input=reading.listing or entry.input), fingerprint(reading.original)
    with writing():
        meeting = described(entry, identity or words, reading.original.name)
        meeting.date = meeting.date or find_date(reading.original.day)
        if meeting.status == Status.ANALYSED:  # another process came first
            return Outcome(entry, "known", meeting)
        others = Meeting.objects.filter(town=meeting.town, status=Status.ANALYSED)
        twin, message = others.filter(fingerprint=words).first(), ""
        if not twin and not entry.separate and (twin := near_copy(meeting, reading.original)):
            message = (
                "It is another transcript of that meeting, so it was not stored. Put it in the first one's "
                f"place with `townvoice add --replace {twin.key}`, or keep both with --separate."
            )
        if twin:
            if isinstance(entry.input, Listing):
                meeting.status, meeting.error = Status.DUPLICATE, ""
                meeting.save()
                others.filter(pk=twin.pk, play_url="").update(
                    play_url=meeting.play_url, page_url=meeting.page_url
                )
            return Outcome(entry, "known", twin, message, is_copy=bool(message))
        ends = [turn.end for turn in analysed.prepared.meeting.turns if turn.end is not None]
        meeting.duration, meeting.gaps = meeting.duration or max(ends, default=None), reading.gaps
        save_with_agenda(meeting, entry)
        store_words(meeting, reading.original, reading.agenda)
        store(meeting, analysed.prepared, afresh=True)
    return Outcome(entry, "added", meeting, _notes(reading.note, meeting))


def _keep_all(
    results: Iterable[tuple[Task, list[Analysed] | Exception]], names: MeetingNames
) -> Iterator[Outcome]:
    """Store each analysed meeting, and yield its outcome.

    One whose date can be read in two ways is stored at once but reported last, because the names of later
    files may settle its date.
    """
    unsettled = []
    for (entry, identity), result in results:
        if isinstance(result, Exception):
            yield _failure(entry, result)
            continue
        titles = [entry.title or analysed.prepared.meeting.name for analysed in result]
        for title in titles:
            names.meet(entry, title)
        for title, analysed in zip(titles, result, strict=True):
            listed = isinstance(entry.input, Listing)
            dated = entry if entry.date or listed else replace(entry, date=names.date_of(entry, title))
            # A file of several meetings is not recorded as added, since the run might end before its last one
            # is stored.
            outcome = keep(dated, analysed, identity if len(result) == 1 else "")
            meeting = outcome.meeting
            if outcome.state == "added" and meeting and not meeting.date and possible_dates(meeting.title):
                unsettled.append((outcome, meeting, analysed.reading.note))
            else:
                yield outcome
    for outcome, meeting, note in unsettled:
        if date := names.date_of(outcome.entry, meeting.title):
            upkeep.edit(meeting, date=date)
        yield replace(outcome, message=_notes(note, meeting))


def _notes(note: str, meeting: Meeting) -> str:
    """Return what to tell the user about a meeting that was just added."""
    unrelated = "The index of related passages is damaged: run `townvoice reindex`." * meeting.related_pending
    return " ".join(filter(None, [note, date_note(meeting), unrelated]))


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


def _failure(entry: Entry, error: Exception) -> Outcome:
    """Return the outcome for an entry that could not be added.

    A meeting that a source lists is stored as failed, so that it never looks like one at which nobody spoke.
    """
    if isinstance(error, TownVoiceError):
        message = str(error)
    elif isinstance(error, OSError):
        message = error.strerror or str(error)
    else:
        message = f"TownVoice failed on it ({type(error).__name__}: {error}). Please report this."
    message = message if str(entry) in message else f"{entry}: {message}"
    status = Status.NO_RECORDING if isinstance(error, NoRecordingError) else Status.FAILED
    listing = entry.input if isinstance(entry.input, Listing) and town_slug(entry.town) else None
    # With no source and no date, it is as likely a mistyped URL as a meeting.
    if listing is None or not (entry.source_id or entry.date or listing.date):
        return Outcome(entry, status.value, None, message)
    with writing():
        meeting = described(entry, listing.id, "")
        if meeting.status != Status.ANALYSED:
            meeting.status, meeting.error = status, message
            save_with_agenda(meeting, entry)
    return Outcome(entry, status.value, meeting, message)
