"""The site on a production server, for the library that is open."""

import errno
import gc
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest
from django.template.loader import get_template
from waitress.server import create_server

from townvoice.errors import TownVoiceError
from townvoice.library import current_library, jobs
from townvoice.library.folder import close_library
from townvoice.sources import is_web_url
from townvoice.web.request_sizes import SizedChannel
from townvoice.web.settings import ALLOWED_HOSTS, MIDDLEWARE

EVERY_INTERFACE = ("0.0.0.0", "::")
TEMPLATES = Path(__file__).parent / "templates"
THREADS = 8
YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Site:
    """A site that is already listening. `run` answers requests until the process is interrupted."""

    url: str
    server: Any

    def run(self) -> None:
        try:
            self.server.run()  # when interrupted, it lets the requests in hand finish
        finally:
            for thread in threading.enumerate():
                if thread.name.startswith("waitress"):
                    thread.join(0.1)  # a thread's connection is released only once the thread has ended
            jobs.stop_workers()
            gc.unfreeze()
            close_library()


def open_site(
    host: str = "127.0.0.1", port: int = 8000, *, url: str | None = None, proxy: str = "127.0.0.1"
) -> Site:
    """Start listening for the open library's site, and return it ready to `run`.

    `url` is the address that visitors type. An https one means that a TLS proxy at `proxy` is in front.
    """
    public = _public_origin(url) if url else None
    listener = _listen(host, port)
    own_name = "127.0.0.1" if host in EVERY_INTERFACE else _bracketed(host)
    settings.SITE_URL = public or f"http://{own_name}:{listener.getsockname()[1]}"
    parts = urlsplit(settings.SITE_URL)
    settings.ALLOWED_HOSTS = [*ALLOWED_HOSTS, own_name, _bracketed(parts.hostname or "")]
    settings.MIDDLEWARE = [*MIDDLEWARE, "townvoice.editing.warming.WarmOpenedMeetings"]

    secure = parts.scheme == "https"
    settings.SESSION_COOKIE_SECURE = settings.CSRF_COOKIE_SECURE = secure
    settings.SECURE_HSTS_SECONDS = YEAR if secure else 0
    settings.CSRF_TRUSTED_ORIGINS = [public] if public else []
    # Only the proxy may say who the visitor is, or anyone could dodge the rate limits.
    forwarding = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}} if secure else {}
    server = create_server(
        WSGIHandler(),
        sockets=[listener],
        url_scheme=parts.scheme,
        threads=THREADS,
        connection_limit=200,
        channel_timeout=30,
        max_request_body_size=settings.UPLOAD_LIMIT,
        ident="TownVoice",
        **forwarding,
    )
    server.channel_class = SizedChannel
    _warm_up()
    return Site(settings.SITE_URL, server)


def _warm_up() -> None:
    """Do now what the first visitor would otherwise wait for: imports, templates, counts and the index."""
    from townvoice.web.views.overview import home

    for module in (settings.ROOT_URLCONF, "scipy.sparse"):
        import_module(module)
    for template in TEMPLATES.rglob("*.html"):
        get_template(template.relative_to(TEMPLATES).as_posix())
    request = HttpRequest()
    request.method = "GET"
    home(request)
    with suppress(TownVoiceError):  # a damaged index is reported when passages are asked for
        current_library().related.load()
    # A meeting is tens of thousands of small objects, and collecting as they are made stalls its page.
    gc.freeze()
    gc.set_threshold(50_000)


def _public_origin(url: str) -> str:
    parts = urlsplit(url.strip().lower()) if is_web_url(url.strip()) else None
    if not parts or parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise TownVoiceError(
            f"{url}: give the site's own address, with no path, as in --url https://voice.example.org"
        )
    return f"{parts.scheme}://{parts.netloc}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise TownVoiceError(f"Port {port} is in use. Choose another with --port.") from error
        raise TownVoiceError(
            f"Cannot listen on {host}, port {port} ({error.strerror}). Check --host and --port."
        ) from error
