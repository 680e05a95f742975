"""CivicClerk: events, their media, SRT captions and bookmarks, from its OData API."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any
from urllib.parse import quote, urljoin, urlsplit

from townvoice.sources.dates import iso_date
from townvoice.sources.listing import AgendaItem, Listing
from townvoice.sources.playback import is_web_url
from townvoice.sources.web import ForbiddenError, ReplyError, Web

ADDRESS = re.compile(r"(?i)^[^/]*\.civicclerk\.com/|^[^/]+/v1/Events(?:Media)?\b")
MAX_PAGES = 2000
FILE_HOST = "https://cpmedia.azureedge.net"
STORED_FILE = re.compile(r"(?i)/?stream/(?P<tenant>[\w-]+)/(?P<path>.+)")


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    window = f"startDateTime lt {date.today() + timedelta(1)}T00:00:00Z"
    if since:
        window += f" and startDateTime gt {since - timedelta(1)}T00:00:00Z"
    page = _api(url, f"Events?$filter={quote(window)}&$orderby=startDateTime%20asc")
    visited: set[str] = set()
    while page not in visited and len(visited) < MAX_PAGES:
        visited.add(page)
        reply = web.json(page)
        yield from (_listing(url, event) for event in reply["value"] if not event.get("isDeleted"))
        page = urljoin(page, reply.get("@odata.nextLink") or page)


def resolve(web: Web, url: str) -> Listing | None:
    event = re.search(r"(?i)(?:/event(?:s|smedia)?/|Player\.aspx\?id=)(\d+)", url)
    return _listing(url, web.json(_api(url, f"Events/{event[1]}"))) if event else None


def complete(web: Web, listing: Listing) -> Listing:
    """Return an event's listing with its recording, captions and bookmarks filled in."""
    media: Any = {}
    if listing.details_url:
        try:
            media = web.json(listing.details_url) or {}
        except ReplyError as error:
            if isinstance(error, ForbiddenError) and not listing.media_url:
                raise
    marks = sorted(media.get("eventBookmarks") or (), key=lambda mark: mark.get("sortorder") or 0)
    return replace(
        listing,
        media_url=_first_url(media.get("videoUrl"), media.get("externalVideoUrl"), listing.media_url),
        caption_urls=_caption_urls(media),
        agenda=tuple(_items(marks)),
    )


def _caption_urls(media: Any) -> tuple[str, ...]:
    tracks = sorted(media.get("closedCaptionTracks") or (), key=lambda track: not track.get("default"))
    files = [track.get("file") for track in tracks]
    return _urls(media.get("closedCaptionUrl"), *files, media.get("transcriptionUrl"))


def _agenda_url(event: Any) -> str:
    """Return the address of an event's agenda, and not of its packet of hundreds of pages."""
    agendas = [file for file in event.get("publishedFiles") or () if file.get("type") == "Agenda"]
    return _first_url(*(file.get(field) for file in agendas for field in ("streamUrl", "url")))


def _items(marks: Iterable[Any]) -> Iterator[AgendaItem]:
    for mark in marks:
        if title := " ".join((mark.get("markerTitle") or "").split()):
            # A mark that nobody set is at 0.
            yield AgendaItem(title, float(mark.get("markerTimeStart") or 0) or None)


def _site(url: str) -> str | None:
    host = urlsplit(url).hostname or ""
    return host.split(".")[0] if host.endswith(".civicclerk.com") else None


def _api(url: str, path: str) -> str:
    site = _site(url)
    return urljoin(
        url if site is None or ".api." in url else f"https://{site}.api.civicclerk.com", f"/v1/{path}"
    )


def _urls(*fields: str | None) -> tuple[str, ...]:
    """Return the web addresses among a reply's fields, without repeats. A stored file may be only a path."""
    urls = []
    for text in filter(None, fields):
        stored = STORED_FILE.fullmatch(text.strip())
        urls.append(f"{FILE_HOST}/{stored['tenant'].lower()}/{stored['path']}" if stored else text.strip())
    return tuple(dict.fromkeys(filter(is_web_url, urls)))


def _first_url(*fields: str | None) -> str:
    return next(iter(_urls(*fields)), "")


def _listing(url: str, event: Any) -> Listing:
    site, number, youtube = _site(url), int(event["id"]), event.get("youtubeVideoId")
    media = _first_url(
        event.get("mediaSourcePathMp4"),
        event.get("mediaStreamPath"),
        event.get("externalMediaUrl"),
        youtube and f"https://www.youtube.com/watch?v={youtube}",
    )
    return Listing(
        "civicclerk",
        f"civicclerk:{site or urlsplit(url).hostname}:{number}",
        event.get("eventName") or "",
        date=iso_date(event.get("startDateTime") or event.get("eventDate")),
        body=event.get("categoryName") or "",
        page_url=f"https://{site}.portal.civicclerk.com/event/{number}/media" if site else "",
        media_url=media,
        agenda_url=_agenda_url(event),
        details_url=_api(url, f"EventsMedia/{number}") if media or event.get("hasMedia", True) else "",
    )
