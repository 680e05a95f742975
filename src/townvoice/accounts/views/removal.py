"""Anyone may ask for something to be taken down, with no account."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import resolve
from django.utils import timezone
from django.views.decorators.http import require_POST

from townvoice.accounts import limits
from townvoice.accounts.access import editors_only, form_page, local_path, refusals
from townvoice.accounts.forms import RemovalForm
from townvoice.accounts.models import RemovalRequest
from townvoice.library.store.transactions import writing
from townvoice.web.views.meeting import find_layout, position

PAGE = 30
SENTENCE_PARAMETERS = ("s", "t", "turn")


def ask(request: HttpRequest) -> HttpResponse:
    page = local_path(request.POST.get("page") or _page_left(request))
    quote, form = _sentence_at(page), RemovalForm(request, initial={"page": page})
    if form.is_valid():
        with refusals(request, form):
            limits.spend(("removal request", limits.visitor(request)))
            with writing():
                RemovalRequest.objects.get_or_create(
                    **form.cleaned_data | {"page": page}, closed_at=None, defaults={"quote": quote}
                )
            messages.success(request, "Your request has gone to the editors.")
            return redirect(page or "/")
    return form_page(request, "accounts/removal.html", {"form": form, "about": page, "quote": quote})


@editors_only
def queue(request: HttpRequest) -> HttpResponse:
    asked = RemovalRequest.objects.order_by(F("closed_at").desc(nulls_first=True), "made_at")
    page = Paginator(asked, PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/removals.html", {"page": page})


@editors_only
@require_POST
def close(request: HttpRequest, id: int) -> HttpResponse:
    """Close a request, and erase all that its sender typed or chose: any of it may be the personal detail."""
    with refusals(request), writing():
        for asked in RemovalRequest.objects.filter(pk=id):
            asked.closed_at = asked.closed_at or timezone.now()
            asked.closed_by = asked.closed_by or request.user.get_username()
            asked.page, asked.text, asked.contact, asked.quote = urlsplit(asked.page).path, "", "", ""
            asked.save()
        messages.success(request, "The request is closed, and its words are erased.")
    return redirect("accounts:removals")


def _page_left(request: HttpRequest) -> str:
    """Return the page that the visitor came from, with the sentence that they had chosen on it."""
    named, left = request.GET.get("page", ""), request.headers.get("Referer", "")
    with suppress(ValueError):
        if named and (parts := urlsplit(left)).path == urlsplit(named).path and parts.query:
            return f"{parts.path}?{parts.query}"
    return named


def _sentence_at(page: str) -> str:
    """Return the published words of the sentence that an address names, since its number may later change."""
    parts = urlsplit(page)
    query = QueryDict(parts.query)
    with suppress(Http404):
        key = resolve(parts.path).kwargs.get("key")
        if key and any(name in query for name in SENTENCE_PARAMETERS):
            layout = find_layout(key)
            return layout.sentence(position(query, layout)).text
    return ""
