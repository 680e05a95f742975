"""Brings files, addresses and followed sources into the library."""

from townvoice.library.adding.batch import add
from townvoice.library.adding.replacing import replace_with
from townvoice.library.adding.storing import Outcome, keep

__all__ = ["Outcome", "add", "keep", "replace_with"]
