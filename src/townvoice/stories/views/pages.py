"""The published stories, each one's page, and its feed."""

from typing import ClassVar

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from townvoice.library.models import Town
from townvoice.stories import reading
from townvoice.stories.deciding import whole_of
from townvoice.stories.models import Story
from townvoice.stories.quoting import quoted_in
from townvoice.web import wording
from townvoice.web.feeds import Feed
from townvoice.web.matters import DECIDED
from townvoice.web.timeline import hit_bars

STORIES_A_PAGE = 24
MEETINGS_A_PAGE = 8
QUOTES_A_MEETING = 4
LATEST_ITEMS = 6  # among the decisions, and among the sides; the timeline has them all
FEED_ENTRIES = 20


class _Narrowing(forms.Form):
    """The part of a story's timeline that a link asks for."""

    LOOKUPS: ClassVar = {"meeting": "key", "since": "date__gte", "until": "date__lte"}

    meeting = forms.CharField(required=False)
    since = forms.DateField(required=False)
    until = forms.DateField(required=False)


@require_safe
def stories(request: HttpRequest) -> HttpResponse:
    town = get_object_or_404(Town, slug=request.GET["town"]) if request.GET.get("town") else None
    page = Paginator(list(reading.stories(town.slug if town else None)), STORIES_A_PAGE).get_page(
        request.GET.get("page")
    )
    return render(
        request,
        "stories/stories.html",
        {"town": town, "page": page, "summaries": reading.summarise(list(page))},
    )


@require_safe
def story(request: HttpRequest, id: int) -> HttpResponse:
    story = _published(id)
    if story.pk != id:
        return redirect("stories:story", story.pk)
    asked = _Narrowing(request.GET)
    if not asked.is_valid():
        raise Http404
    narrowed = {asked.LOOKUPS[name]: value for name, value in asked.cleaned_data.items() if value}
    meetings = reading.meetings_of(story).filter(**narrowed)
    page = Paginator(meetings, MEETINGS_A_PAGE).get_page(request.GET.get("page"))
    items, days = reading.items_of(story), reading.remarks_by_day(story)
    bars = hit_bars(days, None, None)
    context = {
        "story": story,
        "town": story.town,
        "summary": reading.summarise([story])[0],
        "bars": bars,
        "undated": days[None],
        "most_hits": max((bar.hits for bar in bars), default=0),
        "decisions": items.filter(outcome__in=DECIDED)[:LATEST_ITEMS],
        "sides": items.exclude(in_favour=0, against=0, mixed=0)[:LATEST_ITEMS],
        "only": bool(narrowed),
        "page": page,
        "episodes": [
            (episode, quoted_in(story, episode, None if "key" in narrowed else QUOTES_A_MEETING))
            for episode in reading.episodes(story, list(page))
        ],
    }
    return render(request, "stories/story.html", context)


@require_safe
def feed(request: HttpRequest, id: int) -> HttpResponse:
    """Return a story's Atom feed, with an entry per meeting. It quotes and names no resident."""
    story = _published(id)
    path = reverse("stories:story", args=[story.pk])
    feed = Feed(request, f"{story.title}, {story.town}", path)
    for episode in reading.episodes(story, list(reading.meetings_of(story)[:FEED_ENTRIES])):
        meeting = episode.meeting
        context = {"episode": episode, "site": wording.full_url(request, "")}
        feed.add(
            title=f"{story.title}: {wording.heading(meeting)}",
            path=f"{path}?meeting={meeting.key}",
            id=f"story:{id}:{meeting.key}",
            html=render_to_string("stories/parts/feed_entry.html", context),
            updated=meeting.added_at,
        )
    return feed.response()


def _published(id: int) -> Story:
    story = whole_of(get_object_or_404(Story.objects.select_related("town"), pk=id))
    if not story.is_published:
        raise Http404
    return story
