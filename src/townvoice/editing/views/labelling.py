"""Editors label a meeting each on their own, seeing neither the model's labels nor one another's."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from townvoice.accounts.access import editors_only, refusals
from townvoice.editing import sheets
from townvoice.editing.sheets import boundaries, sections
from townvoice.errors import TownVoiceError
from townvoice.library import labelling
from townvoice.library.models import Labelling, Meeting, Turn
from townvoice.web.views.meeting import find_layout

TURNS_A_PAGE = 100
MEETINGS_A_PAGE = 10
MOST_DIFFERENCES = 200
MARKS = (
    ("", "", ""),
    ("comment", "Comment opens", "c"),
    ("hearing", "Hearing opens", "h"),
    ("other", "Period is over", "x"),
)
ROLES = (("public", "Public", "p"), ("official", "Official", "f"), ("other", "Other", "o"))


@editors_only
def label(request: HttpRequest, key: str) -> HttpResponse:
    """Show one page of an editor's own labelling sheet, or save it."""
    view, author = find_layout(key).view, request.user.get_username()
    meeting = view.meeting
    if not meeting.model:
        raise Http404
    page = Paginator(view.turns, TURNS_A_PAGE).get_page(request.GET.get("page"))
    edges, shown = [turn.edge for turn in view.turns], range(page.start_index() - 1, page.end_index())
    own, seen = labelling.labels_of(meeting, author), sheets.page_edges(edges, shown)
    marks, roles = boundaries(own["section"]), own["role"]
    finished = meeting.labellings.filter(author=author, finished=True).exists()
    if request.method == "POST":
        with refusals(request):
            if request.POST.get("words", meeting.fingerprint) != meeting.fingerprint:
                raise TownVoiceError(
                    "This meeting has just been given a new transcript. Label this page again."
                )
            first = request.POST.get("first", "")
            was_first = int(first) if first.isdecimal() and len(first) < 10 else shown.start
            sheets.enter(request.POST.dict(), was_first, request.POST.get("edges", seen), edges, marks, roles)
            go = request.POST.get("go", "")
            labelling.save_labels(
                meeting, author, sections(marks), roles, finished=finished or go == "finish"
            )
            messages.success(request, "Your labels are saved.")
            if go == "finish":
                return redirect("editing:comparison", key)
            return redirect(f"{request.path}?page={go if go.isdecimal() else page.number}")
    context = {"meeting": meeting, "page": page, "finished": finished, "marks": MARKS, "roles": ROLES}
    return render(request, "editing/label.html", context | {"edges": seen} | _rows(page, marks, roles))


@editors_only
def comparison(request: HttpRequest, key: str) -> HttpResponse:
    """Show how far the editors agree on a meeting and, to those who have finished it, where they differ."""
    view = find_layout(key).view
    meeting = view.meeting
    authors = list(
        meeting.labellings.filter(finished=True).order_by("author").values_list("author", flat=True)
    )
    context: dict[str, Any] = {
        "meeting": meeting,
        "authors": authors,
        "agreement": labelling.agreement(meeting),
    }
    if request.user.get_username() in authors:
        labels = [labelling.labels_of(meeting, author) for author in authors]
        given = ((turn, [_as_counted(own, turn.position) for own in labels]) for turn in view.turns)
        differences = [(turn, votes) for turn, votes in given if len(set(votes)) > 1]
        context |= {
            "own": True,
            "differences": differences[:MOST_DIFFERENCES],
            "difference_count": len(differences),
        }
    return render(request, "editing/comparison.html", context)


@editors_only
def overview(request: HttpRequest) -> HttpResponse:
    begun = Meeting.objects.filter(pk__in=Labelling.objects.values("meeting")).select_related("town")
    page = Paginator(begun.order_by("-date", "-id"), MEETINGS_A_PAGE).get_page(request.GET.get("page"))
    labellers = defaultdict(list)
    for own in (
        Labelling.objects.filter(meeting__in=list(page))
        .order_by("author")
        .values("meeting", "author", "finished")
    ):
        labellers[own["meeting"]].append(own)
    context = {
        "page": page,
        "rows": [(meeting, labellers[meeting.pk], labelling.agreement(meeting)) for meeting in page],
        "agreement": labelling.agreement(),
        "checked": Meeting.objects.filter(checked=True).count(),
    }
    return render(request, "editing/agreement.html", context)


def _rows(page: Page[Turn], marks: list[str], roles: list[str]) -> dict[str, Any]:
    inside, first = sections(marks), page.start_index() - 1
    return {
        "rows": [(turn, marks[turn.position], inside[turn.position], roles[turn.position]) for turn in page],
        "carried": inside[first - 1] if first else "other",
    }


def _as_counted(labels: labelling.Labels, turn: int) -> tuple[str, str]:
    """Return a turn's section and role as agreement counts them. A role counts only inside a period."""
    section = labels["section"][turn]
    return section, "" if section == "other" else labels["role"][turn]
