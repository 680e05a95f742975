"""What the debate adds to other pages: `{% load debate %}`."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.template.context import Context

from townvoice.accounts.people import sign_up_is_open
from townvoice.debate import threads
from townvoice.debate.models import Post, State
from townvoice.debate.passages import refresh_meeting
from townvoice.debate.posting import LONGEST_POST
from townvoice.debate.relations import QUESTIONS, STATEMENTS
from townvoice.debate.views.writing import sentence_context
from townvoice.library.models import Meeting
from townvoice.library.published import Sentence
from townvoice.web.salience_chart import Stretch

THREADS_ON_AN_ITEM = 10

register = template.Library()
register.simple_tag(sign_up_is_open)


@register.inclusion_tag("debate/parts/panel.html", takes_context=True)
def sentence_panel(context: Context, meeting: Meeting, sentence: Sentence) -> dict[str, Any]:
    request = context["request"]
    return sentence_context(request, meeting, sentence) | {"request": request, "user": request.user}


@register.inclusion_tag("debate/parts/on_item.html", takes_context=True)
def posts_within(context: Context, meeting: Meeting, stretches: Sequence[Stretch]) -> dict[str, Any]:
    """List the threads on an item's own words, and on remarks about it made elsewhere in the meeting."""
    reader = context["request"].user
    refresh_meeting(meeting)
    openers = threads.openers(reader).filter(meeting=meeting).order_by("about__sentence", "made_at")
    sentences = {number for stretch in stretches for number in range(stretch.first, stretch.last + 1)}
    within = [id for id, number in openers.values_list("id", "about__sentence") if number in sentences]
    shown = openers.filter(id__in=within[:THREADS_ON_AN_ITEM])
    return {"meeting": meeting, "threads": threads.threads(shown, reader), "count": len(within)}


@register.inclusion_tag("debate/parts/fields.html")
def post_fields(form: Any, wants: str = "", *, answering: bool = False) -> dict[str, Any]:
    """Draw a post's fields.

    No relation is chosen beforehand, so that no post counts as an answer by default.
    """
    sent = (form.data or form.initial) if form else {}
    groups = {"It gives": STATEMENTS} if answering else {"Ask": QUESTIONS, "Say": STATEMENTS}
    return {
        "form": form,
        "groups": groups,
        "chosen": sent.get("relation") or (wants if answering else ""),
        "text": sent.get("text", ""),
        "wants": wants,
        "answering": answering,
        "longest": LONGEST_POST,
    }


@register.simple_tag
def debated_sentences(meeting: Meeting) -> str:
    """Return the numbers of a meeting's sentences that have a thread, with spaces between them."""
    refresh_meeting(meeting)
    numbers = threads.openers(threads.VISITOR).filter(meeting=meeting).exclude(about__sentence=None)
    return " ".join(map(str, numbers.order_by().values_list("about__sentence", flat=True).distinct()))


@register.simple_tag
def post_count(meeting: Meeting) -> int:
    return Post.objects.filter(meeting=meeting, state=State.PUBLISHED).count()
