"""Captions that an HLS stream carries as many short WebVTT files."""

import re
from html import escape
from urllib.parse import urljoin

from townvoice.clock import cue_times
from townvoice.readers.captions import Cue, parse_cues
from townvoice.readers.source import tidy
from townvoice.sources.web import SEGMENT_PACE, ReplyError, Web, shown

MAX_SEGMENTS = 20_000


def cues(vtt: str) -> list[Cue]:
    """Return the cues of a WebVTT text as a server sends it."""
    return parse_cues(tidy(vtt))


def joined_captions(web: Web, url: str, playlist: str) -> str:
    """Return one WebVTT text from a master or subtitle playlist, empty if it has no English captions."""
    if "#EXT-X-STREAM-INF" in playlist or "#EXT-X-MEDIA:" in playlist:
        tracks = (line for line in playlist.splitlines() if "TYPE=SUBTITLES" in line)
        english = (
            line for line in tracks if re.search(r'LANGUAGE="en', line, re.I) or "LANGUAGE=" not in line
        )
        link = re.search(r'URI="([^"]+)"', next(english, ""))
        if not link:
            return ""
        url = urljoin(url, link[1])
        playlist = web.text(url)
    names = [line.strip() for line in playlist.splitlines() if line.strip() and not line.startswith("#")]
    if any(re.search(r"\.(?:ts|m4s|mp4|aac)\b", name) for name in names[:1]):
        return ""
    if len(names) > MAX_SEGMENTS:
        raise ReplyError(f"{shown(url)}: more than {MAX_SEGMENTS:,} caption files.")
    # A cue that crosses the edge of a file is in both, whole or cut in two.
    joined: dict[tuple[float, str], Cue] = {}
    ending: dict[tuple[float, str], Cue] = {}
    for name in names:
        earlier, ending = ending, {}
        for cue in cues(web.text(urljoin(url, name), pace=SEGMENT_PACE)):
            text = _payload(cue)
            cue.start = earlier.get((cue.start, text), cue).start
            joined[cue.start, text] = ending[cue.end, text] = cue
    in_order = sorted(joined.values(), key=lambda cue: cue.start)
    return "WEBVTT\n\n" + "".join(f"{cue_times(cue.start, cue.end)}\n{_payload(cue)}\n\n" for cue in in_order)


def _payload(cue: Cue) -> str:
    voice = f"<v {escape(cue.speaker, quote=False)}>" if cue.speaker else ""
    return voice + escape("\n".join(cue.lines), quote=False).replace("&gt;&gt;", ">>")
