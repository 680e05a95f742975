"""Looking after a library: re-analysing, editing, removing and backing up."""

from townvoice.library.upkeep.meetings import edit, peoples_work, reanalyze, reindex, remove

__all__ = ["edit", "peoples_work", "reanalyze", "reindex", "remove"]
