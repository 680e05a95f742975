"""Find a remark or an item by an id that may have been given out before a correction."""

from typing import TypeVar

from django.db.models import QuerySet

from townvoice.library.models import Item, Meeting, Remark, Status

Row = TypeVar("Row", Remark, Item)


def find_remark(id: str) -> Remark | Meeting | None:
    """Return the remark with that id, or the one it has since become part of, or else its meeting."""
    return _find(Remark.objects.select_related("meeting__town", "item", "spoken_in"), id, "-")


def find_item(id: str) -> Item | Meeting | None:
    """Return the item with that id, or the one it has since become part of, or else its meeting."""
    return _find(Item.objects.select_related("meeting__town"), id, "-i")


def _find(rows: QuerySet[Row], id: str, separator: str) -> Row | Meeting | None:
    """Look up an id, which is a meeting's key, the separator and the position of a word."""
    if row := rows.filter(id=id).first():
        return row
    key, _, word = id.partition(separator)
    if not (word.isascii() and word.isdigit() and len(word) < 9):
        return None
    # Word positions mean nothing once the transcript has been replaced.
    same_words = rows.filter(meeting__key=key, meeting__replaced=False)
    successor = same_words.filter(first_word__lte=int(word), last_word__gte=int(word)).first()
    return successor or Meeting.objects.filter(key=key, status=Status.ANALYSED).first()
