"""The town's own agenda for a meeting, from a file or from its portal's list."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from townvoice.agenda import Agenda, AgendaEntry, read_agenda
from townvoice.agenda.subjects import terms
from townvoice.errors import TownVoiceError

SAME_ENTRY = 0.5  # a document's entry is the portal's if it has this share of the portal's words


class AgendaFile(NamedTuple):
    """The result of reading an agenda file: the agenda, or a note on why there is none."""

    agenda: Agenda | None = None
    note: str = ""  # why it could not be read


def agenda_file(path: Path | None) -> AgendaFile:
    """Read an agenda, if there is one. A meeting is worth having even if its agenda cannot be read."""
    try:
        return AgendaFile(read_agenda(path) if path else None)
    except TownVoiceError as error:
        return AgendaFile(note=f"Its agenda was not used. {error}")


def listed_agenda(items: Iterable[tuple[str, float | None]]) -> Agenda | None:
    """Return the agenda that a portal lists as titles and times, or None if it lists nothing."""
    entries = tuple(AgendaEntry(title, start=start) for title, start in items)
    return Agenda(entries) if entries else None


def with_portal_times(document: Agenda | None, listed: Agenda | None) -> Agenda | None:
    """Return a document's agenda with the times that a portal lists, or whichever of the two there is."""
    if document is None or listed is None:
        return document or listed
    entries = list(document.entries)
    untimed = {at: _title_words(entry) for at, entry in enumerate(entries)}
    for timed in (entry for entry in listed.entries if entry.start is not None):
        wanted = _title_words(timed)
        best = max(
            untimed, key=lambda at: len(wanted & untimed[at]) / (len(wanted | untimed[at]) or 1), default=None
        )
        if best is not None and len(wanted & untimed[best]) > SAME_ENTRY * len(wanted):
            entries[best] = replace(entries[best], start=timed.start)
            del untimed[best]
        else:
            entries.append(timed)
    return Agenda(tuple(entries))


def _title_words(entry: AgendaEntry) -> set[str]:
    return set(terms(entry.title.lower().split()))
