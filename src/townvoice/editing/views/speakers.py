"""A town's speakers: who is suggested to be one person, who comes often, and one person's remarks."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from townvoice.accounts.access import account, editors_only, onward, refusals
from townvoice.editing.choosing import chosen_town
from townvoice.library import jobs, people
from townvoice.library.models import PersonDecision, Town
from townvoice.library.people.suggestions import are_out_of_date
from townvoice.library.store.people import register_of

PAGE = 25
LATEST_DECISIONS = 8


@editors_only
def speakers(request: HttpRequest) -> HttpResponse:
    context = chosen_town(request)
    if town := context["town"]:
        if pending := are_out_of_date(town):
            jobs.enqueue("people", town.pk)
        pairs, waiting = people.suggested_pairs(town)
        sought = " ".join(request.GET.get("q", "").replace("\0", " ").split())[:200]
        page = Paginator(people.repeat_speakers(town, sought), PAGE).get_page(request.GET.get("page"))
        context |= {"pairs": pairs, "waiting": waiting, "pending": pending, "sought": sought, "page": page}
        context["people"] = people.find_people(town, [row["person"] for row in page]).values()
        context["decisions"] = town.person_decisions.reverse().defer("remarks")[:LATEST_DECISIONS]
    return render(request, "editing/speakers.html", context)


@editors_only
def person(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    town = get_object_or_404(Town, slug=slug)
    register = register_of(town.pk)
    key = register.current_key(key)
    if not (found := people.find_people(town, [key]).get(key)):
        messages.warning(request, "That speaker has no published remark now.")
        return _to_speakers(town)
    log = town.person_decisions.reverse().defer("remarks")
    context = {
        "town": town,
        "person": found,
        "confirmed": register.spelling(key),
        "page": Paginator(found.remarks, 2 * PAGE).get_page(request.GET.get("page")),
        "decisions": [each for each in log if key in map(register.current_key, each.people)],
    }
    return render(request, "editing/speaker.html", context)


@editors_only
@require_POST
def decide(request: HttpRequest, slug: str) -> HttpResponse:
    town, sent, author = get_object_or_404(Town, slug=slug), request.POST, account(request).username
    keys = sent.getlist("person")
    with refusals(request):
        if sent.get("action") == "apart" and len(keys) == 2:
            decision = people.keep_apart(town, keys[0], keys[1], author=author)
        elif sent.get("action") == "part" and len(keys) == 1:
            decision = people.part(town, keys[0], sent.getlist("remark"), author=author)
        elif sent.get("action") == "spell" or (sent.get("action") == "same" and len(keys) > 1):
            decision = people.confirm(town, keys, sent.get("name", ""), author=author)
        else:
            messages.error(request, "Tick at least two speakers who are one person.")
            return _to_speakers(town, request)
        messages.success(request, decision.summary)
    return _to_speakers(town, request)


@editors_only
@require_POST
def undo(request: HttpRequest, id: int) -> HttpResponse:
    decision = get_object_or_404(PersonDecision, pk=id)
    with refusals(request):
        people.undo(decision)
        messages.success(request, f"Undone: {decision.summary}")
    return _to_speakers(decision.town, request)


def _to_speakers(town: Town, request: HttpRequest | None = None) -> HttpResponse:
    """Go back to the page that the form was on, or else to the town's speakers."""
    address = reverse("editing:speakers", query={"town": town.slug})
    return onward(request, address) if request else redirect(address)
