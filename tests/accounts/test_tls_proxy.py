"""`serve --url https://…` behind a TLS proxy, both on loopback, as docs/deployment.md sets it up."""

import http.client
import shutil
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from benchmarks.web_rig import running
from tests.accounts.people import PASSWORD, Browser
from townvoice.accounts import links, people


class Forwarder(BaseHTTPRequestHandler):
    """Passes on the Host, and appends the visitor's address to X-Forwarded-For, as nginx and Caddy do."""

    def do_GET(self):
        forwarded = ", ".join(filter(None, [self.headers["X-Forwarded-For"], self.server.visitor]))
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        headers = {name.title(): value for name, value in self.headers.items()}
        site = http.client.HTTPConnection("127.0.0.1", self.server.site_port)
        site.request(self.command, self.path, body, headers | {"X-Forwarded-For": forwarded})
        reply = site.getresponse()
        self.send_response_only(reply.status)
        for name, value in reply.getheaders():
            if name.lower() not in ("connection", "transfer-encoding"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.read())
        site.close()

    do_POST = do_GET


@pytest.fixture
def certificate(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    file, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    options = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=site -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *options.split(), "-out", file, "-keyout", key], check=True, capture_output=True
    )
    return file, key


@pytest.fixture
def proxy(library, certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*certificate)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url, server.site_port = f"https://127.0.0.1:{server.server_port}", port
        server.visitor = "192.0.2.1"  # only a label in a header
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        with running("serve", "--library", library.folder, "--url", server.url, "--port", port):
            yield server
        server.shutdown()


def test_signing_in_behind_the_proxy(proxy, certificate):
    trust = ssl.create_default_context(cafile=certificate[0])
    with Browser(base_url=proxy.url, verify=trust, trust_env=False, timeout=60) as browser:
        send = browser.submit
        entered = send(
            links.password_link(people.invite("olive", "owner")), password=PASSWORD, again=PASSWORD
        )
        assert (entered.status_code, entered.headers["Location"]) == (302, "/")
        assert "max-age" in entered.headers["Strict-Transport-Security"]
        assert {cookie.name for cookie in browser.cookies.jar if cookie.secure} >= {
            "townvoice_session",
            "csrftoken",
        }
        assert f"{proxy.url}/accounts/password/" in send("/accounts/people/", name="ada", role="editor").text

        browser.cookies.clear()
        right = {"name": "olive", "password": PASSWORD}
        assert (
            send("/accounts/sign-in/", headers={"Origin": "https://other.example"}, **right).status_code
            == 403
        )
        # A visitor's own X-Forwarded-For does not make them someone else.
        guesses = [
            send(
                "/accounts/sign-in/",
                headers={"X-Forwarded-For": f"192.0.2.{100 + at}"},
                name="olive",
                password="no",
            )
            for at in range(6)
        ]
        assert [guess.status_code for guess in guesses] == [200] * 5 + [429]
        proxy.visitor = "192.0.2.2"
        assert send("/accounts/sign-in/", **right).status_code == 302
        assert "signed in as <b>olive" in browser.get("/accounts/").text
