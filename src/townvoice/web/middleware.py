"""Add security headers to every reply, and compress text."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "form-action": "'self'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
    "frame-src": "https://www.youtube-nocookie.com",
    # Towns publish recordings on any host, and those redirect to others.
    "media-src": "'self' https: http:",
}
HEADERS = {
    "Content-Security-Policy": "; ".join(f"{name} {sources}" for name, sources in POLICY.items()),
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    # Nearly every page names a resident, so none is offered to search engines.
    "X-Robots-Tag": "noindex, noarchive",
    # An editor's unmasked page must not reach a shared cache, and a redaction must show at once.
    "Cache-Control": "private, no-cache",
}


def safe_headers(get_response: Handler) -> Handler:
    """Middleware that adds the `HEADERS` to every reply, and keeps an editor's pages out of all caches."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        if hasattr(request, "user") and request.user.is_staff:
            response["Cache-Control"] = "private, no-store"
        return response

    return respond


class CompressText(GZipMiddleware):
    """Compresses replies, except recordings, which are read by range, and replies to this same machine."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if "Accept-Ranges" in response or request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1"):
            return response
        return super().process_response(request, response)
