"""Podcast RSS and Atom feeds."""

import io
from collections.abc import Iterator
from datetime import date
from email.utils import parsedate_tz
from typing import Any
from urllib.parse import urljoin, urlsplit

import feedparser

from townvoice.sources.dates import date_order, iso_date, meeting_date
from townvoice.sources.listing import Listing
from townvoice.sources.playback import suffix_of
from townvoice.sources.web import ReplyError, Web, shown

MAX_PAGES = 200
TRANSCRIPT_TYPES = ("text/vtt", "application/x-subrip", "application/srt")


def entries(web: Web, url: str) -> Iterator[Any]:
    """Yield every item of a feed, following its `next` links (RFC 5005)."""
    visited: set[str] = set()
    while url and url not in visited and len(visited) < MAX_PAGES:
        visited.add(url)
        # As a file: given bytes or text, feedparser would take them for a path or a URL if it could.
        feed = feedparser.parse(io.BytesIO(web.get(url)), sanitize_html=False)
        if not feed.get("version"):
            raise ReplyError(f"{shown(url)}: the reply is not a feed. Check the address in a browser.")
        yield from feed.entries
        following = (link.get("href") for link in feed.feed.get("links", []) if link.get("rel") == "next")
        url = next((urljoin(url, link) for link in following if link), "")


def published(entry: Any) -> date | None:
    """Return the day on which an item was published, in the publisher's own time zone."""
    stamp = entry.get("published") or dict(entry).get("updated") or ""
    parts = parsedate_tz(stamp)
    return iso_date("{:04}-{:02}-{:02}".format(*parts) if parts else stamp)


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    items = list(entries(web, url))
    order, feed = date_order(item.get("title", "") for item in items), urlsplit(url)
    for item in items:
        files = (
            file.get("href") for file in item.get("enclosures", []) if "image/" not in file.get("type", "")
        )
        enclosure = next((urljoin(url, file) for file in files if file), "")
        page = urljoin(url, item["link"]) if item.get("link") else ""
        transcript = item.get("podcast_transcript") or {}
        timed = transcript.get("type") in TRANSCRIPT_TYPES and transcript.get("url")
        title = item.get("title", "")
        yield Listing(
            "podcast",
            f"podcast:{feed.hostname}{feed.path}:{item.get('id') or enclosure or page or title}",
            title,
            date=meeting_date(title, published(item), order),
            page_url=page,
            media_url=enclosure or page,
            download_url="" if suffix_of(enclosure) == ".m3u8" else enclosure,
            caption_urls=(urljoin(url, timed),) if timed else (),
            duration=_seconds(item.get("itunes_duration", "")),
        )


def _seconds(clock: str) -> float | None:
    parts = clock.strip().split(":")
    if not all(part.isdecimal() for part in parts):
        return None
    return float(sum(int(part) * 60**place for place, part in enumerate(reversed(parts))))
