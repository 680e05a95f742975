"""How fast each kind of page answers: python -m benchmarks.web_pages LIBRARY

One client asks the real server for random meetings, remarks and queries, so most meetings are read cold.
"""

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

import httpx
import numpy as np
import psutil

from benchmarks.web_rig import running
from townvoice.library import open_library

QUERIES = [
    *("housing", "police", "the", "city council", '"affordable housing"', "bike OR bus", "park -parking"),
    *("evict*", "water rates", "zzzz", "what did people say about the budget?", "thank you"),
]


def pages(chance: random.Random) -> dict[str, Callable[[], str]]:
    """For each kind of page, a function that picks one from the open library."""
    from townvoice.library.models import Item, Meeting, Remark, Status, Town
    from townvoice.stories.reading import stories as kept_stories

    meetings = list(Meeting.objects.filter(status=Status.ANALYSED).values_list("key", flat=True))
    remarks = list(Remark.objects.order_by().values_list("id", flat=True))
    items = list(Item.objects.order_by().values_list("id", flat=True))
    topics = list(Remark.objects.order_by().exclude(topic=None).values_list("topic", flat=True).distinct())
    towns = list(Town.objects.values_list("slug", flat=True))
    stories = [story.pk for story in kept_stories()]
    if not stories:
        raise SystemExit("This library has no kept story. `benchmarks.library_fill` makes one that has.")
    pick = chance.choice

    def asking(path: str, **fixed: str) -> str:
        return f"{path}?{urlencode({'q': pick(QUERIES)} | fixed)}"

    return {
        "front page": lambda: "/",
        "town": lambda: f"/towns/{pick(towns)}/?page={pick([1, 1, 2, 3])}",
        "feed of recaps": lambda: pick(["/recaps.atom", f"/towns/{pick(towns)}/recaps.atom"]),
        "item": lambda: f"/items/{pick(items)}/",
        "decisions": lambda: pick(["/items/", f"/items/?town={pick(towns)}", asking("/items/")]),
        "topics": lambda: pick(["/topics/", f"/topics/?town={pick(towns)}"]),
        "meetings": lambda: pick(["/meetings/", f"/meetings/?town={pick(towns)}", "/meetings/?page=30"]),
        "search remarks": lambda: asking("/search/"),
        "search, filtered": lambda: asking("/search/", town=pick(towns), topic=pick(topics)),
        "search all speech": lambda: asking("/search/", scope="speech"),
        "feed": lambda: asking("/search.atom"),
        "stories": lambda: pick(["/stories/", f"/stories/?town={pick(towns)}"]),
        "story": lambda: f"/stories/{pick(stories)}/",
        "a story's feed": lambda: f"/stories/{pick(stories)}/feed.atom",
        "remark": lambda: f"/remarks/{pick(remarks)}/",
        "meeting": lambda: f"/meetings/{pick(meetings)}/",
        "chart": lambda: f"/meetings/{pick(meetings)}/chart/?term=housing&term=water&from=50&to=400",
        "related passages": lambda: f"/meetings/{pick(meetings)}/related/?s={chance.randrange(600)}",
        "debate": lambda: pick(
            ["/debate/", f"/debate/brief/{pick(towns)}/", f"/debate/meetings/{pick(meetings)}/"]
        ),
        "API search": lambda: asking("/api/remarks"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--requests", type=int, default=40, help="for each kind of page")
    parser.add_argument("--only", nargs="+", metavar="KIND", help="such as item or 'front page'")
    options = parser.parse_args()
    open_library(options.library, create=False)
    from townvoice.web import rising

    rising.refresh()  # else the server would do it in the background, and take a core from the measurement
    with (
        running("serve", "--library", options.library) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        process = psutil.Process(server.pid)
        print(f"The server was ready after {sum(process.cpu_times()[:2]):.1f} s of CPU time.")
        print(f"{'ms':20}{'wall p50':>10}{'wall p95':>10}{'CPU p50':>10}{'CPU p95':>10}{'CPU max':>10}")
        for name, choose in pages(random.Random(0)).items():
            if options.only and name not in options.only:
                continue
            times = []
            for _ in range(options.requests):
                wall, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
                client.get(choose()).raise_for_status()
                times.append([time.perf_counter() - wall, sum(process.cpu_times()[:2]) - cpu])
            figures = 1000 * np.append(np.percentile(times, [50, 95], axis=0).T, np.max(times, axis=0)[-1])
            print(f"{name:20}" + "".join(f"{figure:10.0f}" for figure in figures), flush=True)
        if "ERROR" in (log := server.log.read_text(encoding="utf-8")):
            raise SystemExit(f"These times do not count, as the server logged a fault:\n{log}")
        print(f"Server memory: {process.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
