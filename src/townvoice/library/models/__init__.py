"""The tables. Whatever is called `text`, `name` or `gist` here is fit to publish; `original` is not."""

from townvoice.library.models.edits import Action, Correction, Labelling
from townvoice.library.models.items import Item
from townvoice.library.models.meetings import (
    AgendaItem,
    Meeting,
    Sketch,
    Source,
    Status,
    Town,
    Transcript,
    remarks_changed,
    transcript_replaced,
)
from townvoice.library.models.people import PersonDecision, PersonSuggestions
from townvoice.library.models.speech import Remark, Turn

__all__ = [
    "Action",
    "AgendaItem",
    "Correction",
    "Item",
    "Labelling",
    "Meeting",
    "PersonDecision",
    "PersonSuggestions",
    "Remark",
    "Sketch",
    "Source",
    "Status",
    "Town",
    "Transcript",
    "Turn",
    "remarks_changed",
    "transcript_replaced",
]
