"""Model-labelled titles in the corpus: the run of an item's opening words that best says what it is.

The file holds word positions only. They count the words of a meeting as `townvoice.read` gives them.
"""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

LABELS = Path(__file__).with_name("title_labels.csv")


def title_spans(meeting_name: str) -> list[tuple[range, range | None]]:
    """Return the words that were read of each labelled item, with its title's words if it has a title."""
    return _by_meeting().get(meeting_name, [])


@cache
def _by_meeting() -> dict[str, list[tuple[range, range | None]]]:
    spans = defaultdict(list)
    for row in csv.DictReader(LABELS.read_text(encoding="utf-8").splitlines()):
        title = range(int(row["title_first"]), int(row["title_end"])) if row["title_first"] else None
        spans[row["meeting"]].append((range(int(row["first_word"]), int(row["end_word"])), title))
    return spans
