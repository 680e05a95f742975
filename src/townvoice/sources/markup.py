"""The words and the links in a portal's HTML."""

import html
import re
from contextlib import suppress
from urllib.parse import urljoin

from townvoice.sources.playback import is_web_url

LINK = re.compile(r"""(?i)\b(?:href|src)=["']([^"'<>\s]{1,2000})""")
TAG = re.compile(r"<[^<>]*>")
UNSEEN = re.compile(r"(?is)<(head|script|style|nav)\b.*?(?:</\1>|\Z)")
LINE_BREAK = re.compile(r"(?i)<(?:br|p|div|tr|li|h\d)\b[^<>]*>")


def words(markup: str) -> str:
    """Return the text of a piece of HTML, on one line."""
    return " ".join(html.unescape(TAG.sub(" ", markup)).split())


def lines(page: str) -> list[str]:
    """Return the text that a page shows, with a line for each paragraph or row."""
    return list(filter(None, map(words, LINE_BREAK.split(UNSEEN.sub("", page)))))


def links(url: str, page: str) -> list[str]:
    """Return the web addresses that the page at `url` links to or embeds."""
    found = []
    for link in LINK.findall(page):
        with suppress(ValueError):
            found.append(urljoin(url, html.unescape(link)))
    return list(filter(is_web_url, found))
