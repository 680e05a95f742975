"""Accounts and their roles."""

import re

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from townvoice.accounts.models import RetiredName, SiteRules
from townvoice.errors import TownVoiceError
from townvoice.library.store.transactions import writing

ROLES = {
    "resident": {"is_active": True, "is_staff": False, "is_superuser": False},
    "editor": {"is_active": True, "is_staff": True, "is_superuser": False},
    "owner": {"is_active": True, "is_staff": True, "is_superuser": True},
    "suspended": {"is_active": False, "is_staff": False, "is_superuser": False},
}
# ASCII alone, so that no name can pass for another. No @: names are public, and e-mail addresses are not.
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{1,29}")
NAME_RULE = "A name has 2 to 30 letters (a to z), digits, dots, hyphens or underscores."


def sign_up_is_open() -> bool:
    return SiteRules.objects.filter(sign_up_open=True).exists()


def set_sign_up(open: bool) -> None:
    with writing():
        SiteRules.objects.update_or_create(pk=1, defaults={"sign_up_open": open})


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def named(name: str) -> User | None:
    """Return the account with that name in any letter case, or None."""
    return User.objects.filter(username__iexact=name.strip()).first()


def find(name: str) -> User:
    if user := named(name):
        return user
    raise TownVoiceError(f'There is no account named "{name}". `townvoice account list` shows the names.')


def invite(name: str, role: str = "resident") -> User:
    """Make an account. Nobody can sign in to it until a `links.password_link` has set its password."""
    if not NAME.fullmatch(name := name.strip()):
        raise TownVoiceError(NAME_RULE)
    with writing():
        if named(name) or RetiredName.objects.filter(digest=_digest(name)).exists():
            raise TownVoiceError(f'The name "{name}" is taken. Choose another.')
        user = User(username=name, **_flags(role))
        user.set_unusable_password()
        user.save()
    return user


def close(user: User) -> None:
    """Delete an account and the words of its posts, and keep its name from being taken again."""
    with writing():
        RetiredName.objects.get_or_create(digest=_digest(user.username))
        User.objects.filter(pk=user.pk).delete()


def role_of(user: User) -> str:
    if not user.is_active:
        return "suspended"
    return "owner" if user.is_superuser else "editor" if user.is_staff else "resident"


def set_role(user: User, role: str) -> None:
    flags = _flags(role)
    with writing():
        owners = list(User.objects.filter(is_superuser=True))
        if owners == [user] and not flags["is_superuser"]:
            raise TownVoiceError(f"{user} is the only owner. Make someone else an owner first.")
        user.refresh_from_db()
        for flag, value in flags.items():
            setattr(user, flag, value)
        user.save(update_fields=list(flags))


def _digest(name: str) -> str:
    return salted_hmac("retired name", name.lower(), algorithm="sha256").hexdigest()


def _flags(role: str) -> dict[str, bool]:
    if flags := ROLES.get(role.strip().lower()):
        return flags
    raise TownVoiceError(f'"{role}" is not a role. Choose from {", ".join(ROLES)}.')
