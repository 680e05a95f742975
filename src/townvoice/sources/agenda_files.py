"""A meeting's agenda, where its portal publishes a document and not a list of items."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from townvoice.errors import TownVoiceError
from townvoice.sources import markup
from townvoice.sources.web import Web, read_body

SUFFIX_BY_SIGNATURE = {b"%PDF": ".pdf", b"PK\x03\x04": ".docx"}
FEWEST_LINES = 5  # a page with fewer only says that there is no agenda


def fetch(web: Web, url: str, stem: Path) -> Path | None:
    """Save the agenda as `stem` with the suffix .pdf, .docx or .txt, and return its path.

    Returns None if it cannot be had, since a meeting is worth adding without it.
    """
    with suppress(TownVoiceError):
        with web.open(url) as response:
            reached, content = str(response.url), read_body(response)
            is_page = "html" in response.headers.get("Content-Type", "")
            encoding = response.encoding or "utf-8"
        # Granicus shows a PDF by sending the reader to a viewer, whose address holds the file's.
        if viewed := parse_qs(urlsplit(reached).query).get("url"):
            content, is_page = web.get(viewed[0]), False
        suffix = SUFFIX_BY_SIGNATURE.get(content[:4])
        if not suffix and is_page:
            lines = markup.lines(content.decode(encoding, errors="replace"))
            suffix, content = ".txt" if len(lines) >= FEWEST_LINES else None, "\n".join(lines).encode()
        if suffix:
            stem.with_suffix(suffix).write_bytes(content)
            return stem.with_suffix(suffix)
    return None
