"""Find items by their titles, numbers and outcomes, and by what the public said on them."""

from django.db.models import QuerySet

from townvoice.library import queries
from townvoice.library.models import Item
from townvoice.library.queries import ANY, Filters


def search_items(query: str = "", filters: Filters = ANY, *, editor: bool = False) -> QuerySet[Item]:
    """Return the items whose title holds every word of the query: the newest meeting's first, in its order.

    A filter on remarks, such as a side or a topic, keeps the items that have such a remark.
    """
    found = queries.items(filters).filter(queries.items_named(query))
    if filters.stance or filters.topic or filters.kind or filters.speaker:
        found = found.filter(id__in=queries.remarks(filters, editor=editor).order_by().values("item"))
    return found
