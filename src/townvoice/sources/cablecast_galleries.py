"""Which of a Cablecast station's shows are in one gallery or site. A station may serve several towns."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from townvoice.sources.web import ReplyError, Web, shown

PAGE_DATA = re.compile(r"window\.__remixContext\s*=\s*")
SHOWS_A_REQUEST = 50
MAX_PAGES = 200


def of_shared_site(web: Web, url: str, site: str) -> list[int]:
    """Return the ids of one site's galleries if the station has several sites, and else an empty list."""
    sites: Any = ()
    with suppress(ReplyError):
        sites = web.json(urljoin(url, "/cablecastapi/v1/publicsites")).get("publicSites") or ()
    if len(sites) < 2:
        return []
    own: Any = next((one for one in sites if str(one["id"]) == site), {})
    if not own.get("siteGalleries"):
        choices = ", ".join(f"?site={one['id']} ({one.get('siteName')})" for one in sites)
        raise ReplyError(
            f"{shown(url)}: this station has several sites, and site {site} lists no shows of its own. "
            f"Follow the town's gallery, a search for its name, or one of {choices}."
        )
    return list(own["siteGalleries"])


def shows_by_api(web: Web, url: str, gallery: int) -> Iterator[Any]:
    """Yield a gallery's shows, which are the results of a search that the station has saved."""
    api = urljoin(url, "/cablecastapi/v1/")
    search = web.json(f"{api}sitegalleries/{gallery}")["siteGallery"]["savedShowSearch"]
    numbers = web.json(f"{api}shows/search/advanced/{int(search)}")["savedShowSearch"]["results"]
    for start in range(0, len(numbers), SHOWS_A_REQUEST):
        wanted = numbers[start : start + SHOWS_A_REQUEST]
        query = urlencode({"ids[]": wanted, "page_size": SHOWS_A_REQUEST}, doseq=True)
        yield from (show for show in web.json(f"{api}shows?{query}")["shows"] if show["id"] in wanted)


def shows_on_pages(web: Web, url: str, gallery: int) -> Iterator[Any]:
    """Yield a gallery's shows from its own pages, for a station whose API does not give them."""
    seen: set[int] = set()
    for page in count(1):
        address = url if page == 1 else f"{url}{'&' if urlsplit(url).query else '?'}page={page}"
        shows = _shows_in(_data_of(web.text(address)), gallery)
        if shows is None and page == 1:
            raise ReplyError(
                f"{shown(url)}: the station does not say which shows are in this gallery. "
                "Follow its front page, and match the town's name in the titles."
            )
        fresh = {int(show["showId"]): show for show in shows or () if int(show["showId"]) not in seen}
        if not fresh or page > MAX_PAGES:
            return
        seen.update(fresh)
        yield from ({**show, "id": number} for number, show in fresh.items())


def _data_of(page: str) -> Any:
    start = PAGE_DATA.search(page)
    return json.JSONDecoder().raw_decode(page, start.end())[0] if start else None


def _shows_in(data: Any, gallery: int) -> list[Any] | None:
    """Return a gallery's shows from a page's data. The longest list is taken, since the menu has a sample."""
    if isinstance(data, dict):
        if str(data.get("cablecastGalleryId")) == str(gallery) and isinstance(data.get("shows"), list):
            return list(data["shows"])
        data = list(data.values())
    found = [_shows_in(part, gallery) for part in data] if isinstance(data, list) else []
    return max((shows for shows in found if shows is not None), key=len, default=None)
