"""Atom feeds of this site's pages."""

import datetime
import re
from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed

from townvoice.web.wording import full_url

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Feed:
    """The feed that a request asks for. `path` is the page that shows the same things."""

    def __init__(self, request: HttpRequest, subject: str, path: str) -> None:
        self._request = request
        self._atom = Atom1Feed(
            title=NOT_IN_XML.sub("", f"{settings.SITE_NAME}: {subject}"),
            link=full_url(request, path),
            feed_url=full_url(request, request.get_full_path()),
            description="",
            author_name=settings.SITE_NAME,
        )

    def add(
        self,
        *,
        title: str,
        path: str,
        id: str,
        html: str,
        updated: datetime.datetime,
        categories: Sequence[str] = (),
    ) -> None:
        """Add an entry. Feed readers know an entry by its `id`, which must not change."""
        self._atom.add_item(
            title=NOT_IN_XML.sub("", title),
            link=full_url(self._request, path),
            unique_id=f"urn:townvoice:{id}",
            description=NOT_IN_XML.sub("", html),
            updateddate=updated,
            categories=categories,
        )

    def response(self) -> HttpResponse:
        return HttpResponse(self._atom.writeString("utf-8"), content_type=self._atom.content_type)
