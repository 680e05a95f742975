"""`{% load stories %}`: stories on the pages of other apps."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.context import RequestContext
from django.utils.dateformat import format as format_date

from townvoice.library.models import Item, Remark, Town
from townvoice.stories import reading
from townvoice.stories.models import Member, Status, Story
from townvoice.words import counted

CARDS = 6

register = template.Library()


@register.inclusion_tag("stories/parts/latest.html")
def latest_stories(town: Town | None = None) -> dict[str, Any]:
    summaries = reading.summarise(list(reading.stories(town.slug if town else None)[:CARDS]))
    return {"town": town, "summaries": [summary for summary in summaries if summary.meetings]}


@register.inclusion_tag("stories/parts/part_of.html", takes_context=True)
def stories_of(context: RequestContext, shown: Remark | Item) -> dict[str, Any]:
    """List the stories that a remark or an item is in. Editors can add it to another."""
    kind, request = "item" if isinstance(shown, Item) else "remark", context.request
    kept = Story.objects.filter(town=shown.meeting.town_id, status=Status.KEPT, merged_into=None)
    own = Member.objects.filter(**{kind: shown}).values("story")
    others = kept.exclude(pk__in=own).order_by("name") if request.user.is_staff else ()
    return {
        "stories": kept.filter(pk__in=own),
        "others": others,
        "kind": kind,
        "shown": shown,
        "path": request.path,
    }


@register.filter
def extent(summary: reading.Summary) -> str:
    """Return a line such as "14 people spoke at 3 meetings, October 2025 to January 2026"."""
    if not summary.meetings:
        return "It has not come up at a meeting yet"
    people = (
        f"{summary.people:,} {'person' if summary.people == 1 else 'people'} spoke"
        if summary.people
        else "Taken up"
    )
    months = dict.fromkeys(format_date(day, "F Y") for day in (summary.first_day, summary.last_day) if day)
    where = f"{people} at {counted(summary.meetings, 'meeting')}"
    return ", ".join(filter(None, [where, " to ".join(months)]))


@register.filter
def people_among(remarks: Sequence[Remark]) -> int:
    return len({remark.person for remark in remarks})
