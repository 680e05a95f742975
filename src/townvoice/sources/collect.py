"""List a source's meetings, look up the one at a URL, and fetch one."""

import hashlib
import mimetypes
import re
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.progress import Progress
from townvoice.sources import platforms, titles, video
from townvoice.sources.addresses import private_addresses
from townvoice.sources.dates import find_date
from townvoice.sources.download import download
from townvoice.sources.fetching import captions_or_recording
from townvoice.sources.listing import Fetched, Listing
from townvoice.sources.platforms import PLATFORMS
from townvoice.sources.playback import AUDIO, VIDEO, is_web_url, player, suffix_of, without_password
from townvoice.sources.selection import Selection
from townvoice.sources.web import ReplyError, Web, shown

PAGE_SUFFIXES = (".html", ".htm", ".xml")


@dataclass(frozen=True, slots=True)
class Catalogue:
    """Everything that a source lists, divided by the user's filters."""

    platform: str
    listings: list[Listing]  # those selected, newest first
    passed_over: list[Listing]
    warnings: list[str]  # why the list is not whole


def web_address(typed: str) -> str:
    """Return a typed address as a URL. People copy them without `https://`, or inside angle brackets."""
    url = typed.strip().strip("<>")
    if re.match(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?:[/?]|$)", url, re.I):
        url = f"https://{url}"
    if not is_web_url(url):
        raise TownVoiceError(
            f"{shown(typed)}: not a web address. Copy it whole from the browser, with `https://`."
        )
    return url


def catalogue(url: str, selection: Selection = Selection(), *, known: Container[str] = ()) -> Catalogue:  # noqa: B008
    """Return the meetings that a channel, feed or portal has held, with no extra request for `known` ids."""
    url = web_address(url)
    with _connected(url) as web:
        name, address = platforms.recognise(web, url)
        platform, found = PLATFORMS[name], Catalogue(name, [], [], web.warnings)
        listed = {one.id: one for one in platform.listings(web, address, selection.since)}.values()
        if platform.mixed:
            selection = selection.without_other_towns([listing.title for listing in listed])
        for listing in listed:
            listing = _finished(web, listing)
            is_unsure = listing.date is None and (selection.since or selection.until) and platform.mixed
            if is_unsure and listing.id not in known and selection.admits(listing, mixed=True):
                with suppress(TownVoiceError):
                    listing, _ = video.describe(web, listing)
            # Tomorrow has come already, where a town is many hours ahead of this machine.
            if (listing.date or date.min) <= date.today() + timedelta(bool(listing.media_url)):
                is_wanted = selection.admits(listing, mixed=platform.mixed)
                (found.listings if is_wanted else found.passed_over).append(listing)
    for group in (found.listings, found.passed_over):
        group.sort(key=lambda one: one.date or date.min, reverse=True)
    return found


def listings(url: str, *, since: date | None = None, until: date | None = None) -> list[Listing]:
    """Return a source's meetings between two dates, the newest first."""
    return catalogue(url, Selection(since=since, until=until)).listings


def resolve(url: str, *, trust_private: bool = True) -> Listing:
    """Return the one meeting at a pasted URL: a portal's page, a video, or a recording or transcript file."""
    url = web_address(url)
    with _connected(url, None if trust_private else frozenset()) as web:
        return _finished(web, _resolve(web, url))


def fetch(listing: Listing, folder: Path, progress: Progress | None = None) -> Fetched:
    """Download a meeting into a folder: its captions if they are usable, and else its recording.

    A partial download that is already in the folder is resumed.
    """
    folder.mkdir(parents=True, exist_ok=True)
    stem = folder / hashlib.sha256(listing.id.encode(errors="replace")).hexdigest()[:20]
    with _connected(listing.page_url or listing.media_url, listing.trusted) as web:
        web.progress = progress or web.progress
        if listing.file_suffix in readers.SUFFIXES:
            return Fetched(
                listing, download(web, listing.download_url, stem.with_suffix(listing.file_suffix))
            )
        fetched = captions_or_recording(web, listing, stem)
        return replace(fetched, listing=_finished(web, fetched.listing))


@contextmanager
def _connected(url: str, trusted: frozenset[str] | None = None) -> Iterator[Web]:
    """Yield a client for a source, and turn any reply of an unexpected shape into a message for the user."""
    with closing(Web(private_addresses(urlsplit(url).hostname or "") if trusted is None else trusted)) as web:
        try:
            yield web
        except (KeyError, TypeError, AttributeError, ValueError, OverflowError, RecursionError) as error:
            raise ReplyError(
                f"{shown(url)}: the reply is not laid out as this platform's are ({error!r:.120}). "
                "Check the address in a browser."
            ) from error


def _finished(web: Web, listing: Listing) -> Listing:
    title = " ".join(listing.title.split())[:500]
    return replace(
        listing,
        title=title,
        page_url=without_password(listing.page_url),
        body=listing.body.strip() or titles.body_in(title),
        trusted=web.trusted,
    )


def _resolve(web: Web, url: str) -> Listing:
    suffix = suffix_of(url)
    if suffix in VIDEO | AUDIO or (suffix in readers.SUFFIXES and suffix not in PAGE_SUFFIXES):
        return _file_at(url, suffix)
    if player(url).kind == "youtube":
        return video.listing_at(url)
    name, reached, content = platforms.by_address(url), url, b""
    if name is None:
        reached, media_type, content = platforms.peek(web, url)
        name = platforms.by_page(reached, content)
        if name is None and (sniffed := _suffix_for(media_type, content)):
            return _file_at(url, sniffed)
    if name is None and not platforms.is_feed(content):
        return video.listing_at(url)
    if name and (listing := PLATFORMS[name].resolve(web, reached)):
        return listing
    raise TownVoiceError(
        f"{shown(url)}: this address is not of one meeting. Open the meeting's own page and copy that, "
        "or give this one to `townvoice follow`."
    )


def _suffix_for(media_type: str, content: bytes) -> str | None:
    if media_type.startswith(("audio/", "video/")) and "mpegurl" not in media_type:
        return ".mp4"
    suffix = ".vtt" if b"WEBVTT" in content[:20] else mimetypes.guess_extension(media_type)
    is_readable = suffix in readers.SUFFIXES and suffix not in PAGE_SUFFIXES
    return suffix if is_readable and not platforms.is_feed(content) else None


def _file_at(url: str, suffix: str) -> Listing:
    title = unquote(PurePosixPath(urlsplit(url).path).stem)
    public = url if shown(url) == url else ""  # the links are published, and a password or token must not be
    return Listing(
        "file",
        f"file:{shown(url).partition('://')[2]}",
        title,
        date=find_date(title),
        media_url=public,
        download_url=url,
        file_suffix=suffix,
    )
