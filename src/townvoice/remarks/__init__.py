"""Turns, sections, roles and remarks: the PublicSpeak model."""

from collections.abc import Iterable
from pathlib import Path

from townvoice.meeting import Meeting
from townvoice.remarks.explaining import explain
from townvoice.remarks.finding import find_remarks, make_turns, public_periods
from townvoice.remarks.labelled import Labelled, read_labelled
from townvoice.remarks.model import Model, load_model
from townvoice.remarks.pins import Pin

__all__ = [
    "Labelled",
    "Model",
    "Pin",
    "explain",
    "find_remarks",
    "load_model",
    "make_turns",
    "public_periods",
    "read_labelled",
    "train",
]


def train(
    meetings: Iterable[Labelled | Meeting | Path | str],
    *,
    start: Model | None = None,
    encoder: str | None = None,
) -> Model:
    """Adapt a model, by default the bundled one, to labelled files or to meetings whose turns are right."""
    from townvoice.remarks.training import adapt

    labelled: list[Labelled] = []
    for each in meetings:
        if isinstance(each, Path | str):
            labelled += read_labelled(Path(each))
        else:
            labelled.append(each if isinstance(each, Labelled) else Labelled.from_turns(each))
    return adapt(labelled, start or load_model(), encoder)
