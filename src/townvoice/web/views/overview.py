"""The front page, and the pages of topics, meetings and sources."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from townvoice.library import queries
from townvoice.library.models import Source, Status, Town
from townvoice.library.store.towns import matching_towns
from townvoice.web.matters import digests, leading_matters
from townvoice.web.rising import rising
from townvoice.web.search_form import SearchForm
from townvoice.web.trends import town_shares, town_states, trends

LATEST_MEETINGS = 12  # among which the front page looks for contested items
MEETINGS_A_PAGE = 50
TOWNS_A_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    towns = town_states()
    shares = town_shares(towns)
    latest = digests(queries.meetings().filter(status=Status.ANALYSED, held=False)[:LATEST_MEETINGS])
    context = {
        "town_count": len(towns),
        "meeting_count": sum(town.meetings for town in towns),
        "remark_count": sum(town.remarks for town in towns),
        "digests": latest,
        "leads": leading_matters(latest, 3),
        "rising": rising(towns),
        "shares": sorted(shares, key=lambda each: -each.town.remarks)[:3],
        "trends": trends(shares)[:3],
        "ailing": [source for source in Source.objects.select_related("town") if source.health != "ok"],
    }
    return render(request, "web/home.html", context)


@require_safe
def topics(request: HttpRequest) -> HttpResponse:
    every_town = towns = town_states()
    chosen: Town | None = None
    if typed := request.GET.get("town"):
        if not (chosen := next(iter(matching_towns(typed)), None)):
            raise Http404
        towns = [town for town in every_town if town.slug == chosen.slug]
    shares = town_shares(towns)
    context = {
        "towns": every_town,
        "chosen": chosen,
        "rising": rising(towns),
        "trends": trends(shares),
        "page": Paginator(shares, TOWNS_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "web/topics.html", context)


@require_safe
def meetings(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request)
    form.offer_choices()
    if not form.is_valid():
        return render(request, "web/meetings.html", {"form": form}, status=400)
    found = queries.meetings(form.filters, kind=None).exclude(status__in=[Status.REMOVED, Status.DUPLICATE])
    page = Paginator(found, MEETINGS_A_PAGE).get_page(form.cleaned_data["page"])
    return render(request, "web/meetings.html", {"form": form, "page": page})


@require_safe
def sources(request: HttpRequest) -> HttpResponse:
    followed = sorted(Source.objects.select_related("town"), key=lambda s: (s.health == "ok", s.town.name))
    return render(request, "web/sources.html", {"sources": followed})
