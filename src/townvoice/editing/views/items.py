"""The page on which a meeting is corrected item by item: titles, decisions, sides and the agenda."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from townvoice.accounts.access import editors_only, refusals
from townvoice.editing import uploads
from townvoice.editing.item_forms import SIDES, AgendaForm, ItemForm, item_digest
from townvoice.editing.views.correcting import RECENT_FIXES
from townvoice.errors import TownVoiceError
from townvoice.library import item_corrections, upkeep
from townvoice.library.models import Item, Meeting, Status
from townvoice.library.published import Chapter, View, find_item
from townvoice.web.views.meeting import find_layout


def item_url(meeting: Meeting, id: str) -> str:
    return reverse("editing:items", args=[meeting.key], query={"item": id})


@editors_only
def items(request: HttpRequest, key: str) -> HttpResponse:
    """Show one item of a meeting for correcting, or do what its form asks."""
    view = find_layout(key).view
    if not view.chapters:
        messages.error(request, "This meeting has no items to correct: it is held, or is not in English.")
        return redirect("editing:meeting", key)
    chapter = _chapter(view, request.GET.get("item", ""))
    form = ItemForm(request, chapter.item)
    if (act := ACTS.get(request.POST.get("act", ""))) and not form.errors:
        with refusals(request, form if form.is_bound else None):
            if chapter.item.id != request.GET.get("item"):
                raise TownVoiceError("That item has changed since you opened it. Check it, and try again.")
            return act(request, chapter.item, form)
    return render(request, "editing/items.html", _item_context(request, view, chapter) | {"form": form})


@editors_only
def agenda(request: HttpRequest, key: str) -> HttpResponse:
    """Give a meeting the town's agenda, or take it off."""
    meeting, form = get_object_or_404(Meeting, key=key, status=Status.ANALYSED), AgendaForm(request)
    if "remove" in request.POST:
        with refusals(request):
            messages.success(request, upkeep.remove_agenda(meeting))
        return redirect("editing:agenda", key)
    if form.is_valid():
        with refusals(request, form):
            upkeep.use_agenda(meeting, uploads.read_sent_agenda(form.cleaned_data["agenda"]))
            messages.success(request, "The meeting is analysed again with this agenda.")
            return redirect("editing:items", key)
    context = {"meeting": meeting, "form": form, "agenda": upkeep.agenda_of(meeting)}
    return render(request, "editing/agenda.html", context)


def _save(request: HttpRequest, item: Item, form: ItemForm) -> HttpResponse:
    changes = form.changes() if form.is_bound else {}
    item_corrections.correct_item(item, **changes, author=request.user.get_username())
    messages.success(request, "The item is saved.")
    return redirect(item_url(item.meeting, item.id))


def _verify(request: HttpRequest, item: Item, form: ItemForm) -> HttpResponse:
    """Save what the editor changed, verify the item, and go on to the next that needs it."""
    if request.POST.get("seen") != item_digest(item):
        raise TownVoiceError("That item has changed since you opened it. Reload it, and check it again.")
    if form.is_bound and (changes := form.changes()):
        item_corrections.correct_item(item, **changes, author=request.user.get_username())
        item.refresh_from_db()
    item_corrections.verify_item(item, author=request.user.get_username())
    messages.success(request, f"“{item}” is marked as verified.")
    later = item.meeting.items.filter(position__gt=item.position)
    return redirect(item_url(item.meeting, next((each for each in later if not each.verified), item).id))


def _join(request: HttpRequest, item: Item, _: ItemForm) -> HttpResponse:
    item_corrections.join_item(item, author=request.user.get_username())
    messages.success(request, "The two are now one item.")
    joined = item.meeting.items.filter(first_word__lte=item.first_word).last() or item
    return redirect(item_url(item.meeting, joined.id))


def _side(request: HttpRequest, item: Item, _: ItemForm) -> HttpResponse:
    sent, meeting = request.POST, item.meeting
    remark = meeting.remarks.filter(id=sent.get("remark")).first()
    about = meeting.items.filter(id=sent.get("about")).first()
    if remark is None or (sent.get("about") and about is None):
        raise TownVoiceError("That remark or its item has changed since you opened it. Check it again.")
    item_corrections.set_item(remark, about, sent.get("stance", ""), author=request.user.get_username())
    if about == remark.item:
        return redirect(f"{item_url(meeting, item.id)}#{remark.id}")
    messages.success(request, f"The remark is now about {f'“{about}”' if about else 'no item'}.")
    return redirect(item_url(meeting, item.id))


ACTS: dict[str, Callable[[HttpRequest, Item, ItemForm], HttpResponse]] = {
    "save": _save,
    "verify": _verify,
    "join": _join,
    "side": _side,
}


def _chapter(view: View, id: str) -> Chapter:
    """Return the chapter of that item, else the first with a decision or a tally to verify."""
    asked = find_item(id) if id else None
    claims = (each for each in view.chapters if each.item.result or each.remarks)
    waiting = next((each for each in claims if not each.item.verified), view.chapters[0])
    return next((each for each in view.chapters if each.item == asked), waiting)


def _item_context(request: HttpRequest, view: View, chapter: Chapter) -> dict[str, Any]:
    """Return the template context for correcting one item."""
    item, log = chapter.item, view.meeting.corrections.order_by("-id")
    turn, result = view.turns[item.first_turn], view.evidence_span(item)
    return {
        "meeting": view.meeting,
        "item": item,
        "items": view.items,
        "following": next(iter(view.items[item.position + 1 :]), None),
        "seen": item_digest(item),
        "opening": turn.excerpt(item.first_offset, len(turn.original)),
        "result_turn": result and view.turns[result.turn],
        "remarks": [*chapter.remarks, *chapter.others],
        "sides": SIDES.items(),
        "recent_fixes": log[:RECENT_FIXES],
        "own_last_fix": log.filter(author=request.user.get_username(), undone_at=None).first(),
        "stay": item_url(view.meeting, item.id),
    }
