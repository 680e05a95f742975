"""Template tags for the Desk's pages: `{% load editing %}`."""

import json
from typing import NamedTuple

from django import template
from django.http import HttpRequest
from django.urls import reverse

from townvoice.accounts.models import RemovalRequest
from townvoice.debate.threads import awaiting_judgement
from townvoice.library.models import Action, Correction, Meeting

register = template.Library()


class Tab(NamedTuple):
    label: str
    url: str
    waiting: int
    current: bool


@register.simple_tag
def desk_tabs(request: HttpRequest) -> list[Tab]:
    """Return the Desk's tabs for this editor, each with how many things are waiting there."""
    tabs = {
        "editing:review": ("Review", 0),
        "editing:add": ("Add a meeting", 0),
        "stories:desk": ("Stories", 0),
        "editing:speakers": ("Speakers", 0),
        "editing:agreement": ("Labelling", 0),
        "debate:moderation": ("Moderation", awaiting_judgement().count()),
        "accounts:removals": ("Removal requests", RemovalRequest.objects.filter(closed_at=None).count()),
    }
    if request.user.is_superuser:
        tabs |= {"editing:sources": ("Follow a town", 0), "accounts:people": ("People", 0)}
    here = max((url for url in map(reverse, tabs) if request.path.startswith(url)), key=len, default="")
    return [
        Tab(label, reverse(name), waiting, reverse(name) == here) for name, (label, waiting) in tabs.items()
    ]


@register.filter
def waiting_in(tabs: list[Tab]) -> int:
    return sum(tab.waiting for tab in tabs)


@register.filter
def last_words(text: str, count: int) -> str:
    words = text.split()
    return " ".join(["…"] * (len(words) > count) + words[-count:])


@register.filter
def fix_value(fix: Correction) -> str:
    """Return what a fix set, as the log shows it."""
    if fix.action == Action.SIDE:
        return "about no item" if len(fix.address["passages"]) < 2 else fix.value or "its item"
    if fix.action != Action.ITEM:
        return "" if fix.action == Action.VERIFY_ITEM else fix.value
    fields = json.loads(fix.value)
    if count := fields.get("count"):
        fields["count"] = "–".join(str(votes) for votes in count if votes is not None)
    said = [
        f"{name} {value}" if value else f"no {name}"
        for name, value in fields.items()
        if name != "evidence_words"
    ]
    return ", ".join(said) or "the words of its result"


@register.filter
def listen_link(meeting: Meeting, seconds: float | None) -> str:
    return meeting.play_link(seconds)


@register.filter
def alpha(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
