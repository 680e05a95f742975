"""A stored meeting as anyone may see it."""

from townvoice.library.published.view import (
    Quote,
    RelatedPassage,
    Sentence,
    View,
    find_remark,
    related_passages,
    salience,
)

__all__ = ["Quote", "RelatedPassage", "Sentence", "View", "find_remark", "related_passages", "salience"]
