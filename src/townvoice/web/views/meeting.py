"""Browse a meeting: overview first, zoom and filter, details on demand."""

import json
import logging
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Status
from townvoice.library.published import related_passages
from townvoice.web import salience_chart
from townvoice.web.playback import media_type, playback
from townvoice.web.recap import recap_of
from townvoice.web.salience_chart import Stretch
from townvoice.web.topic_vector import topic_vector
from townvoice.web.transcript import Layout, layout_of

FIRST_TERMS = 4
MOST_TERMS = 6
LONGEST_TERM = 60
VERY_LONG = 5_000  # sentences, or about six hours
PLACES = frozenset({"s", "t", "turn", "from", "term", "add"})  # a link with one of these opens on the chart


def find_meeting(key: str) -> Meeting:
    return get_object_or_404(Meeting.objects.exclude(status=Status.REMOVED).select_related("town"), key=key)


def find_layout(key: str) -> Layout:
    """Return the layout of an analysed meeting that has sentences, or answer 404."""
    meeting = find_meeting(key)
    if meeting.status != Status.ANALYSED or not (layout := layout_of(meeting)).count:
        raise Http404
    return layout


@require_safe
def meeting(request: HttpRequest, key: str) -> HttpResponse:
    """Show a meeting's recap, chart and transcript, opened at the sentence that the address names."""
    meeting = find_meeting(key)
    if meeting.status != Status.ANALYSED or meeting.held or not (layout := layout_of(meeting)).count:
        return render(request, "web/meeting_missing.html", {"meeting": meeting})
    sentence = layout.sentence(position(request.GET, layout))
    placed = not PLACES.isdisjoint(request.GET)
    # The curves take a third of such a page's time and lie far below its recap, so the browser fetches them
    # later.
    curves_later = not placed and layout.count > VERY_LONG
    context = _chart(request.GET, layout, with_curves=not curves_later)
    context |= {
        "meeting": meeting,
        "view": layout.view,
        "sentence": sentence,
        "curves_later": curves_later,
        "vector": None if curves_later else topic_vector(layout.view.salience, sentence.number),
        "last_sentence": layout.count - 1,
        "transcript": mark_safe(layout.html(sentence.number, scroll=placed)),
        "offered_terms": list(dict.fromkeys([*layout.top_terms, *context["terms"]])),
        "most_terms": MOST_TERMS,
        "recap": recap_of(layout),
        "placed": placed,
        "playback": playback(meeting, sentence.start, editor=request.user.is_staff),
    }
    return render(request, "web/meeting.html", context)


@require_safe
def chart(request: HttpRequest, key: str) -> HttpResponse:
    """Return the salience chart alone, for the page's script to put in place."""
    return render(request, "web/parts/salience_chart.html", _chart(request.GET, find_layout(key)))


@require_safe
def vector(request: HttpRequest, key: str) -> HttpResponse:
    """Return the topic vector at a sentence, for the page's script to put in place."""
    layout = find_layout(key)
    drawn = topic_vector(layout.view.salience, position(request.GET, layout))
    return render(request, "web/parts/vector.html", {"meeting": layout.view.meeting, "vector": drawn})


@require_safe
def related(request: HttpRequest, key: str) -> HttpResponse:
    """Show the passages of other meetings that relate to a sentence."""
    layout = find_layout(key)
    meeting, number = layout.view.meeting, position(request.GET, layout)
    context: dict[str, Any] = {"meeting": meeting, "sentence": layout.sentence(number)}
    try:
        context["passages"] = related_passages(meeting, number)
    except TownVoiceError as error:  # the message names local files
        logging.getLogger("django").error("%s", error)
        context["unavailable"] = True
    page = "web/parts/passages.html" if "X-Fragment" in request.headers else "web/related.html"
    return render(request, page, context)


@require_safe
def recording(request: HttpRequest, key: str) -> HttpResponseBase:
    """Serve a meeting's local recording, to editors only."""
    if not request.user.is_staff:
        raise PermissionDenied
    if not (path := find_meeting(key).recording_file):
        raise Http404
    file = str(path)
    headers = [("Content-Type", media_type(file)), ("Accept-Ranges", "bytes")]
    response: HttpResponseBase = WhiteNoiseMiddleware.serve(StaticFile(file, headers), request)
    return response


def _number(query: QueryDict, name: str, default: int, most: int) -> int:
    """Return a whole number from the address, kept between 0 and `most`, or `default` if there is none."""
    try:
        return min(max(int(query.get(name, "")), 0), most)
    except ValueError:
        return default


def position(query: QueryDict, layout: Layout) -> int:
    """Return the number of the sentence that an address names, by `s`, by `turn` or by a second `t`.

    With none of those, it is the first sentence shown. A search's link adds the `word` that matched, which is
    looked for from that place on.
    """
    last, word = layout.count - 1, query.get("word", "")
    found = _number(query, "from", 0, last)
    if "turn" in query:
        turn = _number(query, "turn", 0, len(layout.view.turns))
        found = layout.sentence_of_turn(turn, _number(query, "at", 0, 10**9))
    elif "t" in query and layout.timed:
        found = layout.view.salience.sentence_at(_number(query, "t", 0, 10**9) + (0 if word else 0.99))
    return _number(query, "s", layout.sentence_with(word, found) if word else found, last)


def _chart(query: QueryDict, layout: Layout, *, with_curves: bool = True) -> dict[str, Any]:
    """Return the template context for the chart of the terms and the window that the address asks for."""
    typed = query.getlist("term") if "term" in query else layout.top_terms[:FIRST_TERMS]
    cleaned = (" ".join(term.lower().split())[:LONGEST_TERM] for term in [*typed, query.get("add", "")])
    terms = list(dict.fromkeys(filter(None, cleaned)))[-MOST_TERMS:]
    end = layout.count - 1
    first, last = sorted([_number(query, "from", 0, end), _number(query, "to", end, end)])
    window = Stretch(first, last)
    drawn = salience_chart.draw(
        layout.view.salience,
        terms if with_curves else [],
        window,
        layout.periods,
        layout.chapters,
        layout.mentions,
    )
    return {
        "chart": drawn,
        "terms": terms,
        "terms_json": json.dumps(terms),
    }
