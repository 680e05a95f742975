"""Take the running headers, footers and page numbers off printed pages."""

import re
from collections import Counter
from collections.abc import Sequence

PAGE_NUMBER = re.compile(r"(?:page )?-? ?\d{1,4} ?-?(?: of \d+)?", re.IGNORECASE)
DIGITS = re.compile(r"\d+")
WORD = re.compile(r"[^\W\d]{3}")
EDGE = 6  # lines at the top and at the bottom of a page in which furniture is looked for


def without_figures(line: str) -> str:
    """Return a line in a form that is the same on every page, though it holds the page's number."""
    return DIGITS.sub("#", line.strip()) if WORD.search(line) else line.strip()


def without_furniture(pages: list[list[str]]) -> list[list[str]]:
    """Return each page's lines, less those at its top and bottom that most pages repeat."""

    def edges(page: Sequence[str]) -> list[int]:
        written = [at for at, line in enumerate(page) if line.strip()]
        return written[:EDGE] + written[EDGE:][-EDGE:]

    counts = Counter(line for page in pages for line in {without_figures(page[at]) for at in edges(page)})

    def is_furniture(line: str) -> bool:
        runs = counts[without_figures(line)] > max(len(pages) / 2, 2) and not line.rstrip().endswith(":")
        return runs or not line.strip() or bool(PAGE_NUMBER.fullmatch(line.strip()))

    bodies = []
    for page in pages:
        body = [at for at, line in enumerate(page) if not is_furniture(line)]
        bodies.append(page[body[0] : body[-1] + 1] if body else [])
    return bodies
