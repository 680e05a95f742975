"""The library's speed and size, on one that `benchmarks.library_fill` has filled. It is left as it was.

python -m benchmarks.library ../shared/data LIBRARY [--only size search export correct add]
"""

import argparse
import datetime
import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.library_fill import transcripts
from benchmarks.stopwatch import Stopwatch
from townvoice.library import open_library

FRESH_TOWN = "Fresh Town"
QUERIES = {
    "word": [
        "housing",
        "police",
        "crosswalk",
        "budget",
        "parking",
        "water",
        "rezoning",
        "council",
        "library",
    ],
    "words": [
        "bike lane",
        "rent increase",
        "climate action plan",
        "property tax",
        "water bill",
        "city staff",
    ],
    "phrase": ['"affordable housing"', '"public comment"', '"speed limit"', '"thank you"', '"all in favor"'],
    "operators": [
        "police OR sheriff",
        "park -dog",
        "sustainab*",
        "homeless* shelter",
        "tree OR trees NOT street",
    ],
    "question": ["What did people say about traffic safety?", "Why is the water rate going up?"],
}
HARDEST = ["the", '"of the city"', "con*", ""]


def timed(call: Callable[[], object]) -> tuple[float, float]:
    """Wall and CPU milliseconds."""
    with Stopwatch() as spent:
        call()
    return 1000 * spent.wall, 1000 * spent.cpu


def show(name: str, times: Sequence[tuple[float, float]]) -> None:
    (wall, cpu), (wall95, cpu95) = np.percentile(times, [50, 95], axis=0)
    print(f"{name:34} median {wall:4.0f} ms (CPU {cpu:4.0f})   p95 {wall95:4.0f} ms (CPU {cpu95:4.0f})")


def command(*arguments: object) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of a `townvoice` command and its workers."""
    with Stopwatch() as spent:
        process = subprocess.Popen(
            [sys.executable, "-m", "townvoice", *map(str, arguments)], stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"Failed: {shlex.join(process.args)}")
    return spent.wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def size(data: Path, folder: Path) -> None:
    from django.db.models import Count, Sum

    from townvoice.library.models import Meeting

    total = Meeting.objects.aggregate(n=Count("id"), words=Sum("words"), remarks=Sum("remark_count"))
    megabytes = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6
    print("{n:,} meetings, {words:,} words, {remarks:,} remarks".format(**total))
    print(f"{megabytes:,.0f} MB on disk, {megabytes / total['n']:.2f} MB a meeting")


def search(data: Path, folder: Path) -> None:
    from townvoice.library.queries import Filters, topic_records
    from townvoice.library.search import search
    from townvoice.library.search.indexing import SPEECH, segmented

    settings = [
        {},
        {"scope": "remarks"},
        {"order": "newest"},
        {"filters": Filters(town="Town 07")},
        {"filters": Filters(body="School Board", since=datetime.date(2026, 1, 1))},
        {"filters": Filters(topic="Housing")},
    ]
    search("warm up")
    every = []
    for kind, queries in QUERIES.items():
        every += (
            times := [timed(partial(search, query, **options)) for query in queries for options in settings]
        )
        show(f"search: {kind}", times)
    show(f"search: all {len(every)}", every)
    for query in HARDEST:
        show(
            f"search: hardest, {query!r}", [timed(partial(search, query, **options)) for options in settings]
        )
    # What a reporter would get from the same table by ordering on FTS5's own rank.
    words = QUERIES["word"] + QUERIES["words"] + QUERIES["phrase"]
    with closing(sqlite3.connect(folder / "library.sqlite3")) as database:
        plain = f"SELECT snippet({SPEECH}, 0, '', '', '', 40) FROM {SPEECH}(?) ORDER BY rank LIMIT 20"
        show(
            "unfiltered: FTS5 by rank",
            [timed(lambda q=q: database.execute(plain, [segmented(q)]).fetchall()) for q in words],
        )
    show("unfiltered: TownVoice", [timed(partial(search, query)) for query in words])
    show("topic records", [timed(topic_records) for _ in range(3)])


def export(data: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        wall, cpu, peak = command("export", scratch, "--parquet", "--library", folder)
    print(f"export with Parquet: {wall:.0f} s (CPU {cpu:.0f}), peak {peak:.0f} MB")


def add(data: Path, folder: Path) -> None:
    """The command, start-up included, on the real transcripts that last from 2.5 to 4 hours."""
    from townvoice import readers
    from townvoice.library.models import Meeting
    from townvoice.library.upkeep import remove

    hours = {path: (readers.read(path).segments[-1].end or 0) / 3600 for path in transcripts(data)}
    paths = [path for path, length in hours.items() if 2.5 <= length <= 4]
    print(f"add: {len(paths)} transcripts of {np.mean([hours[path] for path in paths]):.1f} hours")
    with tempfile.TemporaryDirectory() as empty:
        for name, library in (("empty", empty), ("full", folder)):
            wall, cpu, peak = command("add", *paths, "--town", FRESH_TOWN, "--jobs", 2, "--library", library)
            rates = f"{60 * len(paths) / wall:.1f} a minute ({120 * len(paths) / cpu:.1f} by CPU time / 2)"
            print(f"add, {name}: {rates}, peak {peak:.0f} MB a process")
    remove(Meeting.objects.filter(town__name=FRESH_TOWN))


PARTS = {part.__name__: part for part in (size, search, export, add)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    library = open_library(arguments.library, create=False)
    for name in arguments.only:
        PARTS[name](arguments.data, library.folder)


if __name__ == "__main__":
    main()
