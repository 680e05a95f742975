"""What views use to admit people, and to tell them why something was refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from townvoice.accounts.limits import TooOftenError
from townvoice.errors import TownVoiceError
from townvoice.library.store.transactions import StorageError

View = Callable[..., HttpResponse]
STORAGE_FAULT = "This could not be saved just now. Try again in a minute."


def _only(allowed: Callable[[User], bool]) -> Callable[[View], View]:
    """Return a decorator that lets into a view only the signed-in users for whom `allowed` is true."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return to_sign_in(request)
            if not allowed(account(request)):
                raise PermissionDenied
            return view(request, *arguments, **named)

        return guarded

    return guard


members_only = _only(lambda user: True)
editors_only = _only(lambda user: user.is_staff)
owner_only = _only(lambda user: user.is_superuser)


def account(request: HttpRequest) -> User:
    """Return the request's user, in a view that only those who are signed in can reach."""
    return cast(User, request.user)


def to_sign_in(request: HttpRequest) -> HttpResponse:
    # Most addresses that take a POST have no page to come back to.
    back = request.get_full_path() if request.method == "GET" else local_path(request.POST.get("next", ""))
    return redirect_to_login(back, "accounts:sign_in")


def local_path(url: str) -> str:
    """Return the URL if it stays on this site, and else ""."""
    return (
        url
        if url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
        else ""
    )


def onward(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    """Redirect to the `next` page that the form or the address names, or else to `otherwise`."""
    return redirect(local_path(request.POST.get("next") or request.GET.get("next", "")) or otherwise)


@contextmanager
def refusals(request: HttpRequest, form: BaseForm | None = None) -> Iterator[None]:
    """Catch a TownVoiceError in the block, and show it on the form or else at the top of the next page."""
    try:
        yield
    except TownVoiceError as error:
        # A storage fault names local folders.
        message = (
            STORAGE_FAULT if isinstance(error, StorageError) and not request.user.is_staff else str(error)
        )
        if isinstance(error, TooOftenError):
            request.META["townvoice.retry_after"] = error.seconds
        if form is None:
            messages.error(request, message)
        else:
            form.add_error(None, message)


def form_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a page with a form, with status 429 if a rate limit has refused the request."""
    response = render(request, template, context)
    if wait := request.META.get("townvoice.retry_after"):
        response.status_code = 429
        response["Retry-After"] = wait
    return response
