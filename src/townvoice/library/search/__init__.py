"""Full-text search over the published words."""

from townvoice.library.search.finding import Results, Scope, search, search_all, search_latest
from townvoice.library.search.items import search_items

__all__ = ["Results", "Scope", "search", "search_all", "search_items", "search_latest"]
