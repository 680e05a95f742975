"""Signing in, up and out, and passwords."""

from django.contrib import auth, messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from townvoice.accounts import forms, limits, links, people
from townvoice.accounts.access import account, form_page, members_only, onward, refusals
from townvoice.errors import TownVoiceError
from townvoice.library.store.transactions import writing

LINK_USED = "This link has just been used."


def sign_in(request: HttpRequest) -> HttpResponse:
    form = forms.SignInForm(request)
    if form.is_valid():
        with refusals(request, form):
            auth.login(request, _authenticated(request, **form.cleaned_data))
            return onward(request)
    return form_page(request, "accounts/sign_in.html", {"form": form, "open": people.sign_up_is_open()})


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return redirect("/")


def sign_up(request: HttpRequest) -> HttpResponse:
    if not people.sign_up_is_open():
        return render(request, "accounts/sign_up_closed.html", status=403)
    form = forms.SignUpForm(request)
    if form.is_valid():
        with refusals(request, form):
            limits.spend(("sign-up", limits.visitor(request)))
            password = make_password(form.cleaned_data["password"])  # slow, so before the write lock
            with writing():
                _enter(request, people.invite(form.cleaned_data["name"]), password)
            messages.success(
                request, "Your account is ready. An editor reads your first post before it shows."
            )
            return onward(request)
    return form_page(request, "accounts/sign_up.html", {"form": form})


def claim(request: HttpRequest, token: str) -> HttpResponse:
    """Let whoever opens the one-time owner link make the site's first account."""
    if not links.is_owner_token(token):
        return render(request, "accounts/link_spent.html", status=410)
    form = forms.SignUpForm(request)
    if form.is_valid():
        with refusals(request, form):
            password = make_password(form.cleaned_data["password"])
            with writing():
                if people.has_owner():
                    raise TownVoiceError(LINK_USED)
                _enter(request, people.invite(form.cleaned_data["name"], "owner"), password)
            messages.success(request, "You now own this site, and are its first editor.")
            return redirect("accounts:people")
    return form_page(request, "accounts/claim.html", {"form": form})


def set_password(request: HttpRequest, id: int, token: str) -> HttpResponse:
    if not (user := links.user_of_link(id, token)):
        return render(request, "accounts/link_spent.html", status=410)
    form = forms.NewPasswordForm(request)
    if form.is_valid():
        with refusals(request, form):
            password = make_password(form.cleaned_data["password"])
            with writing():
                if not links.user_of_link(id, token):
                    raise TownVoiceError(LINK_USED)
                _enter(request, user, password)
            messages.success(request, f"Your password is set, and you are signed in as {user}.")
            return redirect("/")
    return form_page(request, "accounts/set_password.html", {"form": form, "person": user})


@members_only
def profile(request: HttpRequest) -> HttpResponse:
    form, user = forms.ChangePasswordForm(request), account(request)
    if form.is_valid():
        with refusals(request, form):
            _authenticated(request, user.username, form.cleaned_data["present"])
            user.set_password(form.cleaned_data["password"])
            user.save(update_fields=["password"])
            auth.update_session_auth_hash(request, user)
            messages.success(request, "Your password is changed, and your other devices are signed out.")
            return redirect("accounts:profile")
    return form_page(request, "accounts/profile.html", {"form": form, "role": people.role_of(user)})


@members_only
def close(request: HttpRequest) -> HttpResponse:
    form, user = forms.CloseAccountForm(request), account(request)
    if user.is_staff:  # corrections and labels are signed with the name, which must not pass to a stranger
        raise PermissionDenied
    if form.is_valid():
        with refusals(request, form):
            try:
                _authenticated(request, user.username, form.cleaned_data["present"])
            except TownVoiceError:
                if people.named(user.username):  # else a double tap has just closed it
                    raise
            people.close(user)
            auth.logout(request)
            messages.success(request, "Your account and your posts are deleted.")
            return redirect("/")
    return form_page(request, "accounts/close.html", {"form": form})


def _authenticated(request: HttpRequest, name: str, password: str) -> User:
    """Return the account that a name and password open, or refuse them.

    A try counts against the rate limits before it is checked, so that many at once cannot slip by, and a
    right one is refunded.
    """
    known, address = people.named(name), limits.visitor(request)
    name = known.username if known else name
    spent = limits.spend(
        ("sign-in to an account from an address", (name.lower(), address)),
        ("sign-in from an address", address),
        ("sign-in to an account", name.lower()),
    )
    user = auth.authenticate(request, username=name, password=password)
    # Only someone who knows the password learns that the account is suspended.
    if known and not known.is_active and known.check_password(password):
        raise TownVoiceError("This account is suspended. You can still read the site. Ask its owner why.")
    if not isinstance(user, User):
        raise TownVoiceError("That name and password do not match an account.")
    limits.refund(spent)
    return user


def _enter(request: HttpRequest, user: User, hashed_password: str) -> None:
    """Set an account's password, and sign in to it."""
    user.password = hashed_password
    user.save(update_fields=["password"])
    auth.login(request, user)
