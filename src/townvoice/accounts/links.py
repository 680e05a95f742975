"""One-time links, which stand in for default passwords and for e-mail. Each is a path on the site.

Only the newest link for an account, or for becoming the owner, works.
"""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from townvoice.accounts.models import LinkSecret
from townvoice.accounts.people import has_owner
from townvoice.library.store.transactions import writing

OWNER_LINK_LASTS = timedelta(days=1)


def owner_link() -> str | None:
    """Make a link that turns whoever opens it first into the owner. Returns None once the site has one."""
    if has_owner():
        return None
    _renew_secret(None)
    return reverse("accounts:claim", args=[_owner_signer().sign("owner")])


def is_owner_token(token: str) -> bool:
    try:
        _owner_signer().unsign(token, max_age=OWNER_LINK_LASTS)
    except BadSignature:
        return False
    return not has_owner()


def password_link(user: User) -> str:
    """Make a link that sets the password. It lasts three days, or until the account is next signed in to."""
    _renew_secret(user)
    return reverse("accounts:set_password", args=[user.pk, _password_tokens(user).make_token(user)])


def user_of_link(id: int, token: str) -> User | None:
    user = User.objects.filter(pk=id, is_active=True).first()
    return user if user and _password_tokens(user).check_token(user, token) else None


def _renew_secret(user: User | None) -> None:
    with writing():
        LinkSecret.objects.update_or_create(user=user, defaults={"secret": secrets.token_hex()})


def _secret(user: User | None) -> str:
    return LinkSecret.objects.filter(user=user).values_list("secret", flat=True).first() or ""


def _password_tokens(user: User) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt += _secret(user)
    return tokens


def _owner_signer() -> TimestampSigner:
    return TimestampSigner(sep=".", salt=f"townvoice.owner{_secret(None)}")
