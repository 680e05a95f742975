"""Which town a page of the Desk is about."""

from typing import Any

from django.http import HttpRequest

from townvoice.library.models import Meeting, Town


def chosen_town(request: HttpRequest) -> dict[str, Any]:
    """Return `towns` and `town` for a page: the one asked for, or else the one with the latest remarks."""
    towns = list(Town.objects.all())
    spoken = Meeting.objects.filter(remark_count__gt=0).order_by("-date")
    slug = request.GET.get("town") or spoken.values_list("town__slug", flat=True).first()
    return {"towns": towns, "town": next((town for town in towns if town.slug == slug), None)}
