"""Cablecast: a station's shows, their video on demand, and the captions that lie beside it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from townvoice.readers.captions import Cue
from townvoice.sources import cablecast_galleries as galleries
from townvoice.sources import hls
from townvoice.sources.dates import find_date, iso_date, meeting_date
from townvoice.sources.listing import AgendaItem, Listing
from townvoice.sources.playback import is_web_url
from townvoice.sources.web import ReplyError, Web

ADDRESS = re.compile(
    r"(?i)^[^/]*\.cablecast\.tv/(?!.*\.(?:mp4|m3u8)$)|/(?:cablecastapi|CablecastPublicSite|internetchannel)\b"
)
OWN_PAGE = re.compile(rb"cablecastGalleryId|cablecast-public-site/config")
GALLERY = re.compile(r"(?i)/gallery/(\d+)")
SITE_FOLDER = re.compile(r"(?i)/(?:CablecastPublicSite|internetchannel)\b")
CAPTION_FILES = ("captions.vtt", "vod.m3u8", "transcript.en.txt")  # the last has the fewest times
PAGE_ROWS = 200
MAX_PAGES = 1000


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    """Return the shows of the gallery, search or site that the address names."""
    typed = _query(url)
    site, search = typed.get("site", "1"), typed.get("search") or typed.get("query")
    if gallery := GALLERY.search(urlsplit(url).path):
        try:
            shows = list(galleries.shows_by_api(web, url, int(gallery[1])))
        except ReplyError:
            shows = list(galleries.shows_on_pages(web, url, int(gallery[1])))
        return (_listing(url, show, {}) for show in shows)
    if not search and (numbers := galleries.of_shared_site(web, url, site)):
        return (_listing(url, show, {}) for one in numbers for show in galleries.shows_by_api(web, url, one))
    return _all_shows(web, url, {"site": site} | ({"search": search} if search else {}))


def _all_shows(web: Web, url: str, filters: dict[str, str]) -> Iterator[Listing]:
    query = {**filters, "page_size": PAGE_ROWS, "include": "vod"}
    seen: set[int] = set()
    offset, counts_rows = 0, False
    for page in range(1, MAX_PAGES):
        reply = web.json(urljoin(url, f"/cablecastapi/v1/shows?{urlencode({**query, 'offset': offset})}"))
        shows, vods = reply["shows"], {vod["id"]: vod for vod in reply.get("vods") or ()}
        fresh = [show for show in shows if show["id"] not in seen]
        seen.update(show["id"] for show in fresh)
        yield from (_listing(url, show, vods) for show in fresh)
        if not fresh or len(seen) >= ((reply.get("meta") or {}).get("count") or len(seen) + 1):
            return
        # Accounts differ on whether `offset` counts pages or rows. If rows, page 1 mostly repeats page 0.
        counts_rows = counts_rows or (page == 2 and len(fresh) == 1 < len(shows))
        offset = len(seen) if counts_rows else page


def resolve(web: Web, url: str) -> Listing | None:
    """Return the one show that an address names, or None."""
    if show := re.search(r"(?i)(?:/shows?/|[?&]show(?:_?id)?=)(\d+)", url):
        return _listing(url, web.json(urljoin(url, f"/cablecastapi/v1/shows/{show[1]}"))["show"], {})
    return None


def complete(web: Web, listing: Listing) -> Listing:
    """Return a show's listing with its recording, captions and chapters filled in."""
    vod = web.json(listing.details_url)["vod"] if listing.details_url else {}
    media = _media(vod) if vod else listing.media_url
    chapters: list[Cue] = []
    # Despite its name, `webVtt` holds the chapters.
    if vod.get("webVtt") and (vod.get("chapters") or vod.get("chaptersPublished")):
        with suppress(ReplyError):
            chapters = hls.cues(web.text(urljoin(listing.details_url, vod["webVtt"])))
    return replace(
        listing,
        media_url=media,
        caption_urls=tuple(urljoin(media, name) for name in CAPTION_FILES) if media else (),
        agenda=tuple(AgendaItem(" ".join(cue.lines), cue.start) for cue in chapters),
        duration=vod.get("length") or listing.duration,
    )


def _query(url: str) -> dict[str, str]:
    return {name.lower(): value for name, value in parse_qsl(urlsplit(url).query)}


def _media(vod: Any) -> str:
    return (vod.get("url") or "") if vod.get("isWatchable", True) and not vod.get("disabled") else ""


def _show_page(url: str, number: int) -> str:
    """Return a show's page in the same folder and site as `url`, since a station answers under only some."""
    path, site = urlsplit(url).path, _query(url).get("site")
    folder = SITE_FOLDER.match("/CablecastPublicSite" if "/cablecastapi" in path.lower() else path)
    page = f"{folder[0] if folder else ''}/show/{number}"
    return urljoin(url, f"{page}?{urlencode({'site': site})}" if site else page)


def _agenda_url(show: Any) -> str:
    fields = (one for one in show.get("customFields") or () if "agenda" in str(one.get("fieldName")).lower())
    values = (str(one.get(name)) for one in fields for name in ("fieldValueString", "value"))
    return next(filter(is_web_url, values), "")


def _listing(url: str, show: Any, vods: dict[int, Any]) -> Listing:
    """Return the listing for a show, given its record from the API or from a gallery's page."""
    title, number, vod = show.get("title") or "", int(show["id"]), next(iter(show.get("vods") or ()), None)
    day = iso_date(show.get("eventDate")) or find_date(show.get("eventDate") or "", order="mdy")
    return Listing(
        "cablecast",
        f"cablecast:{urlsplit(url).hostname}:{number}",
        title,
        date=meeting_date(title, day, "mdy"),
        page_url=_show_page(url, number),
        media_url=show.get("vodUrl") or _media(vods.get(vod or 0, {})),
        details_url=urljoin(url, f"/cablecastapi/v1/vods/{int(vod)}") if vod else "",
        agenda_url=_agenda_url(show),
        duration=show.get("totalRunTime") or None,
    )
