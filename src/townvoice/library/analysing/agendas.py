"""The town's own agenda for a meeting, from a file or from its portal's list."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from townvoice.agenda import Agenda, AgendaEntry, read_agenda
from townvoice.errors import TownVoiceError


class AgendaFile(NamedTuple):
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
