"""Keep closed accounts closed, and old roles and passwords void, when an older backup is restored."""

from collections.abc import Collection

from django.contrib.auth.models import User

from townvoice.accounts import people
from townvoice.library import takedowns
from townvoice.library.store.transactions import writing

KIND = "accounts"
LEAST_FIRST = ("suspended", "resident", "editor", "owner")


def record_account(instance: User, update_fields: Collection[str] | None, **_: object) -> None:
    """Update the record of takedowns for an account that has just been saved."""
    if update_fields != {"last_login"}:
        _record(instance, role=people.role_of(instance), password=instance.password)


def record_closing(instance: User, **_: object) -> None:
    _record(instance, role=None, password=None)


def revoke_again(**_: object) -> list[str]:
    """Give each restored account its latest password, and no more rights than it last had."""
    latest = {entry["account"]: entry for entry in takedowns.recorded(KIND)}
    lines = []
    with writing():
        for user in User.objects.all():
            if not (entry := latest.get(_identity(user))):
                continue
            if entry["role"] is None:
                people.close(user)
                lines.append("An account that was closed since the backup is closed again.")
                continue
            role = min(entry["role"], people.role_of(user), key=LEAST_FIRST.index)
            User.objects.filter(pk=user.pk).update(password=entry["password"], **people.ROLES[role])
            if role != people.role_of(user):
                lines.append(f"{user} is again: {role}.")
    return lines


def _record(user: User, **details: str | None) -> None:
    takedowns.record(KIND, _identity(user), {"account": _identity(user)} | details)


def _identity(user: User) -> str:
    """Return a string that identifies an account without its name, which is erased when it closes."""
    return f"{user.pk} {user.date_joined.isoformat()}"
