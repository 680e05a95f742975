"""Hear what the public said at local government meetings: `extract(read("meeting.vtt"))`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from townvoice.agenda import read_agenda
    from townvoice.errors import TownVoiceError
    from townvoice.meeting import Item, Meeting, Remark, Turn
    from townvoice.pipeline import analyze, extract, recap
    from townvoice.readers import read, read_all
    from townvoice.remarks import load_model, train
    from townvoice.speech import transcribe

__all__ = [
    "Item", "Meeting", "Remark", "TownVoiceError", "Turn", "analyze", "extract", "load_model", "read",
    "read_agenda", "read_all", "recap", "train", "transcribe",
]  # fmt: skip
_NAMES_BY_MODULE = {
    "agenda": ("read_agenda",),
    "errors": ("TownVoiceError",),
    "meeting": ("Item", "Meeting", "Remark", "Turn"),
    "pipeline": ("analyze", "extract", "recap"),
    "readers": ("read", "read_all"),
    "remarks": ("load_model", "train"),
    "speech": ("transcribe",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import a public name when it is first used, so that the command line starts at once."""
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
