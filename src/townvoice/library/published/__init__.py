"""A stored meeting as anyone may see it."""

from townvoice.library.published.items import Chapter
from townvoice.library.published.lasting_ids import find_item, find_remark
from townvoice.library.published.recaps import recapped
from townvoice.library.published.view import Quote, RelatedPassage, Sentence, View, related_passages, salience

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
