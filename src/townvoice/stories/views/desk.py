"""The Desk's pages on which editors keep, name, merge and correct stories."""

import re

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from townvoice.accounts.access import editors_only, onward, refusals
from townvoice.editing.choosing import chosen_town
from townvoice.errors import TownVoiceError
from townvoice.library import jobs
from townvoice.library.models import Item, Remark, Town
from townvoice.library.store.transactions import writing
from townvoice.stories import deciding, reading
from townvoice.stories.models import Status, Story
from townvoice.stories.proposing import are_out_of_date
from townvoice.stories.quoting import quoted_in

MEETINGS_A_PAGE = 5
OUTCOMES = {"keep": Status.KEPT, "dismiss": Status.DISMISSED}
BELONGS = {"in": True, "out": False, "undo": None}


@editors_only
def stories(request: HttpRequest) -> HttpResponse:
    context = chosen_town(request)
    if town := context["town"]:
        if pending := are_out_of_date(town):
            jobs.enqueue("stories", town.pk)
        summaries = reading.summarise(list(town.stories.filter(merged_into=None).select_related("town")))
        summaries.sort(key=lambda summary: -summary.people)
        context |= {
            status: [each for each in summaries if each.story.status == status] for status in Status.values
        }
        context |= {"proposed": [each for each in context["proposed"] if each.meetings], "pending": pending}
    return render(request, "stories/desk.html", context)


@editors_only
@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    town = get_object_or_404(Town, slug=slug)
    with refusals(request):
        story = deciding.start(town, request.POST.get("name", ""), _typed_terms(request))
        messages.success(request, f"“{story}” is published. Check what has joined it.")
        return redirect("stories:edit", story.pk)
    return redirect(reverse("stories:desk", query={"town": slug}))


@editors_only
def story(request: HttpRequest, id: int) -> HttpResponse:
    try:
        story = deciding.whole_of(_still_there(id))
    except TownVoiceError as error:  # proposals are made anew while an editor reads the list
        messages.error(request, str(error))
        return redirect("stories:desk")
    if story.pk != id:
        if request.method == "POST":
            messages.error(request, f"Nothing was saved: someone has just merged that story into “{story}”.")
        return redirect("stories:edit", story.pk)
    typed = {"name": story.name, "terms": "\n".join(story.terms)}
    if request.method == "POST":
        typed = {name: request.POST.get(name, "") for name in typed}
        with refusals(request), writing():
            story.revision = _number(request.POST.get("revision", ""))
            deciding.describe(story, typed["name"], _typed_terms(request))
            if "keep" in request.POST:
                deciding.keep(story)
            messages.success(request, f"“{story}” is saved{' and published' * story.is_published}.")
            return redirect("stories:edit", id)
        story.refresh_from_db()
    page = Paginator(reading.meetings_of(story), MEETINGS_A_PAGE).get_page(request.GET.get("page"))
    choices = list(story.choices.all())
    ids = [choice.chosen_id for choice in choices]
    chosen = Remark.objects.in_bulk(ids) | Item.objects.in_bulk(ids)
    context = {
        "story": story,
        "typed": typed,
        "summary": reading.summarise([story])[0],
        "others": story.town.stories.filter(merged_into=None)
        .exclude(pk=id)
        .exclude(status=Status.DISMISSED)
        .order_by("status", "name"),
        "choices": [(choice, chosen[choice.chosen_id]) for choice in choices if choice.chosen_id in chosen],
        "page": page,
        "episodes": [(each, quoted_in(story, each)) for each in reading.episodes(story, list(page))],
    }
    return render(request, "stories/edit.html", context)


@editors_only
@require_POST
def act(request: HttpRequest, id: int) -> HttpResponse:
    """Keep, dismiss, merge or unmerge a story."""
    with refusals(request), writing():
        story, action = _still_there(id), request.POST.get("action", "")
        # What another editor has just decided is not reversed unseen. The same decision twice is harmless.
        if action in OUTCOMES and story.status not in (
            request.POST.get("seen_as", story.status),
            OUTCOMES[action],
        ):
            raise TownVoiceError(f"Another editor has just {story.status} “{story}”. Look again.")
        if action == "keep":
            deciding.keep(story)
            messages.success(request, f"“{story}” is published. New meetings will join it.")
        elif action == "dismiss":
            deciding.dismiss(story)
            messages.success(request, f"“{story}” is dismissed. You can still keep it later.")
        elif action == "merge":
            deciding.merge(story, into := _still_there(_number(request.POST.get("into", ""))))
            messages.success(request, f"“{story}” is now part of “{into}”.")
        elif action == "unmerge":
            deciding.unmerge(story)
            messages.success(request, f"“{story}” is a story of its own again.")
    return onward(request, reverse("stories:desk"))


@editors_only
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """Put a remark or an item in a story, or take it out, as the button says, such as `out:remark:ID`."""
    action, _, which = request.POST.get("choice", "").partition(":")
    kind, _, id = which.partition(":")
    if action not in BELONGS:
        raise Http404
    with refusals(request):
        story = _still_there(_number(request.POST.get("story", "")))
        chosen = (Item.objects if kind == "item" else Remark.objects).filter(id=id).first()
        if not chosen:
            raise TownVoiceError("That is no longer published. Reload the page.")
        deciding.choose(story, chosen, BELONGS[action])
        said = {"in": "is now in", "out": "is taken out of", "undo": "now goes by the terms of"}[action]
        messages.success(request, f"The {'item' if kind == 'item' else 'remark'} {said} “{story}”.")
    return onward(request, reverse("stories:desk"))


def _still_there(id: int) -> Story:
    if story := Story.objects.filter(pk=id).first():
        return story
    raise TownVoiceError("That story is no longer proposed, since the town's meetings have changed.")


def _number(typed: str) -> int:
    return int(typed) if re.fullmatch(r"[0-9]{1,15}", typed) else -1


def _typed_terms(request: HttpRequest) -> list[str]:
    return [term for term in re.split(r"[\r\n,;]", request.POST.get("terms", "")) if term.strip()]
