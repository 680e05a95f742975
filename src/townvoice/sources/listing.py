"""What a platform says about a meeting, and what comes of fetching it."""

import datetime
from dataclasses import dataclass
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.sources.playback import is_web_url, player, without_password


@dataclass(frozen=True, slots=True)
class AgendaItem:
    title: str
    start: float | None = None  # seconds into the recording


@dataclass(frozen=True, slots=True)
class Listing:
    """One meeting as its platform lists it. Fetching fills in what the list leaves out."""

    platform: str
    id: str  # the same at every visit, and unique across platforms and towns
    title: str
    date: datetime.date | None = None
    body: str = ""
    page_url: str = ""  # the meeting's page, for people to read
    media_url: str = ""  # a file, a stream or a page with a player
    download_url: str = ""  # the recording as one file, whatever its address looks like
    file_suffix: str = ""  # of a file that the user named, which may be a transcript
    caption_urls: tuple[str, ...] = ()  # where captions may be, the likeliest first
    details_url: str = ""  # where the platform keeps the rest
    agenda: tuple[AgendaItem, ...] = ()
    agenda_url: str = ""  # the agenda as a document
    duration: float | None = None
    trusted: frozenset[str] = frozenset()  # the private addresses, if any, of the URL that the user typed

    @property
    def play_url(self) -> str:
        """The address to keep for `play_link`."""
        urls = filter(is_web_url, (self.page_url, self.media_url))
        return without_password(min(urls, key=lambda url: player(url).kind == "page", default=""))


@dataclass(frozen=True, slots=True)
class Fetched:
    listing: Listing
    path: Path  # the captions if they are usable, and else the recording
    note: str = ""  # why captions on offer were passed over
    agenda_file: Path | None = None  # PDF, DOCX or text, where the platform lists no agenda items


class NoRecordingError(TownVoiceError):
    """The meeting is listed, but there is nothing to read or hear yet."""
