"""A stored meeting as anyone may see it."""

from townvoice.library.published.items import Chapter, find_item
from townvoice.library.published.recaps import recapped
from townvoice.library.published.view import (
    Quote,
    RelatedPassage,
    Sentence,
    View,
    find_remark,
    related_passages,
    salience,
)

__all__ = [
    "Chapter",
    "Quote",
    "RelatedPassage",
    "Sentence",
    "View",
    "find_item",
    "find_remark",
    "recapped",
    "related_passages",
    "salience",
]
