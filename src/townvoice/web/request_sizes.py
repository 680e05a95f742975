"""Let only an editor send a large request. Waitress stores a whole body before Django sees who sent it."""

from copy import copy
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.db import DatabaseError
from django.http import HttpRequest, parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

VISITOR_LIMIT = 1_000_000  # bytes; the longest post takes a twentieth of this


class SizedRequest(HTTPRequestParser):  # type: ignore[misc]
    adj: Any  # waitress's settings, against which it checks the body's size

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        may_be_large = self.chunked or self.content_length >= VISITOR_LIMIT
        if may_be_large and not _is_editor(self.headers.get("COOKIE", "")):
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = VISITOR_LIMIT


class SizedChannel(HTTPChannel):  # type: ignore[misc]
    parser_class = SizedRequest


def _is_editor(cookies: str) -> bool:
    request = HttpRequest()
    session_key = parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    try:
        return bool(getattr(auth.get_user(request), "is_staff", False))
    except DatabaseError:
        return False
