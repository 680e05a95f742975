"""Full-text search over the published words."""

from townvoice.library.search.finding import Results, Scope, search, search_all, search_latest

__all__ = ["Results", "Scope", "search", "search_all", "search_latest"]
