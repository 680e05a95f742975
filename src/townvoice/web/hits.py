"""A search hit as a link, as marked-up words, and as a row of the CSV and the API."""

import copy
import datetime

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from ninja import Field, Schema

from townvoice.library.export.records import agenda_item_of
from townvoice.library.search.hits import Hit
from townvoice.meeting import CUT
from townvoice.web import wording


class Row(Schema):
    """A public remark, or a passage of any speech or document."""

    id: str | None = Field(description="The remark’s lasting id. Null for other speech.")
    meeting: str = Field(description="The meeting’s id.")
    town: str
    body: str
    date: datetime.date | None
    kind: str = Field(description="comment, hearing or other.")
    start: float | None = Field(description="Seconds into the recording.")
    end: float | None
    name: str | None = Field(description="As heard. In lists it is given to editors only.")
    topic: str | None = Field(description="The main topic.")
    topics: list[str] = Field(description="Up to three topics, the main one first.")
    confidence: float | None = Field(description="That it is a remark of this kind.")
    verified: bool = Field(description="An editor has checked the words against the recording.")
    text: str = Field(description="[…] is a cut, and [withheld] a personal detail or a redaction.")
    url: str = Field(description="Its page on this site.")
    recording: str = Field(description="The town’s own recording from that moment, if there is one.")
    item_id: str | None = Field(description="The item that the remark is about, if any.")
    agenda_item: str | None = Field(description="That item’s title, or else that of the one in hand.")
    stance: str | None = Field(description="On that item: for, against, mixed, unclear or none.")
    stance_verified: bool = Field(description="An editor has checked the stance.")


def path(hit: Hit) -> str:
    """Return the address of a hit's page: its remark's, or else the meeting's at that place."""
    return reverse("web:remark", args=[hit.remark.id]) if hit.remark else path_in_meeting(hit)


def path_in_meeting(hit: Hit) -> str:
    """Return the address of the meeting's page, opened on a sentence that matches."""
    # A time outlasts corrections, but whole seconds cannot tell two sentences apart, so the word is named
    # too.
    place: dict[str, int | str] = (
        {"turn": hit.turn, "at": hit.offset} if hit.start is None else {"t": int(hit.start)}
    )
    if hit.matches:
        place["word"] = hit.snippet[slice(*hit.matches[0])].split()[0]
    return reverse("web:meeting", args=[hit.meeting.key], query=place)


def headline(hit: Hit) -> str:
    """Return the words that stand for a hit: its snippet or, with no query, its remark's gist."""
    return wording.headline(hit.remark) if hit.remark and not hit.matches else _with_cuts(hit.snippet)


def nameless_headline(hit: Hit) -> str:
    """Return a hit's headline for a feed, cut from words in which the public speakers' names are masked."""
    if hit.remark and not hit.matches:
        remark = copy.copy(hit.remark)
        remark.text, remark.gist = remark.nameless_text, remark.nameless_gist
        return wording.headline(remark)
    text = hit.nameless_text
    match = text.find(hit.snippet[slice(*hit.matches[0])]) if hit.matches else 0
    words = text.split()
    first = max(len(text[: max(match, 0)].split()) - wording.HEADLINE_WORDS // 2, 0)
    end = first + wording.HEADLINE_WORDS
    return " ".join([CUT] * (first > 0) + words[first:end] + [CUT] * (end < len(words)))


def marked(hit: Hit) -> SafeString:
    """Return a hit's snippet as HTML, with its matches marked. With no query, a remark's gist is used."""
    if not hit.matches:
        return escape(headline(hit))
    pieces, done = [], 0
    for start, end in hit.matches:
        pieces += [escape(hit.snippet[done:start]), f"<mark>{escape(hit.snippet[start:end])}</mark>"]
        done = end
    return mark_safe(_with_cuts("".join([*pieces, escape(hit.snippet[done:])])))


def _with_cuts(snippet: str) -> str:
    """Replace the ellipsis at either end of a snippet with the mark for a cut."""
    snippet = CUT + snippet[1:] if snippet.startswith("… ") else snippet
    return snippet[:-1] + CUT if snippet.endswith(" …") else snippet


def row(request: HttpRequest, hit: Hit, *, names: bool) -> Row:
    """Return a hit as a row of the CSV and the API. Without `names`, public speakers' names are masked."""
    meeting, remark = hit.meeting, hit.remark
    return Row.model_construct(
        id=remark.id if remark else None,
        meeting=meeting.key,
        town=meeting.town.name,
        body=meeting.body,
        date=meeting.date,
        kind=remark.kind if remark else "other",
        start=None if hit.start is None else round(hit.start, 2),
        end=remark.end if remark else None,
        name=remark.name if remark and names else None,
        topic=remark.topic if remark else None,
        topics=remark.topics if remark else [],
        confidence=round(remark.confidence, 3) if remark else None,
        verified=bool(remark and remark.verified),
        text=hit.text if names else hit.nameless_text,
        url=wording.full_url(request, path(hit)),
        recording=meeting.play_link(hit.start),
        item_id=remark.item_id if remark else None,
        agenda_item=agenda_item_of(remark, names=names) if remark else None,
        stance=remark.stance if remark else None,
        stance_verified=bool(remark and remark.stance_verified),
    )
