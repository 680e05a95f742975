"""Times a feature as a whole command, from Python, and on a running site."""

import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import httpx

from benchmarks.stopwatch import timed
from benchmarks.web_rig import running

# A child's peak memory starts from its parent's, so a command is started from this fresh, small process.
LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
"""
CSRF_TOKEN = "t" * 32


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:8.2f} s wall{self.cpu:8.2f} s CPU{self.megabytes:6.0f} MB"


def command(*arguments: object) -> Cost:
    """Run `townvoice` with these arguments, and return what the whole process cost."""
    words = [sys.executable, "-c", LAUNCHER, sys.executable, "-m", "townvoice", *map(str, arguments)]
    return Cost(*map(float, subprocess.check_output(words).split()))


def print_heading(subject: str) -> None:
    print(f"\n{subject}\n{'':<16}{'The command':>38}{'Python, wall s':>17}{'Web, wall s':>14}", flush=True)


def print_feature(
    name: str,
    arguments: Sequence[object] = (),
    python: Callable[[], object] | None = None,
    web: Callable[[], object] | None = None,
) -> None:
    """Time each way of using a feature that is given, and print them as a row."""
    whole = command(*arguments) if arguments else ""
    in_python, on_the_web = (f"{timed(call).wall:.3f}" if call else "" for call in (python, web))
    print(f"{name:<16}{whole!s:>38}{in_python:>17}{on_the_web:>14}", flush=True)


@contextmanager
def editor_on_the_site() -> Iterator[httpx.Client]:
    """Serve the open library from a new process, and yield a signed-in client for which an error raises."""
    from django.conf import settings
    from django.test import Client

    from townvoice.accounts import people
    from townvoice.library import current_library

    def refuse_errors(response: httpx.Response) -> None:
        if response.is_error:
            response.raise_for_status()

    session = Client()
    session.force_login(people.named("timer") or people.invite("timer", "editor"))
    cookies = {name: cookie.value for name, cookie in session.cookies.items()}
    with (
        running("serve", "--library", current_library().folder) as server,
        httpx.Client(
            base_url=server.url,
            cookies=cookies | {settings.CSRF_COOKIE_NAME: CSRF_TOKEN},
            headers={"X-CSRFToken": CSRF_TOKEN},
            event_hooks={"response": [refuse_errors]},
            trust_env=False,
            timeout=None,
        ) as client,
    ):
        client.get("/")
        yield client


def send_form(client: httpx.Client, page: str, **content: object) -> None:
    """Post a form, and fail unless the site took it, which it shows by sending the editor on."""
    if not client.post(page, **content).is_redirect:
        raise RuntimeError(f"{page} refused the form.")
