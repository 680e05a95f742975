"""An item as the API gives it: the columns of an export's items.csv, and the address of its page."""

import datetime
from dataclasses import make_dataclass
from typing import Annotated, Any

from django.http import HttpRequest
from django.urls import reverse
from ninja import Field

from townvoice.library.export.items import ITEM_COLUMNS, item_row
from townvoice.library.export.records import Row
from townvoice.library.models import Item
from townvoice.web import wording

TYPES = {"string": str, "date": datetime.date, "number": float, "integer": int, "boolean": bool}
COLUMNS = ITEM_COLUMNS | {"meeting_id": ("string", "The meeting’s id."), "url": ("string", "Its page here.")}

ItemOut: Any = make_dataclass(
    "ItemOut",
    [
        (name, Annotated[TYPES[kind] | None, Field(description=about)])
        for name, (kind, about) in COLUMNS.items()
    ],
)


def row(request: HttpRequest, item: Item, *, names: bool) -> Row:
    """Return an item as the API gives it. Without `names`, public speakers' names are masked."""
    page = reverse("web:item", args=[item.id])
    return item_row(item, names=names) | {"url": wording.full_url(request, page)}
