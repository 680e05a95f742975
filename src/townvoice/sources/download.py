"""Download large files, resuming from where the last try stopped."""

import json
import re
import shutil
from contextlib import closing, suppress
from pathlib import Path

import httpx

from townvoice.errors import TownVoiceError
from townvoice.sources.web import ReplyError, UnavailableError, Web, check_status, shown

MAX_BYTES = 30 * 2**30
SPARE_DISK = 256 * 2**20  # left for the library's database
TRIES = 4


def download(web: Web, url: str, target: Path) -> Path:
    """Download a URL to `target`, which appears only once it is whole, and return that path."""
    if target.exists():
        return target
    partial, version = (target.with_name(f"{target.name}.{ending}") for ending in ("part", "version"))
    for _ in range(TRIES):
        with suppress(httpx.HTTPError):
            if _carry_on(web, url, partial, version):
                partial.replace(target)
                version.unlink()
                return target
    raise UnavailableError(
        f"{shown(url)}: the download keeps breaking off. The next try carries on from there."
    )


def _carry_on(web: Web, url: str, partial: Path, version: Path) -> bool:
    """Add what the server will give to the partial file, and return whether that is now whole.

    The file `version` records which state of the remote file the part belongs to.
    """
    have, validator, size = 0, "", None
    with suppress(FileNotFoundError, ValueError):
        validator, size = json.loads(version.read_bytes())
        have = partial.stat().st_size if validator or size else 0
    headers = {"Accept-Encoding": "identity"}
    if have:
        headers |= {"Range": f"bytes={have}-"} | ({"If-Range": validator} if validator else {})
    with closing(web.send(url, headers=headers)) as response:
        first, total = _extent(response)
        same_file = (total, _validator(response)) == (size, validator)
        continues = response.status_code == 206 and first == have and same_file
        if have and not continues and response.status_code in (206, 416):
            version.unlink()
            return False
        check_status(response)
        if not continues:
            have = 0
            partial.write_bytes(b"")
            version.write_text(json.dumps([_validator(response), total]))
        room = min(MAX_BYTES, have + shutil.disk_usage(partial.parent).free - SPARE_DISK)
        _check_room(url, total or 0, room)
        with partial.open("ab") as file:
            for chunk in response.iter_bytes():
                have += file.write(chunk)
                _check_room(url, have, room)
                web.progress("downloading", have, total or 2 * have)
    return total is None or have == total


def _extent(response: httpx.Response) -> tuple[int, int | None]:
    """Return where a reply's body starts in the file, and the whole file's size if the server gives it."""
    if found := re.fullmatch(r"bytes (\d+)-\d+/(\d+)", response.headers.get("Content-Range", "")):
        return int(found[1]), int(found[2])
    length = response.headers.get("Content-Length", "")
    return 0, int(length) if length.isdecimal() and "Content-Encoding" not in response.headers else None


def _validator(response: httpx.Response) -> str:
    tag: str = response.headers.get("ETag", "")
    return tag if tag.startswith('"') and tag.isascii() else response.headers.get("Last-Modified", "")


def _check_room(url: str, size: int, room: int) -> None:
    if size > MAX_BYTES:
        raise ReplyError(f"{shown(url)}: the file is over the limit of {MAX_BYTES >> 30} GB.")
    if size > room:
        raise TownVoiceError(
            f"{shown(url)}: the disk has no room for this file. Free some space and try again."
        )
