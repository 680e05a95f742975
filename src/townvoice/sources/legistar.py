"""Legistar: events and agenda items from its web API. The recording is elsewhere, often on Granicus."""

import html
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from itertools import count, islice
from typing import Any
from urllib.parse import parse_qs, quote, urlencode, urljoin, urlsplit

from townvoice.errors import TownVoiceError
from townvoice.sources import granicus, markup, video
from townvoice.sources.dates import find_date, iso_date
from townvoice.sources.listing import AgendaItem, Listing
from townvoice.sources.playback import is_web_url
from townvoice.sources.web import ForbiddenError, ReplyError, Web, check_status, shown

ADDRESS = re.compile(r"(?i)^[^/]*\.legistar\.com/|^legistar\.council\.nyc\.gov/|^[^/]+/v1/[\w.-]+/events\b")
API = "https://webapi.legistar.com"
PAGE_ROWS = 1000
NOT_SET_UP = (400, 500)  # "Agenda Draft Status… not setup", and "not set up in InSite"
VIDEOS_TRIED = 5  # each body may have an archive of its own
VIDEO_LINK = re.compile(
    r"""(?i)Video\.aspx\?Mode=[^'"<>\s]+|(?<=hypVideo")[^<>]{0,500}?href="(?P<href>https?://[^"]+)"""
)


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    seen: set[int] = set()
    window = {"$filter": f"EventDate ge datetime'{since}'"} if since else {}
    for skip in count(0, PAGE_ROWS):
        query = {**window, "$orderby": "EventId", "$top": PAGE_ROWS, "$skip": skip}
        try:
            events = _ask(web, _api(url, "events", query))
        except ReplyError as error:
            if skip or error.status not in NOT_SET_UP:
                raise
            raise ReplyError(
                f"{shown(url)}: Legistar answered {error.status}, as it does where a government has not "
                f"set up its list of meetings. {_way_round(web, url)}"
            ) from error
        fresh = [event for event in events if event["EventId"] not in seen]
        seen.update(event["EventId"] for event in fresh)
        yield from (_listing(url, event) for event in fresh if not _is_off(event))
        if not fresh or len(events) < PAGE_ROWS:
            return


def resolve(web: Web, url: str) -> Listing | None:
    if event := re.search(r"(?i)(?:[?&]LEGID=|/events/)(\d+)", url):
        try:
            return _listing(url, _ask(web, _api(url, f"events/{event[1]}", {})))
        except ReplyError:
            if "/events/" in url.lower():
                raise
    # Without the API, or with the site's own `ID`, which is not the API's, the page is all there is to go by.
    if meeting := re.search(r"(?i)/(MeetingDetail|Video)\.aspx\?.*?\b(?:LEGID|ID1?)=(\d+)", url):
        title = re.search(r"(?i)<title>\s*([^<]*)", web.text(url))
        name = markup.words(title[1]) if title else ""
        media = url if meeting[1].lower() == "video" else ""
        identity = f"legistar:{_client(url)}:{event[1] if event else f'{meeting[1].lower()}-{meeting[2]}'}"
        return Listing(
            "legistar", identity, name, date=find_date(name, order="mdy"), page_url=url, media_url=media
        )
    return None


def complete(web: Web, listing: Listing) -> Listing:
    """Return an event's listing with its video and its agenda items filled in."""
    media = listing.media_url
    try:
        if not media and listing.page_url:
            link = VIDEO_LINK.search(html.unescape(web.text(listing.page_url)))
            media = urljoin(listing.page_url, link["href"] or link[0]) if link else ""
    except ReplyError as error:
        if isinstance(error, ForbiddenError):
            raise
    items: list[Any] = []
    if listing.details_url:
        with suppress(ReplyError):
            items = web.json(listing.details_url)
    items.sort(
        key=lambda item: item.get("EventItemMinutesSequence") or item.get("EventItemAgendaSequence") or 0
    )
    agenda = tuple(_item(item) for item in items if item.get("EventItemTitle"))
    return replace(listing, media_url=_player_of(web, media), agenda=agenda)


def _client(url: str) -> str:
    parts = urlsplit(url)
    if named := re.match(r"(?i)/v1/([\w.-]+)", parts.path):
        return named[1].lower()
    return "nyc" if parts.hostname == "legistar.council.nyc.gov" else (parts.hostname or "").split(".")[0]


def _api(url: str, path: str, query: dict[str, object]) -> str:
    parts = urlsplit(url)
    root = url if parts.path.lower().startswith("/v1/") else API
    token = {"token": tokens[0]} if (tokens := parse_qs(parts.query).get("token")) else {}
    return urljoin(
        root, f"/v1/{_client(url)}/{path}?{urlencode({**query, **token}, quote_via=quote, safe='$')}"
    )


def _ask(web: Web, url: str) -> Any:
    try:
        return web.json(url)
    except ForbiddenError as error:
        raise TownVoiceError(
            f"{shown(url)}: this government's Legistar needs a token. "
            "Ask its clerk for one, and end the address with `?token=` and the token."
        ) from error


def _way_round(web: Web, url: str) -> str:
    """Return advice for a government whose API gives no list: the video portals on its calendar."""
    is_api = urlsplit(url).hostname == urlsplit(API).hostname
    calendar = urljoin(f"https://{_client(url)}.legistar.com" if is_api else url, "/Calendar.aspx")
    links = []
    with suppress(TownVoiceError):
        page = web.text(calendar)
        links = markup.links(calendar, page)
        for link in islice(VIDEO_LINK.finditer(html.unescape(page)), VIDEOS_TRIED):
            with suppress(ReplyError):
                links.append(_player_of(web, urljoin(calendar, link["href"] or link[0])))
    if portals := dict.fromkeys(filter(None, map(_video_portal, links))):
        return "Follow its video portal instead:\n  " + "\n  ".join(portals)
    return f"Open a meeting's video from {shown(calendar)}, and follow the portal or channel that plays it."


def _video_portal(link: str) -> str:
    if view := granicus.VIEW.search(link):
        return urljoin(link, f"/ViewPublisher.php?view_id={view[1]}")
    return link if video.is_list(link) else ""


def _player_of(web: Web, link: str) -> str:
    """Return where a video link leads, following Legistar's own redirect."""
    if "/video.aspx" not in link.lower():
        return link
    with closing(web.send(link)) as redirected:
        if redirected.url.path.lower().endswith("/video.aspx"):
            check_status(redirected)
        return str(redirected.url)


def _is_off(event: Any) -> bool:
    """Return whether an event was cancelled and has no recording."""
    notes = f"{event.get('EventAgendaStatusName')} {event.get('EventComment')}"
    return bool(re.search(r"(?i)\bcancel+ed\b", notes)) and not (
        event.get("EventMedia") or event.get("EventVideoPath")
    )


def _listing(url: str, event: Any) -> Listing:
    page, body = event.get("EventInSiteURL") or "", (event.get("EventBodyName") or "").strip()
    media = str(event.get("EventVideoPath") or event.get("EventMedia") or "").strip()
    if media.isdecimal() and page:
        media = urljoin(page, f"/Video.aspx?Mode=Granicus&ID1={media}&Mode2=Video")
    return Listing(
        "legistar",
        f"legistar:{_client(url)}:{event['EventId']}",
        body,
        date=iso_date(event.get("EventDate")),
        body=body,
        page_url=page,
        media_url=media if is_web_url(media) else "",
        agenda_url=event.get("EventAgendaFile") or "",
        details_url=_api(url, f"events/{int(event['EventId'])}/EventItems", {}),
    )


def _item(item: Any) -> AgendaItem:
    title = " ".join(f"{item.get('EventItemAgendaNumber') or ''} {item['EventItemTitle']}".split())
    return AgendaItem(title, float(item.get("EventItemVideoIndex") or 0) or None)
