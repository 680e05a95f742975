"""Which platform a URL belongs to, and what each one can do."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlsplit

from townvoice.errors import TownVoiceError
from townvoice.sources import cablecast, civicclerk, feeds, granicus, legistar, markup, primegov, video, ytdlp
from townvoice.sources.listing import Listing
from townvoice.sources.web import Web, read_body, shown

FEED = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
PAGE_TYPES = ("html", "xml", "text/plain")


@dataclass(frozen=True, slots=True)
class Platform:
    """The functions that read one platform.

    `listings` lists a source's meetings, `resolve` finds the one at an address, and `complete` fills in a
    listing's details before it is fetched.
    """

    listings: Callable[[Web, str, date | None], Iterable[Listing]]
    address: re.Pattern[str] | None = None  # found in the host and path of its URLs
    resolve: Callable[[Web, str], Listing | None] = lambda web, url: None
    complete: Callable[[Web, Listing], Listing] = lambda web, listing: listing
    mixed: bool = False  # its meetings are listed among other shows


PLATFORMS = {
    "youtube": Platform(
        video.listings, re.compile(r"^(?:\w+\.)?(?:youtube\.com|youtu\.be)/(?!feeds/)"), mixed=True
    ),
    "granicus": Platform(granicus.listings, granicus.ADDRESS, granicus.resolve, granicus.complete),
    "legistar": Platform(legistar.listings, legistar.ADDRESS, legistar.resolve, legistar.complete),
    "civicclerk": Platform(civicclerk.listings, civicclerk.ADDRESS, civicclerk.resolve, civicclerk.complete),
    "primegov": Platform(primegov.listings, primegov.ADDRESS, primegov.resolve),
    "cablecast": Platform(
        cablecast.listings, cablecast.ADDRESS, cablecast.resolve, cablecast.complete, mixed=True
    ),
    "podcast": Platform(feeds.listings),
    "video": Platform(video.listings, mixed=True),
}


def by_address(url: str) -> str | None:
    """Return the name of the platform that a URL's host and path show, or None."""
    parts = urlsplit(url)
    address = f"{parts.hostname}{parts.path or '/'}"
    return next(
        (name for name, one in PLATFORMS.items() if one.address and one.address.search(address)), None
    )


def by_page(url: str, content: bytes) -> str | None:
    """Return the platform of a page that was reached at `url`. A Cablecast site may be at any address."""
    return by_address(url) or ("cablecast" if cablecast.OWN_PAGE.search(content) else None)


def peek(web: Web, url: str) -> tuple[str, str, bytes]:
    """Return where a URL leads, its media type, and its content, or only the start if it is not a page."""
    with web.open(url) as response:
        media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        is_page = any(name in media_type for name in PAGE_TYPES) and "openxml" not in media_type
        content = read_body(response) if is_page else next(response.iter_bytes(4096), b"")
        return str(response.url), media_type, content


def is_feed(content: bytes) -> bool:
    return bool(FEED.search(content[:4096]))


def recognise(web: Web, url: str) -> tuple[str, str]:
    """Return a source's platform and the address to ask at, or refuse a page that only links to portals."""
    if name := by_address(url):
        return name, url
    reached, _, content = peek(web, url)
    if name := by_page(reached, content):
        return name, reached
    if is_feed(content):
        return "podcast", url
    if not ytdlp.has_own_extractor(reached) and (offered := _portals_on(reached, content)):
        raise TownVoiceError(
            f"{shown(url)}: this page only links to where the meetings are. Follow one of these:\n  "
            + "\n  ".join(offered[:6])
        )
    return "video", url


def _portals_on(url: str, page: bytes) -> list[str]:
    found: dict[str, str] = {}
    for link in markup.links(url, page.decode(errors="replace")):
        name = by_address(link)
        if name and (name != "youtube" or video.is_list(link)):
            found.setdefault(name, shown(link))
    return list(found.values())
