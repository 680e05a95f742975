"""The queue of remarks to review, and the page on which a meeting is corrected turn by turn."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from townvoice.accounts.access import editors_only, onward, refusals
from townvoice.editing import bench, fixes, withheld
from townvoice.editing.forms import FixForm
from townvoice.library import corrections, labelling
from townvoice.library.models import Correction, Meeting, Remark, Town
from townvoice.library.published import View
from townvoice.revision.fixes import HIDING
from townvoice.web.playback import playback
from townvoice.web.views.meeting import find_layout

PAGE = 30
BEFORE, AFTER = 2, 3
RECENT_FIXES = 6
EXPLAINED_AT_ONCE = 20_000  # words; a longer meeting's reasons follow the page, so as not to hold it up


def turn_url(meeting: Meeting, turn: int) -> str:
    return f"{reverse('editing:meeting', args=[meeting.key])}?turn={turn}"


@editors_only
def review(request: HttpRequest) -> HttpResponse:
    """List the unverified remarks, the least confident first."""
    town = request.GET.get("town")
    meetings = Meeting.objects.filter(town__slug=town) if town else Meeting.objects.all()
    there = {"meeting__town__slug": town} if town else {}
    # SQLite's index serves `in`, but not a bare truth test. Counting the unverified would read them all.
    pages = Paginator(corrections.to_review().filter(verified__in=[False], **there), PAGE)
    verified = Remark.objects.filter(verified__in=[True], **there).count()
    pages.count = meetings.aggregate(all=Sum("remark_count", default=0))["all"] - verified
    context = {"page": pages.get_page(request.GET.get("page")), "towns": Town.objects.all()}
    return render(request, "editing/review.html", context | {"held": meetings.filter(held=True)})


@editors_only
def meeting(request: HttpRequest, key: str) -> HttpResponse:
    """Show one turn of a meeting for correcting, or make the fix that its form sent."""
    form = FixForm(request)
    if form.is_valid():
        with refusals(request, form):
            return _fix(request, get_object_or_404(Meeting, key=key), dict(form.cleaned_data))
    view = find_layout(key).view
    at = _position(request.POST or request.GET, view)
    if "X-Fragment" in request.headers:
        return render(request, "editing/parts/reasons.html", {"reasons": bench.reasons(view.meeting, at)})
    return render(request, "editing/meeting.html", _turn_context(request, view, at) | {"form": form})


@editors_only
def log(request: HttpRequest, key: str) -> HttpResponse:
    meeting = find_layout(key).view.meeting
    page = Paginator(meeting.corrections.order_by("-id"), PAGE).get_page(request.GET.get("page"))
    return render(request, "editing/log.html", {"meeting": meeting, "page": page})


@editors_only
@require_POST
def undo(request: HttpRequest, id: int) -> HttpResponse:
    """Undo a fix, or redo it."""
    correction, again = get_object_or_404(Correction, pk=id), "redo" in request.POST
    with refusals(request):
        before = bench.appearance(correction.meeting)
        (corrections.redo if again else corrections.undo)(correction)
        done = f"The fix ({correction.action}) is {'made again' if again else 'undone'}."
        if bench.appearance(correction.meeting) == before:
            done += " Nothing has changed: the model or another fix says the same."
        messages.success(request, done)
    return onward(request, f"{reverse('editing:meeting', args=[correction.meeting.key])}?fix={id}")


@editors_only
@require_POST
def check(request: HttpRequest, key: str) -> HttpResponse:
    meeting, checked = get_object_or_404(Meeting, key=key), request.POST.get("checked") == "yes"
    with refusals(request):
        labelling.set_checked(meeting, checked, author=request.user.get_username())
        messages.success(request, f"The meeting is {'now' if checked else 'no longer'} marked as checked.")
    return onward(request, turn_url(meeting, 0))


def _fix(request: HttpRequest, meeting: Meeting, sent: dict[str, Any]) -> HttpResponse:
    """Make the fix that a form sent, and go on to the turn that the editor should see next."""
    name, _, carried = sent.pop("fix").partition(":")
    meeting.revision = sent.pop("revision")
    sent |= {"item" if name == "item start" else "value": carried} if carried else {}
    # Another editor's fix elsewhere in the meeting need not stop this one.
    if (seen := sent.pop("seen")) and name != "section":
        view = find_layout(meeting.key).view
        if (turn := bench.turn_as_seen(view, seen, sent["turn"])) is not None:
            meeting.revision, sent["turn"] = view.meeting.revision, turn
    messages.success(
        request, fixes.apply(name, fixes.FixRequest(meeting, request.user.get_username(), **sent))
    )
    following = corrections.to_review(meeting).first() if name == "verify" else None
    return redirect(turn_url(meeting, following.turns[0] if following else sent["turn"]))


def _position(query: QueryDict, view: View) -> int:
    """Return the turn that an address names, by position, number, sentence or fix.

    If it names none, return the first turn of the least confident remark.
    """
    given = {
        name: int(typed) for name in query if (typed := str(query[name])).isdecimal() and len(typed) < 10
    }
    if "turn" in given or "number" in given:
        return min(given.get("turn", max(given.get("number", 1) - 1, 0)), len(view.turns) - 1)
    if "s" in given:
        return view.salience.sentences[min(given["s"], len(view.salience.sentences) - 1)].turn
    if "fix" in given and (fix := view.meeting.corrections.filter(pk=given["fix"]).first()):
        return next(iter(bench.turns_of(fix, view)), 0)
    unverified = (remark for remark in view.remarks if not remark.verified)
    doubted = min(unverified, key=lambda remark: remark.confidence, default=None)
    return doubted.turns[0] if doubted else 0


def _turn_context(request: HttpRequest, view: View, at: int) -> dict[str, Any]:
    """Return the template context for correcting the turn at a position."""
    meeting, turn = Meeting.objects.select_related("town").get(pk=view.meeting.pk), view.turns[at]
    remark, waiting = bench.remark_at(meeting, at), list(corrections.to_review(meeting))
    previous_remark, next_remark = bench.neighbours_in_review(waiting, remark)
    period, log = bench.period_around(view.turns, at), meeting.corrections.order_by("-id")
    explained_at_once = meeting.words <= EXPLAINED_AT_ONCE or "why" in request.GET
    own = remark.turns if remark else [at]  # a remark is shown whole, since it is verified whole
    return {
        "meeting": meeting,
        "revision": view.meeting.revision,
        "turn": turn,
        "turn_count": len(view.turns),
        "before": view.turns[max(min(at - BEFORE, *own), 0) : at],
        "after": view.turns[at + 1 : max(at + AFTER, *own) + 1],
        "hidden_words": [] if turn.withheld else bench.hidden_words(turn),
        "seen": bench.turn_digest(view, at),
        "astray": log.filter(lost=True, undone_at=None, action__in=HIDING),
        "period": {"first": period[0] + 1, "last": period[-1] + 1},
        "remark": remark,
        "item": next((item for item in reversed(view.items) if item.first_turn <= at), None),
        "next_item": next((item for item in view.items if item.first_turn > at), None),
        "withholding": bench.withholding(remark, view) if remark and remark.withheld else None,
        "other_parts": withheld.other_parts(remark, view.turns) if remark and remark.withheld else (),
        "around_withheld": withheld.turns_around(remark, view.turns) if remark and remark.withheld else (),
        "follows_a_remark": remark and meeting.remarks.filter(key__lt=remark.key).exists(),
        "topics": bench.topic_names() if remark else (),
        "reasons": bench.reasons(view.meeting, at) if explained_at_once else None,
        "waiting": waiting,
        "previous_remark": previous_remark,
        "next_remark": next_remark,
        "perhaps_missed": bench.perhaps_missed(view.turns),
        "recent_fixes": log[:RECENT_FIXES],
        "own_last_fix": log.filter(author=request.user.get_username(), undone_at=None).first(),
        "playback": playback(meeting, turn.start, editor=True),
    }
