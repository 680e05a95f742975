"""The owner follows a town's channel or portal, and sees how each one is doing."""

import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from townvoice.accounts.access import owner_only, refusals
from townvoice.editing import syncing
from townvoice.editing.analysing import TERMINAL_ADVICE
from townvoice.editing.forms import DetailsForm
from townvoice.editing.models import Schedule
from townvoice.library.adding import follow as following
from townvoice.library.adding import sync_lock
from townvoice.library.models import Meeting, Source, Status, Town
from townvoice.library.store.transactions import writing
from townvoice.sources.selection import Selection

FIRST_SYNC_REACHES = datetime.timedelta(days=90)
FAILURES_SHOWN = 3


def _phrases_field(label: str, help_text: str) -> forms.CharField:
    lines = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=1000, widget=lines)


class FollowForm(DetailsForm):
    field_order = ["url", "town", "date", "body"]
    url = forms.CharField(
        label="The town’s video channel or meeting portal",
        help_text="YouTube, Granicus, Legistar, CivicClerk, PrimeGov, Cablecast or a podcast feed.",
        max_length=2000,
    )
    match = _phrases_field("Only titles that hold", "Optional. One phrase to a line.")
    exclude = _phrases_field("No titles that hold", "Optional. One phrase to a line.")

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, **options)
        del self.fields["play_url"]
        date, body = self.fields["date"], self.fields["body"]
        date.label = "Meetings from"
        date.help_text = "Clear it for the whole archive. Without captions, each can take hours."
        body.help_text = "Optional. Otherwise each meeting keeps the one that it is listed under."

    def phrases(self, name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, self.cleaned_data[name].splitlines())))


@owner_only
def sources(request: HttpRequest, id: int | None = None) -> HttpResponse:
    """List the sources, beside a form that follows another or, given its id, changes one."""
    changed = get_object_or_404(Source, pk=id) if id else None
    form = FollowForm(request, initial=_initial(changed))
    if form.is_valid():
        with refusals(request, form):
            source = _save(form, changed)
            syncing.sync_soon(source)
            messages.success(request, f"Following {source.town}. Its list of meetings is being read.")
            return redirect("editing:sources")
    is_syncing = Schedule.objects.exclude(fetching="").exists() and sync_lock.is_syncing()
    rows = [_row(source, is_syncing) for source in following.find_sources()]
    context = {"rows": rows, "is_busy": any(row["is_busy"] for row in rows)}
    if "X-Fragment" in request.headers:
        return render(request, "editing/parts/sources.html", context)
    hours = syncing.INTERVAL // datetime.timedelta(hours=1)
    context |= {"form": form, "changed": changed, "towns": Town.objects.all(), "hours": hours}
    return render(request, "editing/sources.html", context)


@owner_only
@require_POST
def act(request: HttpRequest, id: int) -> HttpResponse:
    """Sync a source now, pause its schedule or stop following it. One that is already gone is no error."""
    source, action = Source.objects.filter(pk=id).first(), request.POST.get("action")
    with refusals(request):
        if source and action == "sync":
            syncing.sync_soon(source)
        elif source and action == "pause":
            with writing():
                Schedule.objects.filter(source=source).delete()
            messages.success(
                request, f"{source.town} is paused. A meeting that is under way will be finished."
            )
        elif source and action == "unfollow":
            messages.success(request, f"No longer following {source.town}. Its meetings stay.")
            following.unfollow(source)
    return redirect("editing:sources")


def _initial(source: Source | None) -> dict[str, object]:
    if source is None:
        return {"date": str(datetime.date.today() - FIRST_SYNC_REACHES)}
    kept = {name: getattr(source, name) for name in ("url", "body", "match", "exclude")}
    return kept | {"town": source.town.name, "date": str(source.since or "")}


def _save(form: FollowForm, changed: Source | None) -> Source:
    sent = form.cleaned_data
    # The form does not offer these two filters, which `townvoice follow` may have set.
    until, min_minutes = (changed.until, changed.min_minutes) if changed else (None, 0)
    selection = Selection(form.phrases("match"), form.phrases("exclude"), sent["date"], until, min_minutes)
    with writing():
        source = following.save_source(sent["url"], sent["town"], body=sent["body"], selection=selection)
        if changed and changed != source:
            following.unfollow(changed)
    return source


def _row(source: Source, is_syncing: bool) -> dict[str, Any]:
    schedule = Schedule.objects.filter(source=source).first()
    failed = Meeting.objects.filter(source=source, status=Status.FAILED).order_by("-date")
    fetching = schedule.fetching if schedule and is_syncing else ""
    return following.source_row(source) | {
        "source": source,
        "schedule": schedule,
        "fetching": fetching,
        "is_busy": bool(schedule and (fetching or schedule.is_due or not source.checked_at)),
        "error": TERMINAL_ADVICE.sub("", source.error),
        "failures": [TERMINAL_ADVICE.sub("", meeting.error) for meeting in failed[:FAILURES_SHOWN]],
    }
