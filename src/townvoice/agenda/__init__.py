"""The recap of a meeting: its items, what was decided, and who spoke for or against."""

from townvoice.agenda.entries import Agenda, AgendaEntry
from townvoice.agenda.fitting import fit
from townvoice.agenda.masking import masked
from townvoice.agenda.model import RecapModel, load_model
from townvoice.agenda.pins import ItemPin, RemarkPin
from townvoice.agenda.reading import read_agenda
from townvoice.agenda.recapping import recap_meeting
from townvoice.agenda.tallies import Tally, tally
from townvoice.agenda.writing import Recap

__all__ = [
    "Agenda", "AgendaEntry", "ItemPin", "Recap", "RecapModel", "RemarkPin", "Tally",
    "fit", "load_model", "masked", "read_agenda", "recap_meeting", "tally",
]  # fmt: skip
