"""Store each analysed meeting, or the failure to get one, and say what became of it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from townvoice.errors import TownVoiceError
from townvoice.library import upkeep
from townvoice.library.adding.copies import near_copy
from townvoice.library.adding.dating import MeetingNames, date_note
from townvoice.library.adding.describing import described, save_with_agenda
from townvoice.library.analysing.sketching import fingerprint
from townvoice.library.analysing.work import Analysed
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting, Status
from townvoice.library.store.rows import store, store_words
from townvoice.library.store.towns import town_slug
from townvoice.library.store.transactions import writing
from townvoice.sources import Listing, NoRecordingError
from townvoice.sources.dates import find_date, possible_dates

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


def keep_all(
    results: Iterable[tuple[Task, list[Analysed] | Exception]], names: MeetingNames
) -> Iterator[Outcome]:
    """Store each analysed meeting, and yield its outcome.

    One whose date can be read in two ways is stored at once but reported last, because the names of later
    files may settle its date.
    """
    unsettled = []
    for (entry, identity), result in results:
        if isinstance(result, Exception):
            yield failure(entry, result)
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


def failure(entry: Entry, error: Exception) -> Outcome:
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


def _notes(note: str, meeting: Meeting) -> str:
    """Return what to tell the user about a meeting that was just added."""
    unrelated = "The index of related passages is damaged: run `townvoice reindex`." * meeting.related_pending
    return " ".join(filter(None, [note, date_note(meeting), unrelated]))
