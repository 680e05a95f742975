"""Keep what a resident has typed, even if their session has ended or the page has gone."""

from contextlib import suppress
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from townvoice.accounts import limits
from townvoice.accounts.access import View, local_path, to_sign_in
from townvoice.debate.posting import LONGEST_POST
from townvoice.errors import TownVoiceError

SESSION_KEY = "draft"


def keeps_drafts(view: View) -> View:
    """Wrap a view that takes a post, so that the text survives signing in and a page that has gone."""

    @wraps(view)
    def keeping(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
        if request.method == "POST" and not request.user.is_authenticated:
            return _after_signing_in(request)
        try:
            return view(request, *arguments, **named)
        except Http404:
            if not (text := request.POST.get("text") or take(request).get("text")):
                raise
            return _unsent(request, text, "What it was for has been deleted or taken down.", 410)

    return keeping


def take(request: HttpRequest) -> dict[str, str]:
    """Return the fields that were typed on this page before signing in, once. Empty if there are none."""
    draft = request.session.get(SESSION_KEY)
    is_here = draft and draft["page"] == request.get_full_path() and "X-Fragment" not in request.headers
    if is_here and request.user.is_authenticated:
        request.META[SESSION_KEY] = request.session.pop(SESSION_KEY)["fields"]
    return dict(request.META.get(SESSION_KEY, {}))


def _after_signing_in(request: HttpRequest) -> HttpResponse:
    text, page = request.POST.get("text", ""), local_path(request.POST.get("next", ""))
    if not text.strip():
        return to_sign_in(request)
    if len(text) <= 2 * LONGEST_POST:
        with suppress(TownVoiceError):
            limits.spend(("kept draft", limits.visitor(request)))
            request.session.clear_expired()  # and with them the drafts that nobody came back for
            fields = {"text": text, "relation": request.POST.get("relation", "")[:50]}
            request.session[SESSION_KEY] = {"page": page or request.path, "fields": fields}
            messages.info(request, "You were signed out. Sign in, and your post will be there to send.")
            return to_sign_in(request)
    return _unsent(request, text, "You were signed out.", 403)


def _unsent(request: HttpRequest, text: str, reason: str, status: int) -> HttpResponse:
    return render(request, "debate/unsent.html", {"text": text, "reason": reason}, status=status)
