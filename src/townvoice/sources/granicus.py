"""Granicus: a feed for each view of the archive, and captions and agenda marks for each clip."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from urllib.parse import urljoin, urlsplit

from townvoice.errors import TownVoiceError
from townvoice.sources import feeds, markup
from townvoice.sources.addresses import RefusedError
from townvoice.sources.dates import find_date, iso_date, meeting_date, without_dates
from townvoice.sources.listing import AgendaItem, Listing
from townvoice.sources.playback import AUDIO, VIDEO, suffix_of
from townvoice.sources.web import ReplyError, UnavailableError, Web, shown

ADDRESS = re.compile(
    r"(?i)^[^/]*\.granicus\.com/|/(?:ViewPublisher(?:RSS)?|MediaPlayer)\.php|/player/clip/\d"
)
CLIP = re.compile(r"(?i)(?:[?&]clip_id=|/player/clip/)(\d+)")
VIEW = re.compile(r"(?i)[?&]view_id=(\d+)")
# '0:638' is 638 seconds, not six minutes and more.
MARK = re.compile(r"(?is)SetPlayerPosition\('0:(\d{1,6})'[^<>]*>(.{0,4000}?)</a>")
SCRIPT_STREAM = re.compile(r"""\bvideo_url["']?\s*[=:]\s*["']([^"'\s]+)""")
FEED_LIMIT = 100
# The archive page is a table or, in newer templates, a list.
ROW = re.compile(r"(?i)(?=<tr\b|<li\b[^<>]*\btable-row)")
CELL = re.compile(r"(?i)(?=<(?:td|th|div)\b)")
PLAYER_LINK = re.compile(r"""(?i)MediaPlayer\.php\?[^"'\s<>]*|player/clip/[^"'\s<>]*""")
SORT_KEY = re.compile(r">\s*\d{9,10}\s*(?=</span)")  # hidden before each date
LINK_LABEL = re.compile(r"(?i)^(?:play|watch|video|agenda|minutes)$|^(?:play|watch)\s+")
NAME = re.compile(r"[^\W\d]{3}")  # which a date, a time or a duration does not hold


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    """Yield a view's meetings: those in its feed, and then the older ones on its archive page."""
    view = VIEW.search(url)
    if not view:
        raise TownVoiceError(
            f"{shown(url)}: a Granicus site has several archives. "
            "Copy the address of the page that lists the meetings: it holds `view_id=`."
        )
    archive = urljoin(url, f"/ViewPublisher.php?view_id={view[1]}")
    try:
        newest = list(_in_feed(web, urljoin(url, f"/ViewPublisherRSS.php?view_id={view[1]}&mode=video")))
    except ReplyError:  # a view's feed can be switched off
        with suppress(ReplyError):
            if archived := list(_in_archive(web, archive)):
                yield from archived
                return
        raise
    yield from newest
    if len(newest) >= FEED_LIMIT:
        known = {listing.id for listing in newest}
        try:
            archived, trouble = list(_in_archive(web, archive)), f"{shown(archive)} lists none."
        except (ReplyError, UnavailableError) as error:
            archived, trouble = [], str(error)
        if not archived:
            web.warnings.append(f"Only the newest {len(newest)} meetings could be listed. {trouble}")
        yield from (listing for listing in archived if listing.id not in known)


def _in_feed(web: Web, url: str) -> Iterator[Listing]:
    for entry in feeds.entries(web, url):
        if clip := clip_at(urljoin(url, entry.get("link", ""))):
            title, parts = entry.get("title", ""), entry.get("gran_pubdateparts") or {}
            day = iso_date("-".join(parts.get(name, "").zfill(2) for name in ("yr", "mo", "day")))
            files = [urljoin(url, file["href"]) for file in entry.get("enclosures", []) if file.get("href")]
            yield replace(
                clip,
                title=title,
                date=meeting_date(title, day or feeds.published(entry)),
                download_url=files[0] if files else "",
            )


def _in_archive(web: Web, url: str) -> Iterator[Listing]:
    """Yield a listing for each row that links to a player. Cells are told apart by content, not by order."""
    for row in ROW.split(web.text(url))[1:]:
        link = PLAYER_LINK.search(html.unescape(row))
        if link and (clip := clip_at(urljoin(url, f"/{link[0]}"))):
            cells = [LINK_LABEL.sub("", markup.words(cell)) for cell in CELL.split(SORT_KEY.sub(">", row))]
            title = next((cell for cell in cells if NAME.search(without_dates(cell))), "")
            days = (find_date(cell, order="mdy") for cell in cells if cell != title)
            yield replace(
                clip,
                title=title,
                date=meeting_date(title, next(filter(None, days), None), "mdy"),
                download_url=next(iter(_files_in(url, row)), ""),
            )


def recordings_on(web: Web, page_url: str) -> list[str]:
    """Return the files and streams that a player page names, if it has no `<video>` for yt-dlp to read."""
    page = web.text(page_url)
    if re.search(r"(?i)<video\b", page):
        return []
    streams = [urljoin(page_url, link.replace("\\/", "/")) for link in SCRIPT_STREAM.findall(page)]
    return [*_files_in(page_url, page), *streams]


def _files_in(url: str, page: str) -> list[str]:
    """Return a page's links to recordings, with sound-only files first because they are far smaller."""
    files = [link for link in markup.links(url, page) if suffix_of(link) in AUDIO | VIDEO]
    return sorted(files, key=lambda link: suffix_of(link) in VIDEO)


def clip_at(url: str) -> Listing | None:
    """Return a bare listing for the clip that an address names, or None."""
    clip = CLIP.search(url)
    if not clip:
        return None
    view = VIEW.search(url)
    page = urljoin(url, f"/player/clip/{clip[1]}" + (f"?view_id={view[1]}" if view else ""))
    return Listing(
        "granicus",
        f"granicus:{urlsplit(url).hostname}:{clip[1]}",
        "",
        page_url=page,
        media_url=page,
        caption_urls=(urljoin(url, f"/videos/{clip[1]}/captions.vtt"),),
        agenda_url=urljoin(
            url, f"/AgendaViewer.php?clip_id={clip[1]}" + (f"&view_id={view[1]}" if view else "")
        ),
        details_url=urljoin(url, f"/AgendaViewer.php?clip_id={clip[1]}&embedded=1"),
    )


def resolve(web: Web, url: str) -> Listing | None:
    clip = clip_at(url)
    if clip is None:
        return None
    with suppress(ReplyError):
        if VIEW.search(url) and (listed := [one for one in listings(web, url, None) if one.id == clip.id]):
            return listed[0]
        if heading := re.search(r"(?i)<title>([^<]*)", web.text(clip.page_url)):
            title = markup.words(heading[1])
            return replace(clip, title=title, date=find_date(title))
    return clip


def complete(web: Web, listing: Listing) -> Listing:
    """Return a clip's listing with the agenda's titles and times filled in, if it has them."""
    # Where agenda marks are switched off, this leads to a document or to nothing.
    with suppress(ReplyError, RefusedError):
        marks = [
            (markup.words(label), float(second))
            for second, label in MARK.findall(web.text(listing.details_url))
        ]
        if agenda := tuple(AgendaItem(title, start or None) for title, start in marks if title):
            return replace(listing, agenda=agenda)
    return listing
