"""Rate limits. They are kept in the library, so a restart does not lift them."""

import ipaddress
import math
from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from townvoice.accounts.models import Attempt
from townvoice.errors import TownVoiceError
from townvoice.library.store.transactions import writing
from townvoice.words import counted


class Limit(NamedTuple):
    most: int
    minutes: int


LIMITS = {
    "sign-in to an account from an address": Limit(5, 15),
    "sign-in from an address": Limit(30, 15),
    # More than one address can use up, so that no single visitor can lock someone else out.
    "sign-in to an account": Limit(60, 60),
    "sign-up": Limit(10, 60),
    "post": Limit(20, 5),
    "kept draft": Limit(20, 60),
    "report": Limit(20, 60),
    "removal request": Limit(5, 60),
}


class TooOftenError(TownVoiceError):
    def __init__(self, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        minutes = math.ceil(self.seconds / 60)
        super().__init__(
            f"That is too many tries in a short time. Try again in {counted(minutes, 'minute')}."
        )


def spend(*uses: tuple[str, object]) -> list[int]:
    """Count one use of each (limit, by whom) pair, and return the ids that `refund` takes.

    If any of the limits is used up, nothing is counted and TooOftenError is raised.
    """
    now = timezone.now()
    fresh = [
        Attempt(
            bucket=salted_hmac(name, str(who), algorithm="sha256").hexdigest(),
            expires_at=now + timedelta(minutes=LIMITS[name].minutes),
        )
        for name, who in uses
    ]

    def refuse_if_used_up() -> None:
        for (name, _), attempt in zip(uses, fresh, strict=True):
            live = Attempt.objects.filter(bucket=attempt.bucket, expires_at__gt=now).order_by("-expires_at")
            if oldest := live[LIMITS[name].most - 1 :].first():
                raise TooOftenError(oldest.expires_at - now)

    refuse_if_used_up()  # first without the write lock, which a flood must not keep from everyone else
    with writing():
        refuse_if_used_up()
        Attempt.objects.filter(expires_at__lte=now).delete()
        return [attempt.pk for attempt in Attempt.objects.bulk_create(fresh)]


def refund(spent: list[int]) -> None:
    """Take back the uses that `spend` counted."""
    Attempt.objects.filter(pk__in=spent).delete()


def visitor(request: HttpRequest) -> str:
    """Return the visitor's address, or for IPv6 their /64 network, since one subscriber has all of it."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))
    return str(address)
