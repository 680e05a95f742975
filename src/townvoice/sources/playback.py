"""Links that play a meeting from a given second."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

VIDEO = frozenset({".mp4", ".m4v", ".mov", ".webm", ".ogv"})
AUDIO = frozenset({".mp3", ".m4a", ".aac", ".wav", ".flac", ".ogg", ".oga", ".opus"})
YOUTUBE_HOST = re.compile(r"(?:\w+\.)?(?:youtube(?:-nocookie)?\.com|youtu\.be)")
YOUTUBE_PATH = re.compile(r"(?:/live|/embed|/shorts|/v)?/([\w-]{11})/?", re.ASCII)
# Pages that seek, known by their path, and the query parameter that holds the second.
SEEK_PARAMETERS = {
    re.compile(r"/MediaPlayer\.php$|^/player/clip/\d+", re.I): "entrytime",
    re.compile(r"^/(?:CablecastPublicSite/|internetchannel/)?show/\d+", re.I): "seekto",
}


@dataclass(frozen=True, slots=True)
class Player:
    """How a URL plays. A `portal` or `vimeo` page can start at a second; a plain `page` cannot."""

    kind: Literal["youtube", "video", "audio", "vimeo", "portal", "page"]
    youtube_id: str = ""
    seek_parameter: str = ""


def is_web_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        return False


def without_password(url: str) -> str:
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", url)


def suffix_of(url: str) -> str:
    return PurePosixPath(urlsplit(url).path).suffix.lower()


def player(url: str) -> Player:
    """Return how a URL plays, judged by its address alone."""
    if not is_web_url(url):
        return Player("page")
    parts = urlsplit(url)
    host, suffix = parts.hostname or "", suffix_of(url)
    if YOUTUBE_HOST.fullmatch(host):
        video = dict(parse_qsl(parts.query)).get("v")
        is_channel = host != "youtu.be" and not video and parts.path.rstrip("/").count("/") < 2
        found = YOUTUBE_PATH.fullmatch(f"/{video}" if video else parts.path)
        if found and not is_channel and found[1] != "videoseries":
            return Player("youtube", youtube_id=found[1])
    if suffix in VIDEO | AUDIO:
        return Player("video" if suffix in VIDEO else "audio")
    if re.fullmatch(r"(?:\w+\.)?vimeo\.com", host) and re.search(r"/\d{5,}", parts.path):
        return Player("vimeo")
    for path, parameter in SEEK_PARAMETERS.items():
        if path.search(parts.path):
            return Player("portal", seek_parameter=parameter)
    return Player("page")


def play_link(url: str, seconds: float | None) -> str:
    """Return `url` made to start at `seconds` where its player can, or "" if it is not a web address."""
    if not is_web_url(url):
        return ""
    how, parts = player(url), urlsplit(url)
    if seconds is None or how.kind == "page":
        return url
    second = max(int(seconds), 0)
    if how.kind == "youtube":
        return f"https://www.youtube.com/watch?v={how.youtube_id}&t={second}s"
    if how.kind == "portal":
        query = dict(parse_qsl(parts.query)) | {how.seek_parameter: str(second)}
        return parts._replace(query=urlencode(query)).geturl()
    return parts._replace(fragment=f"t={second}s" if how.kind == "vimeo" else f"t={second}").geturl()
