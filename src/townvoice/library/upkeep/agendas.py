"""Give a stored meeting the town's agenda, or take it off."""

from dataclasses import replace
from pathlib import Path

from townvoice.agenda import Agenda
from townvoice.library.analysing.agendas import agenda_file, with_portal_times
from townvoice.library.models import Meeting
from townvoice.library.store.loading import Stored, load
from townvoice.library.store.rows import store_words
from townvoice.library.store.updating import Plan, update


def agenda_of(meeting: Meeting) -> Agenda | None:
    """Return the agenda that the meeting was analysed with. It is unmasked."""
    return load(meeting).material.agenda


def set_agenda(meeting: Meeting, file: Path, *, overwrite: bool = True) -> str:
    """Analyse a stored meeting again with the agenda in a file. Returns a sentence on what was done."""
    agenda, note = agenda_file(file)
    stored = load(meeting)
    if agenda is None or with_portal_times(agenda, stored.listed_agenda) == stored.material.agenda:
        return note
    if stored.material.agenda and not overwrite:
        return "It keeps the agenda that it has. Add --update to use this one."
    use_agenda(meeting, agenda)
    return "It now has its agenda."


def remove_agenda(meeting: Meeting) -> str:
    """Analyse a meeting again without the agenda that it was given. Returns a sentence on what was done."""
    use_agenda(meeting, None)
    return "The meeting now has only its portal’s list." if agenda_of(meeting) else "The agenda is taken off."


def use_agenda(meeting: Meeting, agenda: Agenda | None) -> None:
    """Analyse a stored meeting again with this agenda, and with whatever its portal lists."""

    def plan(stored: Stored) -> Plan[None]:
        material = replace(stored.material, agenda=with_portal_times(agenda, stored.listed_agenda))
        return Plan(material, lambda: store_words(stored.meeting, material.original, material.agenda))

    update(meeting, plan)
