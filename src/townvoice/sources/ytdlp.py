"""Run yt-dlp with every request sent through our own client, so that the address guard checks them."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from yt_dlp import YoutubeDL
from yt_dlp.extractor import gen_extractor_classes
from yt_dlp.networking.common import Request, RequestHandler, Response
from yt_dlp.networking.exceptions import HTTPError, RequestError, TransportError
from yt_dlp.utils import YoutubeDLError

from townvoice.errors import TownVoiceError
from townvoice.sources import refusals
from townvoice.sources.download import MAX_BYTES
from townvoice.sources.web import (
    MAX_REPLY_BYTES,
    PACE,
    PRODUCT,
    SEGMENT_PACE,
    RateLimitError,
    ReplyError,
    Web,
    shown,
)

Info = dict[str, Any]
MAX_ENTRIES = 5000
# Other protocols go to outside programs, whose requests nothing would check.
OWN_PROTOCOLS = "[protocol~='^(https?|m3u8_native|http_dash_segments)$']"
UNFINISHED = ("is_upcoming", "is_live", "post_live")
LOG_FIELD = "__log"  # yt-dlp takes a field so named as private
OPTIONS = {
    "noprogress": True,
    "color": "never",
    "cachedir": False,
    "noplaylist": True,
    "extract_flat": "in_playlist",
    "playlistend": MAX_ENTRIES,
    "extractor_args": {"youtubetab": {"approximate_date": [""]}},
    "js_runtimes": {"deno": {}, "node": {}},
    "format": f"bestaudio{OWN_PROTOCOLS}/worst{OWN_PROTOCOLS}",
    "ffmpeg_location": str(Path(__file__).with_name("no-ffmpeg")),
    "fixup": "never",
    "max_filesize": MAX_BYTES,
    "retries": 3,
    "fragment_retries": 3,
    "skip_unavailable_fragments": False,  # a hole would shift every later time
}


class _Body(io.RawIOBase):
    """A streamed reply as a file."""

    def __init__(self, response: httpx.Response) -> None:
        self.response, self.chunks, self.pending = response, response.iter_bytes(), b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            self.pending = self.pending or next(self.chunks, b"")
        except httpx.HTTPError as error:
            raise TransportError(cause=error) from error
        count = min(len(buffer), len(self.pending))
        buffer[:count], self.pending = self.pending[:count], self.pending[count:]
        return count

    def close(self) -> None:
        self.response.close()
        super().close()


@contextmanager
def _session(web: Web, url: str, pace: float, log: refusals.Log, **options: object) -> Iterator[Any]:
    """A downloader for `url`. If it fails, the error gives the reason that `log` has gathered."""

    class GuardedRH(RequestHandler):  # type: ignore[misc]
        def _validate(self, request: Any) -> None:
            """Takes every request, since the guard does the refusing."""

        def _send(self, request: Any) -> Any:
            headers = self._get_headers(request)
            headers["User-Agent"] = f"{headers.get('User-Agent', '')} {PRODUCT}"
            web.client.cookies = self._get_cookiejar(request)
            try:
                reply = web.send(
                    request.url, headers=headers, pace=pace, method=request.method, content=request.data
                )
            except TownVoiceError as error:
                log.failures.append(error)
                if isinstance(error, RateLimitError):
                    log.failures[-1] = refusals.backed_off(request.url, refusals.RATE_LIMIT)
                raise RequestError(str(error)) from error
            response = Response(
                io.BufferedReader(_Body(reply)), str(reply.url), reply.headers, reply.status_code
            )
            if not reply.is_success:
                raise HTTPError(response)
            return response

    class GuardedYoutubeDL(YoutubeDL):  # type: ignore[misc]
        def build_request_director(self, handlers: Any, preferences: Any = None) -> Any:
            return super().build_request_director([GuardedRH])

    try:
        with GuardedYoutubeDL(OPTIONS | {"logger": log} | options) as downloader:
            # Captions and streams are given only to the visitor whose cookies asked for their addresses.
            for cookie in web.client.cookies.jar:
                downloader.cookiejar.set_cookie(cookie)
            yield downloader
    except YoutubeDLError as error:
        raise refusals.explained(url, log, str(error)) from error


def describe(web: Web, url: str) -> Info:
    """Return what yt-dlp knows of a video or, with bare entries, of a list of them.

    A video that will not play is still described if it has captions, which are all that most meetings need.
    """
    log = refusals.Log()
    with _session(web, url, PACE, log, ignore_no_formats_error=True) as downloader:
        info = dict(downloader.extract_info(url, download=False) or {})
    has_content = any(info.get(part) for part in ("formats", "url", "subtitles", "automatic_captions"))
    if not has_content and "entries" not in info and info.get("live_status") not in UNFINISHED:
        raise refusals.explained(url, log)
    return info | {LOG_FIELD: log}


def read(web: Web, video: Info, url: str) -> bytes:
    """Return a file of the described video, such as captions, asked for with yt-dlp's headers and cookies."""
    request = Request(url, headers=video.get("http_headers"))
    with _session(web, url, PACE, refusals.Log()) as downloader, downloader.urlopen(request) as reply:
        content: bytes = reply.read(MAX_REPLY_BYTES + 1)
    if len(content) > MAX_REPLY_BYTES:
        raise ReplyError(f"{shown(url)}: the reply is over the limit of {MAX_REPLY_BYTES >> 20} MB.")
    return content


def download_audio(web: Web, url: str, video: Info, stem: Path) -> Path:
    """Download a video's sound, or else its smallest picture, and return the path. It resumes a part."""
    naming = {"paths": {"home": str(stem.parent)}, "outtmpl": f"{stem.name}.%(format_id)s.mp4"}

    def report(state: Info) -> None:
        if total := state.get("total_bytes") or state.get("total_bytes_estimate"):
            web.progress("downloading", state.get("downloaded_bytes") or 0, total)

    log = video.get(LOG_FIELD) or refusals.Log()
    with _session(web, url, SEGMENT_PACE, log, progress_hooks=[report], **naming) as downloader:
        done = downloader.process_ie_result(downloader.sanitize_info(video, remove_private_keys=True))
    for entry in done.get("requested_downloads", []):
        if Path(entry.get("filepath", "")).is_file():
            return Path(entry["filepath"])
    raise ReplyError(f"{shown(url)}: nothing was downloaded. The recording may be over {MAX_BYTES >> 30} GB.")


def has_own_extractor(url: str) -> bool:
    return any(
        extractor.suitable(url) for extractor in gen_extractor_classes() if extractor.IE_NAME != "generic"
    )
