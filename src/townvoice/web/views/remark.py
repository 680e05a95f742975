"""The page of one remark, at an address that outlasts corrections."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from townvoice.library.models import Meeting, Remark
from townvoice.library.published import find_remark
from townvoice.web.playback import playback
from townvoice.web.wording import citation, full_url


@require_safe
def remark(request: HttpRequest, id: str) -> HttpResponse:
    """Show one remark. If a correction has made it part of another, redirect to that one."""
    found = find_remark(id)
    if found is None:
        raise Http404
    if isinstance(found, Meeting):
        return render(request, "web/remark_gone.html", {"meeting": found}, status=410)
    if found.id != id:
        return redirect(reverse("web:remark", args=[found.id], query=request.GET))
    others = found.meeting.remarks
    around = {
        "Before": others.filter(key__lt=found.key).last(),
        "After": others.filter(key__gt=found.key).first(),
    }
    url, seconds = full_url(request, request.path), _word_seconds(found)
    # A partial quote's link names its second. Any other `t` plays the remark from its start.
    start = next((second for second in seconds if str(second) == request.GET.get("t")), found.start)
    context = {
        "remark": found,
        "meeting": found.meeting,
        "citation": citation(found, url),
        "partial_citation": citation(found, url + "?t={second}", time="{time}"),
        "word_seconds": seconds,
        "playback": playback(found.meeting, start, found.end, editor=request.user.is_staff),
        "neighbours": [(label, other) for label, other in around.items() if other],
    }
    return render(request, "web/remark.html", context)


def _word_seconds(remark: Remark) -> list[int]:
    """Return the second at which each of a remark's published words is said. Empty if there is no clock."""
    if remark.start is None:
        return []
    turns = [turn.as_plain() for turn in remark.meeting.turns.filter(position__in=remark.turns)]
    spoken = [(turn, word) for turn in turns for word in re.finditer(r"\S+", turn.text)]
    shown = remark.text.split()
    matcher = SequenceMatcher(None, shown, [word[0] for _, word in spoken])
    times = [remark.start] * len(shown)
    for shown_at, spoken_at, size in matcher.get_matching_blocks():
        for at, (turn, word) in enumerate(spoken[spoken_at : spoken_at + size], shown_at):
            times[at] = turn.time_at(word.start()) or remark.start
    # A mask or a cut, which nobody said, takes the time of the word before it.
    return [int(time) for time in accumulate(times, max)]
