"""Search, as a page, as a spreadsheet and as a feed that serves as a keyword alert."""

import hashlib
from itertools import chain, islice
from typing import Any

from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBadRequest,
    HttpResponseBase,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.views.decorators.http import require_safe

from townvoice.library.queries import get_meeting
from townvoice.library.search import search as search_library
from townvoice.library.search import search_all
from townvoice.spreadsheet import csv_lines
from townvoice.web import hits, wording
from townvoice.web.feeds import Feed
from townvoice.web.search_form import SearchForm
from townvoice.web.timeline import hit_bars

HITS_A_PAGE = 20
FEED_ENTRIES = 100
MOST_ROWS = 20_000  # for visitors, since a download keeps one of the server's few threads busy


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request)
    form.offer_choices()
    if not form.is_valid():
        return render(request, "web/search.html", {"form": form}, status=400)
    asked = form.cleaned_data
    offset = (asked["page"] - 1) * HITS_A_PAGE
    results = search_library(
        asked["q"],
        form.filters,
        order=asked["order"],
        limit=HITS_A_PAGE,
        offset=offset,
        **_search_options(request, form),
    )
    bars = hit_bars(results.days, asked["since"], asked["until"])
    context = {
        "form": form,
        "asked": asked,
        "results": results,
        "bars": bars,
        "most_hits": max((bar.hits for bar in bars), default=0),
        "undated": results.days.get(None),
        "within": get_meeting(asked["meeting"]) if asked["meeting"] else None,
        "hits": [(hit, hits.path_in_meeting(hit), hits.marked(hit)) for hit in results.hits],
        "previous": asked["page"] - 1,
        "next": asked["page"] + 1 if offset + HITS_A_PAGE < results.total else None,
    }
    return render(request, "web/search.html", context)


@require_safe
def spreadsheet(request: HttpRequest) -> HttpResponseBase:
    """Stream every match of a search as CSV."""
    form = SearchForm(request)
    if not form.is_valid():
        return _refusal(form.faults)
    if not request.user.is_staff and _too_many(request, form):
        return _refusal([f"A download holds at most {MOST_ROWS:,} rows. Narrow it by words, town or date."])
    found = search_all(form.cleaned_data["q"], form.filters, **_search_options(request, form))
    rows = (hits.row(request, hit, names=request.user.is_staff) for hit in found)
    lines = csv_lines(list(hits.Row.model_fields), (row.model_dump() for row in rows))
    batches = iter(lambda: "".join(islice(lines, 100)), "")
    return StreamingHttpResponse(
        chain(["\ufeff"], batches),  # without the mark, Excel misreads UTF-8
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="townvoice-search.csv"'},
    )


@require_safe
def feed(request: HttpRequest) -> HttpResponse:
    """Return an Atom feed of a search's newest matches."""
    form = SearchForm(request)
    if not form.is_valid():
        return _refusal(form.faults)
    query = form.cleaned_data["q"]
    subject = [f"“{query}”" if query else "Public remarks", form.filters.topic, form.filters.town]
    page = f"{reverse('web:search')}?{request.GET.urlencode()}"
    atom = Feed(request, ", ".join(filter(None, subject)), page)
    for hit in search_library(
        query, form.filters, order="newest", limit=FEED_ENTRIES, **_search_options(request, form)
    ).hits:
        whole = hit.remark and hit.text == hit.remark.text
        passage = f"{hit.meeting.key}:{hashlib.sha256(hit.text.encode()).hexdigest()[:16]}"
        check = "Verified" if hit.remark and hit.remark.verified else "Unverified"
        atom.add(
            title=f"{hit.meeting.town}, {wording.heading(hit.meeting)}: “{hits.nameless_headline(hit)}”",
            path=hits.path(hit),
            id=hit.remark.id if hit.remark and whole else passage,
            html=escape(f"{hit.nameless_text} ({check} transcript.)"),
            updated=hit.meeting.added_at,
            categories=hit.remark.topics if hit.remark else [],
        )
    return atom.response()


def _search_options(request: HttpRequest, form: SearchForm) -> dict[str, Any]:
    """Return the options that say how far a search reaches: its scope, and whether an editor is asking."""
    return {"scope": form.cleaned_data["scope"], "editor": request.user.is_staff}


def _too_many(request: HttpRequest, form: SearchForm) -> bool:
    asked, options = form.cleaned_data["q"], _search_options(request, form)
    return search_library(asked, form.filters, order="newest", limit=0, **options).total > MOST_ROWS


def _refusal(faults: list[str]) -> HttpResponse:
    return HttpResponseBadRequest("\n".join(faults), content_type="text/plain; charset=utf-8")
