"""The towns, each town's page, and feeds of recaps."""

from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from townvoice.library import queries
from townvoice.library.models import Meeting, Status, Town
from townvoice.web import wording
from townvoice.web.feeds import Feed
from townvoice.web.matters import digests, leading_matters
from townvoice.web.rising import rising
from townvoice.web.trends import town_shares, town_states

MEETINGS_A_PAGE = 12
FEED_ENTRIES = 30


@require_safe
def towns(request: HttpRequest) -> HttpResponse:
    return render(request, "web/towns.html", {"towns": town_states()})


@require_safe
def town(request: HttpRequest, slug: str) -> HttpResponse:
    town = get_object_or_404(Town, slug=slug)
    known = _meetings(town).exclude(status__in=[Status.REMOVED, Status.DUPLICATE])
    bodies = dict(known.exclude(body="").order_by("body").values_list("body").annotate(Count("id")))
    if body := request.GET.get("body", ""):
        if body not in bodies:
            raise Http404
        known = known.filter(body=body)
    page = Paginator(known, MEETINGS_A_PAGE).get_page(request.GET.get("page"))
    shown = digests(page)
    states = town_states(town)
    context = {
        "town": town,
        "state": next(iter(states), None),
        "bodies": list(bodies.items()),
        "body": body,
        "page": page,
        "digests": shown,
        "leads": leading_matters(shown, 3),
        "rising": rising(states),
        "shares": town_shares(states),
        "ailing": [source for source in town.sources.all() if source.health != "ok"],
    }
    return render(request, "web/town.html", context)


@require_safe
def recaps(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """Return an Atom feed of recaps. Since feeds are copied in bulk, it quotes and names no resident."""
    town = get_object_or_404(Town, slug=slug) if slug else None
    body = request.GET.get("body", "")
    published = _meetings(town).filter(status=Status.ANALYSED, held=False, **{"body": body} if body else {})
    subject = ", ".join(filter(None, ["Recaps", town.name if town else None, body]))
    feed = Feed(request, subject, reverse("web:town", args=[slug]) if slug else reverse("web:home"))
    for digest in digests(published[:FEED_ENTRIES], with_terms=False):
        meeting = digest.meeting
        context = {"digest": digest, "meeting": meeting, "site": wording.full_url(request, "")}
        feed.add(
            title=f"{meeting.town}, {wording.heading(meeting)}",
            path=reverse("web:meeting", args=[meeting.key]),
            id=f"recap:{meeting.key}",
            html=render_to_string("web/parts/feed_recap.html", context),
            updated=meeting.added_at,
        )
    return feed.response()


def _meetings(town: Town | None) -> QuerySet[Meeting]:
    return queries.meetings().filter(town=town) if town else queries.meetings()
