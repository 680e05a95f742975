"""The read-only JSON API. Like the pages, it reads only what the library publishes."""

import datetime
from typing import Annotated, Any, Literal

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Field, NinjaAPI, Query, Schema
from ninja.errors import HttpError
from ninja.parser import Parser

from townvoice.errors import TownVoiceError
from townvoice.library import queries
from townvoice.library.models import Item, Meeting, Remark, Status
from townvoice.library.published import find_item, find_remark
from townvoice.library.search import search, search_items
from townvoice.library.search.hits import Hit
from townvoice.meeting import Outcome, Stance
from townvoice.topics import Finding, Share
from townvoice.topics.comparison import UNDATED
from townvoice.web import hits, item_rows, rising, trends
from townvoice.web.api_docs import PlainDocs
from townvoice.web.views.meeting import MOST_TERMS, find_layout, find_meeting


class FilledFields(Parser):
    """The search form sends its empty fields too. Here, as there, an empty field is one not given."""

    def parse_querydict(self, data: Any, list_fields: list[str], request: HttpRequest) -> dict[str, Any]:
        fields = super().parse_querydict(data, list_fields, request)
        return {name: value for name, value in fields.items() if value != ""}


api = NinjaAPI(
    title="TownVoice API",
    version="1",
    description="Read-only, with no key. Personal details are masked, as on the pages.",
    parser=FilledFields(),
    docs=PlainDocs(),
    docs_url="/",
    urls_namespace="api",
)


class Where(Schema):
    town: str | None = Field(None, description="Its name or id.")
    body: str | None = Field(None, description="Such as City Council.")
    since: datetime.date | None = Field(None, description="The first day, as 2026-03-17.")
    until: datetime.date | None = Field(None, description="The last day.")
    limit: int = Field(20, ge=1, le=200, description="At most 200.")
    offset: int = Field(0, ge=0, le=20_000, description="At most 20,000. Go further by date.")

    def filters(self) -> queries.Filters:
        filters = queries.Filters(**self.model_dump(include=set(queries.Filters.__slots__)))
        filters.check()
        return filters


class OnItems(Where):
    meeting: str | None = Field(None, description="A meeting’s id.")
    item: str | None = Field(None, description="An item’s id, its number, or words of its title.")
    outcome: Outcome | None = Field(None, description="Of that item.")
    stance: Stance | None = Field(None, description="The side that a remark takes on its item.")


class Asked(OnItems):
    q: str = Field("", description='All words must match. "A phrase", OR, -word and prefix* work.')
    topic: str | None = Field(None, description="Matches any of a remark’s topics.")
    main_topic: bool = Field(False, description="Only where `topic` is the remark’s main one.")
    kind: Literal["comment", "hearing"] | None = None
    speaker: str | None = Field(None, description="For signed-in editors only.")
    scope: Literal["remarks", "speech", "documents"] = "remarks"
    order: Literal["relevance", "newest"] = "relevance"


class Found(Schema):
    total: int
    capped: bool = Field(description="There are more than total. Raise offset to reach them.")
    loose: bool = Field(description="A match may hold only some of the words, as for a question.")
    days: dict[str, int] = Field(description="The total by the meeting’s date, or “undated”.")
    items: list[hits.Row]


class MeetingOut(Schema):
    id: str = Field(validation_alias="key")
    town: str = Field(validation_alias="town.name")
    body: str
    title: str
    date: datetime.date | None
    status: str = Field(description="Only an analysed meeting has a transcript.")
    duration: float | None = Field(description="Seconds.")
    remark_count: int
    periods: list[dict[str, Any]] = Field(description="When the public could speak: kind, start and end.")
    gaps: list[list[float]] = Field(description="Stretches with no words, as start and end.")
    checked: bool
    play_url: str


class Meetings(Schema):
    total: int
    items: list[MeetingOut]


class Items(Schema):
    total: int
    items: list[item_rows.ItemOut]


class Curves(Schema):
    top_terms: list[str]
    starts: list[float | None] = Field(description="The second at which each sentence begins.")
    salience: dict[str, list[float]] = Field(description="For each term, a probability for each sentence.")


class TownOut(Schema):
    id: str = Field(validation_alias="slug")
    name: str
    meetings: int
    remarks: int
    latest: datetime.date | None


@api.exception_handler(TownVoiceError)
def refuse(request: HttpRequest, error: Exception) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)


@api.get("/remarks", response=Found, summary="Search remarks")
def remarks(request: HttpRequest, asked: Query[Asked]) -> dict[str, Any]:
    """With no query, the newest first. The speaker’s own name is masked, as in any bulk export."""
    editor = request.user.is_staff
    if asked.speaker and not editor:
        raise HttpError(403, "Only editors can list remarks by speaker.")
    options = asked.model_dump(include={"scope", "order", "limit", "offset"})
    found = search(asked.q, asked.filters(), editor=editor, **options)
    items = [hits.row(request, hit, names=editor) for hit in found.hits]
    days = {str(day or UNDATED): count for day, count in found.days.items()}
    return {"total": found.total, "capped": found.capped, "loose": found.loose, "days": days, "items": items}


@api.get("/remarks/{id}", response=hits.Row, summary="One remark")
def remark(request: HttpRequest, id: str) -> hits.Row:
    """As on its page, with the speaker’s name."""
    if not isinstance(found := find_remark(id), Remark):
        raise Http404
    hit = Hit(found.meeting, found.turns[0], found.start, found.speaker, found, found.text, "", ())
    return hits.row(request, hit, names=True)


@api.get("/items", response=Items, summary="List items and their decisions")
def items(request: HttpRequest, asked: Query[OnItems]) -> dict[str, Any]:
    """The newest meeting’s first. With a stance, only the items on which someone took that side."""
    found = search_items(filters=asked.filters())
    page = found[asked.offset : asked.offset + asked.limit]
    rows = [item_rows.row(request, item, names=request.user.is_staff) for item in page]
    return {"total": found.count(), "items": rows}


@api.get("/items/{id}", response=item_rows.ItemOut, summary="One item")
def item(request: HttpRequest, id: str) -> dict[str, Any]:
    """As on its page. To list the remarks on it, pass its id to the search of remarks as the item."""
    if not isinstance(found := find_item(id), Item):
        raise Http404
    return item_rows.row(request, found, names=True)


@api.get("/meetings", response=Meetings, summary="List meetings")
def meetings(request: HttpRequest, where: Query[Where]) -> dict[str, Any]:
    """Every known meeting, the newest first, whether or not its words could be had."""
    found = queries.meetings(where.filters()).exclude(status=Status.REMOVED)
    return {"total": found.count(), "items": list(found[where.offset : where.offset + where.limit])}


@api.get("/meetings/{id}", response=MeetingOut, summary="One meeting")
def meeting(request: HttpRequest, id: str) -> Meeting:
    return find_meeting(id)


@api.get("/meetings/{id}/salience", response=Curves, summary="A meeting’s salience")
def salience(
    request: HttpRequest, id: str, term: Annotated[list[str] | None, Query(max_length=MOST_TERMS)] = None
) -> dict[str, Any]:
    """For up to six terms, or else the top six: the chance that the next sentence refers to the term."""
    layout = find_layout(id)
    measured = layout.view.salience
    return {
        "top_terms": layout.top_terms,
        "starts": [sentence.start for sentence in measured.sentences],
        "salience": {
            each: measured.curve(each).astype(float).round(3).tolist()
            for each in term or layout.top_terms[:MOST_TERMS]
        },
    }


@api.get("/towns", response=list[TownOut], summary="List towns")
def towns(request: HttpRequest) -> list[trends.TownState]:
    return trends.town_states()


@api.get("/topics", response=dict[str, list[Share]], summary="Topics by town")
def topics(request: HttpRequest, by: Literal["town", "month"] = "town") -> dict[str, list[Share]]:
    """For each town’s id, its remarks and speakers on each topic, in all or by month."""
    counted = trends.town_shares(trends.town_states())
    return {each.town.slug: each.by_month if by == "month" else each.overall for each in counted}


@api.get("/rising", response=list[Finding], summary="What is rising")
def findings(request: HttpRequest) -> list[Finding]:
    """Topics and phrases that more of a town’s speakers raise than before."""
    return rising.rising(trends.town_states()).findings
