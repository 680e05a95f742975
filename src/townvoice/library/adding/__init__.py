"""Brings files, addresses and followed sources into the library."""

from townvoice.library.adding.batch import Outcome, add, keep

__all__ = ["Outcome", "add", "keep"]
