"""Fifty residents read and post during a `sync`: python -m benchmarks.web_load ../shared/data

All on loopback: the demo's library on the real server, and a feed of real meetings for `sync` to bring in.
"""

import argparse
import random
import shutil
import ssl
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import numpy as np
import psutil

from benchmarks.web_pages import pages
from benchmarks.web_rig import running
from townvoice import demo

CLIENTS = 50
MOST_POSTS = 20  # a client's rate limit
READS_A_POST = 3
LONGEST_PAUSE = 4.0  # seconds between one client's requests


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    posted: list[str] = field(default_factory=list)


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: object) -> None:
        pass


@contextmanager
def podcast(captions: list[Path], folder: Path) -> Iterator[str]:
    folder.mkdir()
    items = "".join(
        f"<item><title>City Council {file.stem}</title><guid>{file.stem}</guid>"
        f'<podcast:transcript url="{Path(shutil.copy(file, folder)).name}" type="text/vtt"/></item>'
        for file in captions
    )
    namespace = 'xmlns:podcast="https://podcastindex.org/namespace/1.0"'
    (folder / "feed.xml").write_text(f'<rss version="2.0" {namespace}><channel>{items}</channel></rss>')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/feed.xml"
        server.shutdown()


def session_cookies(name: str) -> dict[str, str]:
    """Made in the library, since fifty sign-ups from one address would rightly be refused."""
    from django.conf import settings
    from django.contrib.auth.models import User
    from django.test import Client

    from townvoice.debate.models import TrustedAuthor

    client = Client()
    client.force_login(user := User.objects.create(username=name))
    TrustedAuthor.objects.create(user=user)
    return {key: cookie.value for key, cookie in client.cookies.items()} | {
        settings.CSRF_COOKIE_NAME: "t" * 32
    }


def crowd(url: str, sync: list[str]) -> tuple[Tally, int]:
    """What the clients saw while the command ran, and its exit status."""
    from townvoice.library.models import Meeting
    from townvoice.web.transcript import layout_of

    chance, tally = random.Random(0), Tally()
    readings = list(pages(chance).values())
    meeting = Meeting.objects.get(title=demo.SHOWPIECE.stem)
    sentences = layout_of(meeting).view.sentences
    trust = ssl.create_default_context()  # shared, as each client would spend a while making its own
    cookies = [session_cookies(f"resident{number}") for number in range(CLIENTS)]

    def resident(number: int) -> None:
        with httpx.Client(
            base_url=url, cookies=cookies[number], trust_env=False, verify=trust, timeout=60
        ) as client:
            for step in range(MOST_POSTS * (READS_A_POST + 1)):
                time.sleep(chance.uniform(0, LONGEST_PAUSE))
                if syncing.poll() is not None:
                    return
                began, sentence = time.perf_counter(), chance.choice(sentences)
                try:
                    if (step + number) % (READS_A_POST + 1):
                        reply, expected = client.get(chance.choice(readings)()), 200
                    else:
                        tally.posted.append(text := f"Question {step} of resident {number}?")
                        form = {
                            "s": sentence.number,
                            "quote": sentence.text,
                            "relation": "require-evidence",
                            "text": text,
                        }
                        path = f"/debate/meetings/{meeting.key}/sentence/"
                        reply, expected = client.post(path, data=form, headers={"X-CSRFToken": "t" * 32}), 302
                    if reply.status_code != expected:
                        tally.errors.append(f"{reply.status_code} from {reply.url}")
                except httpx.HTTPError as error:
                    tally.errors.append(repr(error))
                tally.seconds.append(time.perf_counter() - began)

    with subprocess.Popen(sync) as syncing, ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(resident, range(CLIENTS)))
    return tally, syncing.returncode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--meetings", type=int, default=6, help="how many `sync` brings in")
    options = parser.parse_args()
    captions = sorted((options.data / "towns").glob("ann-arbor-*.vtt"))[: options.meetings]
    with tempfile.TemporaryDirectory() as folder, podcast(captions, Path(folder, "portal")) as feed:
        demo.build(library := Path(folder, "library"))
        from townvoice.debate.models import Post
        from townvoice.library.adding.follow import follow

        source = follow(feed, "Ann Arbor, MI").source
        with running("serve", "--library", library) as server:
            process, began = psutil.Process(server.pid), time.perf_counter()
            cpu = sum(process.cpu_times()[:2])
            tally, status = crowd(
                server.url, [sys.executable, "-m", "townvoice", "sync", "--library", str(library)]
            )
            wall, cpu = time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu
        lost = set(tally.posted) - set(Post.objects.values_list("text", flat=True))
        added = source.meetings.filter(status="analysed").count()
    median, slow = 1000 * np.percentile(tally.seconds, [50, 95])
    print(f"sync added {added} of {len(captions)} meetings in {wall:.0f} s (exit status {status})")
    print(f"{len(tally.seconds)} requests, {len(tally.errors)} errors")
    print(f"{len(tally.posted)} posts, {len(lost)} lost")
    print(f"wall p50 {median:.0f} ms, p95 {slow:.0f} ms")
    print(f"server CPU {1000 * cpu / len(tally.seconds):.0f} ms a request")
    for error in tally.errors[:10]:
        print(error)
    sys.exit(bool(tally.errors or lost or status))


if __name__ == "__main__":
    main()
