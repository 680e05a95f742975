"""Brings files, addresses and followed sources into the library."""

from townvoice.library.adding.batch import Outcome, add, keep
from townvoice.library.adding.replacing import replace_with

__all__ = ["Outcome", "add", "keep", "replace_with"]
