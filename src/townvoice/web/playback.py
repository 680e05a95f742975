"""How a meeting's recording is offered. A recording cannot be masked, so a local one is for editors only."""

import mimetypes
from dataclasses import dataclass

from django.urls import reverse

from townvoice import sources
from townvoice.library.models import Meeting

PLACEHOLDER = 987654321  # a second that no address holds by chance


@dataclass(frozen=True, slots=True)
class Playback:
    """What a page needs to play a meeting's recording from one moment, or to link to it."""

    start: float | None
    element: str = ""  # "audio" or "video", where the browser can play it in the page
    source: str = ""
    local: bool = False
    youtube_id: str = ""
    link: str = ""
    link_pattern: str = ""  # `link`, with "{second}" for a script to fill in if that player can seek

    @property
    def link_seeks(self) -> bool:
        return self.start is not None and "{second}" in self.link_pattern


def playback(meeting: Meeting, start: float | None, end: float | None = None, *, editor: bool) -> Playback:
    """Return how a page should offer a meeting's recording from `start`. Only an editor gets a local file."""
    url = meeting.play_url or meeting.page_url
    player = sources.player(url)
    element, source = (player.kind, url.partition("#")[0]) if player.kind in ("audio", "video") else ("", "")
    local = editor and meeting.recording_file is not None
    if local:
        element = "video" if media_type(meeting.recording).startswith("video/") else "audio"
        source = reverse("web:recording", args=[meeting.key])
    if source and start is not None:
        source += f"#t={start:.1f}" + (f",{end + 1:.1f}" if end else "")
    return Playback(
        start,
        element,
        source,
        local,
        youtube_id=player.youtube_id,
        link=meeting.play_link(start),
        link_pattern=meeting.play_link(PLACEHOLDER).replace(str(PLACEHOLDER), "{second}"),
    )


def media_type(file: str) -> str:
    guessed = mimetypes.guess_type(file)[0] or ""
    return guessed if guessed.startswith(("audio/", "video/")) else "application/octet-stream"
