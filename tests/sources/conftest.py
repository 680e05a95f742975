import httpx
import pytest

from tests.sources.portal import SCRIPT, Portal, clip, page, rss, vtt
from townvoice.hub import models_folder
from townvoice.sources import addresses, web


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    """No name is really looked up, so nothing but a test's own server can be reached."""
    names = {"127.0.0.1": ["127.0.0.1"], "localhost": ["127.0.0.1"]}
    monkeypatch.setattr(addresses, "look_up", lambda host: names.get(host, []))
    monkeypatch.setattr(addresses, "getproxies", dict)
    monkeypatch.setattr(web, "BACKOFF", (0.001, 0.001))
    monkeypatch.setattr(web, "_next_request_at", {})
    monkeypatch.setenv("TOWNVOICE_MODELS", str(models_folder()))  # or each test would download its own
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return names


@pytest.fixture
def portal():
    server = Portal()
    yield server
    server.stop()


@pytest.fixture
def archive(portal):
    portal.routes |= {
        "/ViewPublisherRSS.php": rss(
            clip(1, "City Council - Mar 5, 2024"), clip(2, "Park Board - Mar 19, 2024")
        ),
        "/videos/1/captions.vtt": vtt(),
        "/videos/2/captions.vtt": vtt([*SCRIPT, "We are adjourned."]),
        "/AgendaViewer.php": page("""<a onclick="top.SetPlayerPosition('0:9',null)">Public comment</a>"""),
    }
    return f"{portal.url}/ViewPublisher.php?view_id=1"


@pytest.fixture
def everywhere(portal, monkeypatch, waits):
    """The loopback portal, made to answer in place of every host."""

    def to_portal(transport, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=portal.server_port)
        local = httpx.Request(request.method, url, headers=request.headers, stream=request.stream)
        return transport._pool("127.0.0.1", None).handle_request(local)

    monkeypatch.setattr(addresses.GuardedTransport, "handle_request", to_portal)
    return portal


@pytest.fixture
def client():
    local = web.Web(frozenset({"127.0.0.1"}))
    yield local
    local.close()


@pytest.fixture
def waits(monkeypatch):
    """The pauses that would have been made."""
    asked = []
    monkeypatch.setattr(web, "sleep", asked.append)
    return asked
