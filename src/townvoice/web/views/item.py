"""The list of decisions, and one item's page: what was decided, who spoke on which side, and its words."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from townvoice.errors import TownVoiceError
from townvoice.library import queries
from townvoice.library.models import Meeting
from townvoice.library.published import find_item
from townvoice.library.search import search_items
from townvoice.web.matters import DECIDED
from townvoice.web.playback import playback
from townvoice.web.recap import recap_of
from townvoice.web.search_form import SearchForm
from townvoice.web.transcript import layout_of

ITEMS_A_PAGE = 40


@require_safe
def items(request: HttpRequest) -> HttpResponse:
    """List the decisions, or the items that match the search form."""
    form = SearchForm(request)
    form.offer_choices()
    if not form.is_valid():
        return render(request, "web/items.html", {"form": form}, status=400)
    query = form.cleaned_data["q"]
    try:
        found = search_items(query, form.filters, editor=request.user.is_staff)
    except TownVoiceError as error:
        form.add_error("q", str(error))
        return render(request, "web/items.html", {"form": form}, status=400)
    if not (query or form.filters.only_remarks):
        found = found.filter(outcome__in=DECIDED)
    # Only ids are sorted, which is far quicker than sorting whole rows.
    page = Paginator(list(found.values_list("id", flat=True)), ITEMS_A_PAGE).get_page(
        form.cleaned_data["page"]
    )
    shown = queries.items().filter(id__in=page.object_list)
    return render(request, "web/items.html", {"form": form, "page": page, "items": shown})


@require_safe
def item(request: HttpRequest, id: str) -> HttpResponse:
    """Show one item. If a correction has made it part of another, redirect to that one."""
    found = find_item(id)
    if found is None:
        raise Http404
    if isinstance(found, Meeting):
        return render(request, "web/item_gone.html", {"meeting": found}, status=410)
    if found.id != id:
        return redirect("web:item", found.id)
    layout = layout_of(found.meeting)
    entries = {entry.item.position: entry for entry in recap_of(layout).entries}
    entry = next((entry for entry in entries.values() if entry.item.id == id), None)
    if entry is None:  # a correction took it away between the two readings
        return render(request, "web/item_gone.html", {"meeting": found.meeting}, status=410)
    meeting, position = layout.view.meeting, entry.item.position
    spoken = [speech.remark.turns for speech in entry.speeches]
    context = {
        "meeting": meeting,
        "item": entry.item,
        "entry": entry,
        "decision": entries[entry.matter.decision.position] if entry.matter.decision else None,
        "neighbours": [
            (label, entries[position + step].item)
            for label, step in (("Before", -1), ("After", 1))
            if position + step in entries
        ],
        "stretches": [entry.stretch, *(layout.stretch_of_turns(turns[0], turns[-1]) for turns in spoken)],
        "transcript": mark_safe(layout.turns_html(entry.stretch.first, entry.stretch.last + 1)),
        "playback": playback(meeting, entry.item.start, editor=request.user.is_staff),
    }
    return render(request, "web/item.html", context)
