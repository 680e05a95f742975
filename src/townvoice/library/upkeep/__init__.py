"""Look after a library: re-analyse, edit, replace and remove meetings."""

from townvoice.library.upkeep.agendas import agenda_of, remove_agenda, set_agenda, use_agenda
from townvoice.library.upkeep.meetings import edit
from townvoice.library.upkeep.reanalysing import reanalyze, reindex
from townvoice.library.upkeep.removal import peoples_work, remove
from townvoice.library.upkeep.replacing import make_meeting, replace_transcript

__all__ = [
    "agenda_of",
    "edit",
    "make_meeting",
    "peoples_work",
    "reanalyze",
    "reindex",
    "remove",
    "remove_agenda",
    "replace_transcript",
    "set_agenda",
    "use_agenda",
]
