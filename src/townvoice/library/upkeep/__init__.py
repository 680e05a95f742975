"""Looking after a library: re-analysing, editing and removing meetings."""

from townvoice.library.upkeep.meetings import edit, reanalyze, reindex
from townvoice.library.upkeep.removal import peoples_work, remove

__all__ = ["edit", "peoples_work", "reanalyze", "reindex", "remove"]
