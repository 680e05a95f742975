"""YouTube channels and playlists, and whatever else yt-dlp reads."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from townvoice.errors import TownVoiceError
from townvoice.sources import ytdlp
from townvoice.sources.dates import date_order, find_date, iso_date, meeting_date
from townvoice.sources.listing import AgendaItem, Listing, NoRecordingError
from townvoice.sources.playback import YOUTUBE_HOST, player
from townvoice.sources.web import ReplyError, Web, shown

CHANNEL = re.compile(
    r"/(?:@[^/]+|(?:channel|c|user)/[^/]+|(?!watch|playlist|results|live|embed)[^/]+(?=/?$))"
)
CAPTION_FORMATS = ("vtt", "srt")
SPOKEN_LANGUAGES = ("en", "ja")


def is_youtube(url: str) -> bool:
    return bool(YOUTUBE_HOST.fullmatch(urlsplit(url).hostname or ""))


def list_urls(url: str) -> list[str]:
    """Return the lists to read for an address. A channel has two, since some meetings are only streams."""
    parts = urlsplit(url)
    if is_youtube(url):
        if playlist := parse_qs(parts.query).get("list"):
            return [f"https://www.youtube.com/playlist?list={playlist[0]}"]
        if player(url).kind != "youtube" and (channel := CHANNEL.match(parts.path)):
            return [f"https://www.youtube.com{channel[0]}/{tab}" for tab in ("videos", "streams")]
    return [url]


def is_list(url: str) -> bool:
    """Whether the address is a YouTube channel's or playlist's."""
    return is_youtube(url) and bool(parse_qs(urlsplit(url).query).get("list") or list_urls(url) != [url])


def listings(web: Web, url: str, since: date | None) -> Iterator[Listing]:
    entries, missing_tabs, urls = [], 0, list_urls(url)
    for tab in urls:
        try:
            info = ytdlp.describe(web, tab)
        except ReplyError as error:
            missing_tabs += 1
            if "does not have a" not in str(error) or missing_tabs == len(urls):
                raise
            continue
        if "entries" not in info:
            raise TownVoiceError(
                f"{shown(url)}: this is one recording. Give it to `townvoice add`, or follow its channel."
            )
        entries += (listed := [entry for entry in info["entries"] if entry])
        if len(listed) >= ytdlp.MAX_ENTRIES:
            web.warnings.append(f"Only the newest {len(listed):,} videos of {shown(tab)} were listed.")
    order = date_order(entry.get("title") or "" for entry in entries)
    for entry in entries:
        # A list says "2 years ago", which is the latest that the video can be from and no more than that.
        latest = _published(entry)
        if entry.get("live_status") in ytdlp.UNFINISHED or (
            since and latest and latest + timedelta(31) < since
        ):
            continue
        title = entry.get("title") or ""
        address = (entry.get("url") if "formats" not in entry else None) or entry.get("webpage_url") or url
        yield replace(
            listing_at(address, entry),
            title=title,
            date=find_date(title, order=order),
            duration=entry.get("duration"),
        )


def listing_at(url: str, entry: ytdlp.Info | None = None) -> Listing:
    """Return a bare listing for the video at an address."""
    if video := player(url).youtube_id:
        watch = f"https://www.youtube.com/watch?v={video}"
        return Listing("youtube", f"youtube:{video}", "", page_url=watch, media_url=watch)
    page = urlsplit(url)._replace(fragment="").geturl()
    # Players embedded in one page share its address, and are told apart by their own.
    media = entry["url"] if entry and "formats" in entry and entry.get("url") else page
    return Listing("video", f"video:{shown(media).partition('://')[2]}", "", page_url=page, media_url=media)


def describe(web: Web, listing: Listing) -> tuple[Listing, ytdlp.Info]:
    """Return a listing with what the recording's own site adds to it, and yt-dlp's full description."""
    info = ytdlp.describe(web, listing.media_url)
    if "entries" in info:
        videos = [entry for entry in info["entries"] if entry]
        if len(videos) != 1 or "formats" not in videos[0]:
            raise ReplyError(
                f"{shown(listing.media_url)}: this is a list of recordings. Give it to `townvoice follow`."
            )
        info = videos[0]
    if info.get("live_status") in ytdlp.UNFINISHED:
        raise NoRecordingError("The stream has not finished.")
    title = listing.title or info.get("title") or ""
    chapters = tuple(AgendaItem(part["title"], part["start_time"]) for part in info.get("chapters") or ())
    has_times = any(item.start is not None for item in listing.agenda)
    described = replace(
        listing,
        title=title,
        date=listing.date or meeting_date(title, _published(info)),
        duration=info.get("duration") or listing.duration,
        agenda=chapters if chapters and not has_times else listing.agenda,
    )
    return described, info


def caption_urls(info: ytdlp.Info) -> list[str]:
    """Return the address of each caption track in the spoken language, with human-made ones first."""
    written = {code: track for code, track in (info.get("subtitles") or {}).items() if code != "live_chat"}
    automatic = info.get("automatic_captions") or {}
    originals = {code: track for code, track in automatic.items() if code.endswith("-orig")}
    spoken = (info.get("language") or next(iter(originals), ""))[:2]
    languages = (spoken,) if spoken in SPOKEN_LANGUAGES else SPOKEN_LANGUAGES
    found = []
    for tracks in (written, originals or automatic):
        for prefix in (*languages, "und"):
            for code, track in tracks.items():
                # YouTube marks a machine translation with `tlang`.
                by_format = {
                    form.get("ext"): form["url"]
                    for form in track
                    if "tlang=" not in form.get("url", "tlang=")
                }
                best = next((name for name in CAPTION_FORMATS if name in by_format), None)
                if best and code.lower().startswith(prefix):
                    found.append(by_format[best])
    return found


def _published(info: ytdlp.Info) -> date | None:
    if moment := info.get("release_timestamp") or info.get("timestamp"):
        # Going back eight hours puts an American evening's stream on its own day, and does not move an Asian
        # one.
        return datetime.fromtimestamp(moment - 8 * 3600, UTC).date()
    return iso_date(info.get("upload_date"))
