"""Polite HTTP: a user agent, pacing, Retry-After and bounded replies."""

import json
import re
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from time import sleep
from typing import Any

import httpx

from townvoice.errors import TownVoiceError
from townvoice.progress import Progress
from townvoice.sources.addresses import GuardedTransport, RefusedError
from townvoice.sources.playback import without_password

PRODUCT = f"TownVoice/{version('townvoice')}"
# Not the customary "Mozilla/5.0 (compatible; …)", which the servers of Granicus refuse.
USER_AGENT = f"{PRODUCT} (public meeting archive)"
PACE = 1.0  # seconds between requests to one host
SEGMENT_PACE = 0.05  # for the small static files that a player would fetch
TIMEOUT = 30.0
BACKOFF = (1.0, 4.0)  # seconds before each further try
LONGEST_WAIT = 120.0
MAX_REPLY_BYTES = 64 * 2**20
MAX_REPLY_SECONDS = 600.0
MAX_REDIRECTS = 10
BUSY = frozenset({408, 429, 502, 503, 504})
FORBIDDEN_ADVICE = "If it opens in a browser, save the file from there and add that."


_next_request_at: dict[bytes, float] = {}  # by host and port, for every client in this process
_pause_reasons: dict[bytes, str] = {}
_pacing = threading.Lock()


class UnavailableError(TownVoiceError):
    """The server is busy, slow or out of reach: another time may do."""


class RateLimitError(UnavailableError):
    """The server says that it has had too many requests from here."""


class ReplyError(TownVoiceError):
    """The server answered, but not with what was asked for."""

    status: int | None = None


class ForbiddenError(ReplyError):
    """The server will not give this program what it asked for."""


def shown(url: object) -> str:
    """Return a URL that is fit for a message or a log, without its password or token."""
    hidden = re.sub(r"(?i)([?&](?:\w*token|\w*key|sig\w*)=)[^&#]*", r"\1…", str(url))
    return without_password(hidden)[:300]


class Web:
    """A polite HTTP client. `trusted` holds the only private addresses that it will connect to."""

    def __init__(self, trusted: frozenset[str] = frozenset()) -> None:
        self.trusted = trusted
        self.progress: Progress = lambda stage, done, total: None
        self.warnings: list[str] = []  # why a list of meetings is not whole
        self.client = httpx.Client(
            transport=GuardedTransport(trusted), headers={"User-Agent": USER_AGENT}, timeout=TIMEOUT
        )

    def close(self) -> None:
        self.client.close()

    def send(
        self,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        pace: float = PACE,
        method: str = "GET",
        content: bytes | None = None,
    ) -> httpx.Response:
        """Send a request, following redirects and retrying while the server is busy, and return the reply.

        Its body is unread, and the caller must close it.
        """
        try:
            request = self.client.build_request(method, url, headers=headers, content=content)
            for _ in range(MAX_REDIRECTS):
                response = self._send_patiently(request, pace)
                if response.next_request is None:
                    return response
                response.close()
                request = response.next_request
        except (httpx.InvalidURL, UnicodeError) as error:
            raise RefusedError(f"{shown(url)}: not a valid web address ({error}).") from error
        raise ReplyError(f"{shown(url)}: the server redirects in circles. Open the address in a browser.")

    @contextmanager
    def open(
        self, url: str, *, headers: Mapping[str, str] | None = None, pace: float = PACE
    ) -> Iterator[httpx.Response]:
        """Yield a successful reply to read inside the block, or raise for any other status."""
        with closing(self.send(url, headers=headers, pace=pace)) as response:
            check_status(response)
            try:
                yield response
            except httpx.HTTPError as error:
                raise UnavailableError(f"{shown(url)}: the reply broke off. Try again later.") from error

    def get(self, url: str, *, accept: str = "*/*", pace: float = PACE) -> bytes:
        with self.open(url, headers={"Accept": accept}, pace=pace) as response:
            return read_body(response)

    def text(self, url: str, *, pace: float = PACE) -> str:
        return self.get(url, pace=pace).decode("utf-8-sig", errors="replace")

    def json(self, url: str) -> Any:
        try:
            return json.loads(self.get(url, accept="application/json"))
        except ValueError as error:
            raise ReplyError(
                f"{shown(url)}: the reply is not JSON. Check the address in a browser."
            ) from error

    def _send_patiently(self, request: httpx.Request, pace: float) -> httpx.Response:
        for backoff in (*BACKOFF, 0.0):
            _await_turn(request.url, 0.0 if self.trusted else pace)
            try:
                response = self.client.send(request, stream=True)
            except httpx.TransportError as error:
                wait, trouble = (
                    backoff,
                    "timed out" if isinstance(error, httpx.TimeoutException) else str(error),
                )
            else:
                if response.status_code not in BUSY:
                    return response
                response.close()
                wait = max(backoff, retry_after(response.headers.get("Retry-After", "")))
                trouble = f"{response.status_code} {response.reason_phrase}"
            leave_alone(request.url, wait)
        raise (RateLimitError if trouble.startswith("429") else UnavailableError)(
            f"{shown(request.url)}: no answer ({trouble}). Check the address, or try later."
        )


def check_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    answer = f"{shown(response.url)}: the server answered {response.status_code} {response.reason_phrase}."
    if response.status_code in (401, 403):
        raise ForbiddenError(f"{answer} {FORBIDDEN_ADVICE}")
    error = ReplyError(f"{answer} Check the address in a browser.")
    error.status = response.status_code
    raise error


def read_body(response: httpx.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + MAX_REPLY_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES:
            raise ReplyError(
                f"{shown(response.url)}: the reply is over the limit of {MAX_REPLY_BYTES >> 20} MB."
            )
        if time.monotonic() > deadline:
            raise UnavailableError(f"{shown(response.url)}: the reply is too slow. Try again later.")
    return bytes(body)


def retry_after(header: str) -> float:
    """Return the seconds to wait, from either form of a Retry-After header."""
    if header.strip().isdecimal():
        return float(header)
    with suppress(ValueError):
        return parsedate_to_datetime(header).timestamp() - time.time()
    return 0.0


def leave_alone(url: httpx.URL, seconds: float, reason: str = "") -> None:
    """Send nothing to this host for a time. A request in a long pause fails at once, and gives `reason`."""
    with _pacing:
        until = time.monotonic() + seconds
        if until > _next_request_at.get(url.netloc, 0.0):
            _next_request_at[url.netloc], _pause_reasons[url.netloc] = until, reason


def _await_turn(url: httpx.URL, pace: float) -> None:
    with _pacing:
        now = time.monotonic()
        wait = max(_next_request_at.get(url.netloc, now) - now, 0.0)
        if wait > LONGEST_WAIT:
            reason = _pause_reasons.get(url.netloc) or f"{url.host} asks for it"
            raise UnavailableError(
                f"Not asked during a pause of {wait / 60:.0f} minutes: {reason}. Try again after that."
            )
        _next_request_at[url.netloc] = now + wait + pace
    sleep(wait)
