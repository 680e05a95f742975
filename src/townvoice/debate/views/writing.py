"""A sentence's page and a post's page, where residents write."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from townvoice.accounts import limits
from townvoice.accounts.access import account, form_page, members_only, onward, refusals
from townvoice.debate import answers, posting, threads
from townvoice.debate.drafts import keeps_drafts, take
from townvoice.debate.forms import PostForm, SentenceForm
from townvoice.debate.models import EMPTY, Passage, Post, State
from townvoice.debate.passages import chosen_passage, is_withheld, refresh_meeting, sentence_saying
from townvoice.library.models import Meeting
from townvoice.library.published import Sentence, View
from townvoice.web.transcript import layout_of
from townvoice.web.views.meeting import find_layout, position

CONTEXT = 3
MOST_THREADS = 30
MOST_QUESTIONS = 10


@keeps_drafts
def sentence(request: HttpRequest, key: str) -> HttpResponse:
    """Show a sentence with its threads, or take a new post on it."""
    view, form = find_layout(key).view, SentenceForm(request, initial=take(request))
    if form.is_valid():
        with refusals(request, form):
            sent = form.cleaned_data
            chosen_place = chosen_passage(view.meeting, sent["s"], sent["quote"])
            if form.is_approved():
                return _write(request, sent, chosen_place)
    chosen = _asked_sentence(request, view)
    context = sentence_context(request, view.meeting, chosen) | {"form": form}
    if "X-Fragment" in request.headers:
        return render(request, "debate/parts/panel.html", context)
    context["around"] = view.sentences[max(chosen.number - CONTEXT, 0) : chosen.number + CONTEXT + 1]
    context["earlier_questions"] = answers.questions_before(view.meeting)[:MOST_QUESTIONS]
    return form_page(request, "debate/sentence.html", context)


def sentence_context(request: HttpRequest, meeting: Meeting, sentence: Sentence) -> dict[str, Any]:
    """Return the template context for a sentence's threads, and for the questions that it answers."""
    refresh_meeting(meeting)
    here = threads.openers(request.user).filter(meeting=meeting, about__sentence=sentence.number)
    cited = threads.posts().filter(
        state=State.PUBLISHED,
        parent__state=State.PUBLISHED,
        cites__meeting=meeting,
        cites__sentence=sentence.number,
    )
    return {
        "meeting": meeting,
        "sentence": sentence,
        "withheld": is_withheld(sentence),
        "threads": threads.threads(here.reverse()[:MOST_THREADS], request.user),
        "answers": list({answer.parent_id: answer for answer in cited}.values())[:MOST_QUESTIONS],
    }


@keeps_drafts
def post(request: HttpRequest, id: int) -> HttpResponse:
    """Show a post in its thread, or take a reply to it."""
    found, form = get_object_or_404(threads.posts(), pk=id), PostForm(request, initial=take(request))
    thread = next(iter(threads.threads([found.thread or found], request.user)), [])
    if not (line := next((line for line in thread if line.post == found), None)):
        raise Http404
    if form.is_valid():
        with refusals(request, form):
            if form.is_approved():
                return _write(request, form.cleaned_data, found)
    context = {"focus": line, "thread": thread, "meeting": found.meeting, "form": form}
    return form_page(request, "debate/post.html", context)


@keeps_drafts
@members_only
def answer(request: HttpRequest, id: int) -> HttpResponse:
    """Mark a sentence of a later meeting as the answer to a question."""
    question, form = (
        get_object_or_404(threads.questions(), pk=id),
        SentenceForm(request, initial=take(request)),
    )
    [line] = threads.lines([question], request.user)
    later = list(answers.later_meetings(question.meeting))
    key = request.POST.get("meeting") or request.GET.get("meeting")
    meeting = next((each for each in later if not key or each.key == key), None)
    if key and not meeting:
        raise Http404
    if meeting and form.is_valid():
        with refusals(request, form):
            sent = form.cleaned_data
            cited = chosen_passage(meeting, sent["s"], sent["quote"])
            if form.is_approved():
                return _write(request, sent, question, cited)
    context = {"line": line, "question": question, "later": later, "meeting": meeting, "form": form}
    if meeting and ("s" in request.GET or "s" in request.POST):
        context["sentence"] = _asked_sentence(request, find_layout(meeting.key).view)
    elif meeting:
        words = request.GET.get("q", "").strip()[:200] or f"{question.text} {question.passage.text}"
        context["candidates"] = answers.likely_sentences(meeting, words)
    return form_page(request, "debate/answer.html", context)


@keeps_drafts
@members_only
def edit(request: HttpRequest, id: int) -> HttpResponse:
    found = get_object_or_404(threads.posts().exclude(state__in=EMPTY), pk=id)
    if found.author != request.user:
        raise PermissionDenied
    form = PostForm(request, initial=take(request) or {"relation": found.relation, "text": found.text})
    if form.is_valid():
        with refusals(request, form):
            if form.is_approved():
                limits.spend(("post", request.user.pk))
                posting.edit(found, form.cleaned_data["relation"], form.cleaned_data["text"])
                return _sent(request, found)
    return form_page(request, "debate/edit.html", {"post": found, "form": form})


@members_only
@require_POST
def delete(request: HttpRequest, id: int) -> HttpResponse:
    found = get_object_or_404(Post, pk=id)
    # Nobody here wrote an imported post, so an editor may delete it in its author's place.
    may_delete = found.author == request.user or (request.user.is_staff and found.author is None)
    if not may_delete and found.state != State.DELETED:  # a double tap finds it already gone
        raise PermissionDenied
    with refusals(request):
        posting.delete(found)
        messages.success(request, "The post is deleted.")
    return redirect("debate:meeting", found.meeting.key)


@members_only
@require_POST
def report(request: HttpRequest, id: int) -> HttpResponse:
    found = get_object_or_404(Post, pk=id, state=State.PUBLISHED)
    with refusals(request):
        limits.spend(("report", request.user.pk))
        posting.report(found, account(request), request.POST.get("reason", ""))
        messages.success(request, "Thank you. An editor will look at the post.")
    return onward(request, found.get_absolute_url())


def _write(
    request: HttpRequest, sent: dict[str, Any], on: Passage | Post, cites: Passage | None = None
) -> HttpResponse:
    limits.spend(("post", request.user.pk))
    return _sent(request, posting.write(account(request), on, sent["relation"], sent["text"], cites=cites))


def _sent(request: HttpRequest, written: Post) -> HttpResponse:
    if written.state == State.PUBLISHED:
        messages.success(request, "Your post is published.")
    else:
        messages.info(
            request, "Thank you. Only you and the editors see your post until one of them approves it."
        )
    return redirect(written)


def _asked_sentence(request: HttpRequest, view: View) -> Sentence:
    """Return the sentence that the request names. For a form, its quoted words outrank its number."""
    number = position(request.POST if "s" in request.POST else request.GET, layout_of(view.meeting))
    moved = sentence_saying(view, request.POST["quote"], number) if "quote" in request.POST else None
    return moved or view.sentences[number]
