"""Times the debate, the editors' pages and their fixes: python -m benchmarks.debate LIBRARY

Works on a temporary copy of the library, with 2,000 made-up posts, a tenth of them on the meeting
whose length is nearest to --hours. The fixes are made to that meeting.
"""

import argparse
import random
import shutil
import tempfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.stopwatch import timed
from townvoice.library import open_library

POSTS, DEBATED_MEETINGS, REQUESTS = 2000, 40, 12


def report(name: str, calls: Iterable[Callable[[], object]]) -> None:
    times = [(spent.wall, spent.cpu) for spent in map(timed, calls)]
    figures = 1000 * np.percentile(times, [50, 95], axis=0).T.ravel()
    print(f"{name:32}" + "".join(f"{figure:10.0f}" for figure in figures), flush=True)


def write_posts(author: Any, meetings: list[Any], chance: random.Random) -> None:
    from townvoice.debate import posting
    from townvoice.debate.passages import passage_at, view_of
    from townvoice.debate.relations import RELATIONS
    from townvoice.library.store.transactions import writing

    counts = [POSTS // 10] + [(POSTS - POSTS // 10) // max(len(meetings) - 1, 1)] * (len(meetings) - 1)
    for meeting, count in zip(meetings, counts, strict=True):
        view, posts = view_of(meeting), []
        with writing():
            for number in range(count):
                on = chance.choice(posts) if number % 2 else passage_at(view, chance.choice(view.sentences))
                text = f"Point {number}. " + "Is that really so, and how do we know? " * 5
                posts.append(posting.write(author, on, chance.choice(list(RELATIONS)), text))


def measure(folder: Path, hours: float) -> None:
    from django.test import Client

    from townvoice.accounts import people
    from townvoice.debate import rdf
    from townvoice.debate.models import Passage, Post
    from townvoice.library.models import Meeting

    chance, editor = random.Random(0), people.invite("benchmark", "editor")
    client = Client(SERVER_NAME="localhost")
    client.force_login(editor)
    held = list(Meeting.objects.filter(remark_count__gt=0).order_by("key"))
    held.sort(key=lambda meeting: abs((meeting.duration or 0) - 3600 * hours))
    long, others = held[0], chance.sample(held[1:], min(len(held) - 1, DEBATED_MEETINGS))
    write_posts(editor, [long, *others], chance)
    posts = list(Post.objects.values_list("pk", flat=True))

    def get(path: str) -> None:
        assert client.get(path).status_code == 200, path

    def fix(name: str, turn: int, **fields: object) -> None:
        long.refresh_from_db()
        sent = {"revision": long.revision, "turn": turn, "fix": name} | fields
        assert client.post(f"/edit/meetings/{long.key}/", sent, follow=True).redirect_chain, name

    print(
        f"The meeting lasts {long.duration / 3600:.1f} h: {long.words:,} words in {long.turns.count()} turns."
    )
    print(f"{'ms':32}{'wall p50':>10}{'wall p95':>10}{'CPU p50':>10}{'CPU p95':>10}")
    pages: dict[str, Callable[[], str]] = {
        "open questions": lambda: f"/debate/?page={chance.randint(1, 9)}",
        "a meeting's debate": lambda: f"/debate/meetings/{chance.choice(others).key}/",
        "a sentence": lambda: f"/debate/meetings/{chance.choice(others).key}/sentence/?s=90",
        "a post": lambda: f"/debate/posts/{chance.choice(posts)}/",
        "brief": lambda: f"/debate/brief/{chance.choice(others).town.slug}/",
        "review queue": lambda: f"/edit/?page={chance.randint(1, 9)}",
        "editor, opening a meeting": lambda: f"/edit/meetings/{chance.choice(held).key}/",
        "editor, next turn": lambda: f"/edit/meetings/{long.key}/?turn={chance.randrange(40)}",
        "labelling sheet": lambda: f"/edit/labels/{chance.choice(held).key}/",
    }
    for name, choose in pages.items():
        get(f"/edit/meetings/{long.key}/")  # loads the model and the templates
        report(name, [partial(get, choose()) for _ in range(REQUESTS)])

    fix("words", 0, value=f"Well. {long.turns.first().original}")
    report("its debate, after a fix", [partial(get, f"/debate/meetings/{long.key}/")])

    for suffix in (".jsonld", ".ttl"):
        file, export = folder / f"debate{suffix}", partial(rdf.export, rdf.SUFFIXES[suffix])
        report(f"download 200 posts, {suffix}", [partial(get, f"/debate/meetings/{long.key}{suffix}")])
        report(
            f"export all, {suffix}", [lambda file=file, export=export: file.write_bytes(export().encode())]
        )
        Passage.objects.all().delete()
        report(f"import all, {suffix}", [partial(rdf.import_file, file, publish=True)])
        assert Post.objects.count() == len(posts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--hours", type=float, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        open_library(shutil.copytree(options.library, Path(folder, "library")), create=False)
        measure(Path(folder), options.hours)


if __name__ == "__main__":
    main()
