"""A portal on loopback, and fictional replies for it to give."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SCRIPT = [
    "The council will come to order. Will the clerk please call the roll.",
    ">> We now open public comment. Our first speaker is Nora Quill.",
    ">> Good evening. My name is Nora Quill and I live at 12 Elm Street. I am here to ask you to "
    "keep the pool open.",
    "My children learned to swim there, and I urge you to fund it for another summer. Thank you.",
    ">> Thank you. That closes public comment. Is there a motion on the consent agenda?",
]
SOUND = b"ID3" + bytes(range(256)) * 400


@dataclass
class Reply:
    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    stop_after: int | None = None  # bytes, and then the line goes dead
    stalls: bool = False


class Portal(ThreadingHTTPServer):
    """`routes` maps a path to a body, a Reply, a tuple of those in turn or a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.requests, self.closing = {}, [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def asked(self, part):
        return [request for request in self.requests if part in request.path]

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        routes = self.server.routes
        key = self.path if self.path in routes else self.path.partition("?")[0]
        reply = routes.get(key, Reply(status=404))
        if isinstance(reply, tuple):
            reply, routes[key] = reply[0], reply[1:] or reply
        reply = reply(self) if callable(reply) else reply
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        if reply.stalls:
            self.server.closing.wait()
            return
        body = reply.body if isinstance(reply.body, str | bytes) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(body[: reply.stop_after])

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.do_GET()

    def log_message(self, *_):
        pass


def page(markup):
    return Reply(f"<html>{markup}</html>", headers={"Content-Type": "text/html"})


def redirect(url):
    return Reply(status=302, headers={"Location": url})


def vtt(lines=SCRIPT, start=0, step=10):
    def stamp(second):
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}.000"

    times = range(start, start + step * len(lines), step)
    return "WEBVTT\n\n" + "".join(
        f"{stamp(at)} --> {stamp(at + step)}\n{line}\n\n" for at, line in zip(times, lines, strict=True)
    )


def rss(*items, head=""):
    spaces = 'xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:atom="http://www.w3.org/2005/Atom"'
    entries = "".join(f"<item>{item}</item>" for item in items)
    return f'<rss version="2.0" {spaces}><channel><title>Larkfield</title>{head}{entries}</channel></rss>'


def episode(number, title, enclosure=None):
    file = f'<enclosure url="{enclosure or f"/{number}.mp3"}" type="audio/mpeg"/>'
    return f'<guid isPermaLink="false">{number}</guid><title>{title}</title>{file}'


def clip(number, title):
    return f"<title>{title}</title><link>/MediaPlayer.php?view_id=1&amp;clip_id={number}</link>"
