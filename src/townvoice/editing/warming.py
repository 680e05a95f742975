"""Get a meeting ready for fixes in the background, while its editor is still reading the page."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.http import HttpRequest, HttpResponse

from townvoice.library import corrections
from townvoice.library.models import Meeting

FIXING_PAGES = {"editing:meeting", "editing:items", "editing:agenda", "editing:log", "editing:label"}
MOST_READY = 3  # meetings; the process forgets its work on earlier ones


class WarmOpenedMeetings:
    """Middleware that the server adds. Only an editor is ever shown one of the `FIXING_PAGES`."""

    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond
        self.background = ThreadPoolExecutor(1)
        self.lately_opened: list[str] = []

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response, page = self.respond(request), request.resolver_match
        if page and page.view_name in FIXING_PAGES and response.status_code == 200:
            key = page.kwargs["key"]
            if key not in self.lately_opened:
                self.lately_opened = [*self.lately_opened, key][-MOST_READY:]
                # An error stays in the unread future: the first fix will meet it too, and report it.
                self.background.submit(_warm, key)
        return response


def _warm(key: str) -> None:
    try:
        corrections.get_ready(Meeting.objects.get(key=key))
    finally:
        connection.close()
