"""Printed pages without their furniture: running headers, page numbers and a stenographer's line numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from townvoice.readers.limits import MAX_SEGMENTS, check_count

# A line's number may be in either margin.
LEFT_MARGIN = re.compile(r"[\s·]*(?P<number>\d{1,5})(?:[\s·]+(?P<words>.*)|$)")
RIGHT_MARGIN = re.compile(r"(?P<words>.*\s)?(?P<number>\d{1,5})\s*")
# Or a page's numbers all come out in one block, or each on a line above its words.
MARGIN_BLOCK = re.compile(r"^ *1\s+2\s+3\s+4\s+5\s+6\s+7\s+8\s+9\s+10\b\s*", re.MULTILINE)
NUMBER_ABOVE = re.compile(r"^ *(\d\d?) *\n+(?= *[^\d\s])", re.MULTILINE)
BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){3,}+")
PAGE_NUMBER = re.compile(r"(?:page )?-? ?\d{1,4} ?-?(?: of \d+)?", re.IGNORECASE)
DIGITS = re.compile(r"\d+")
EDGE = 6  # lines at the top and at the bottom of a page in which furniture is looked for


def body_lines(text: str) -> list[str]:
    """The lines of a text whose pages, if it has any, are parted by form feeds."""
    text = BLANK_LINES.sub("\n\n\n", text)
    lines = text.replace("\f", "\n").split("\n")
    check_count(sum(bool(line.strip()) for line in lines), MAX_SEGMENTS, "lines of text")
    below = NUMBER_ABOVE.sub(r"\1 ", "\n".join(lines)).split("\n")
    # With each layout goes the share of all lines that must be numbered so.
    for layout in ((lines, LEFT_MARGIN, 0.25), (lines, RIGHT_MARGIN, 0.65), (below, LEFT_MARGIN, 0.8)):
        if steno := _numbered_pages(*layout):
            return [line for page in _without_headings(steno) for line in page if line]
    pages = [_without_margin_blocks(page).split("\n") for page in text.split("\f")]
    return [line for page in (_without_furniture(pages) if len(pages) > 2 else pages) for line in page]


def _without_margin_blocks(text: str) -> str:
    """Take out each block of numbers that count up from 1, with the page's own number before or after it."""
    kept, position = [], 0
    while block := MARGIN_BLOCK.search(text, position):
        kept.append(text[position : block.start()])
        position, number = block.end(), 11
        while counted := re.compile(rf"{number}\s*").match(text, position):  # the last may touch what follows
            position, number = counted.end(), number + 1
    if not kept:
        return text
    parts = [part.strip().split("\n") for part in (*kept, text[position:])]
    return "\n".join(
        line
        for lines in parts
        for at, line in enumerate(lines)
        if not (at in (0, len(lines) - 1) and PAGE_NUMBER.fullmatch(line.strip()))
    )


def _numbered_pages(lines: Sequence[str], numbered: re.Pattern[str], least_share: float) -> list[list[str]]:
    """Pages of lines that count up from 1. What is not numbered is a header, a cover or the word index."""
    pages: list[list[str]] = []
    for line in lines:
        if found := numbered.fullmatch(line):
            number, words = int(found["number"]), (found["words"] or "").strip()
            if pages and number == len(pages[-1]) + 1:
                pages[-1].append(words)
            elif number == 1:
                pages.append([words])
    last = len(pages) - 1
    pages = [page for at, page in enumerate(pages) if len(page) >= 8 or (at == last and at)]
    written = sum(bool(line.strip()) for line in lines)
    return pages if sum(bool(line) for page in pages for line in page) > written * least_share else []


def _without_headings(pages: list[list[str]]) -> list[list[str]]:
    """Line 1 may be a heading that changes with the agenda but always begins alike."""
    openings = Counter(page[0][:8] for page in pages)
    opening, count = openings.most_common(1)[0]
    if count > max(len(pages) / 2, 1):
        return [page[1:] if page[0].startswith(opening) else page for page in pages]
    repeated = {a[0] for a, b in pairwise(pages) if a[0] == b[0] and not a[0].endswith((".", "?"))}
    return [page[1:] if page[0] in repeated else page for page in pages]


def _without_furniture(pages: list[list[str]]) -> list[list[str]]:
    def pattern(line: str) -> str:
        return DIGITS.sub("#", line.strip()) if re.search(r"[^\W\d]{3}", line) else line.strip()

    def edges(page: Sequence[str]) -> list[int]:
        written = [at for at, line in enumerate(page) if line.strip()]
        return written[:EDGE] + written[EDGE:][-EDGE:]

    counts = Counter(line for page in pages for line in {pattern(page[at]) for at in edges(page)})

    def is_furniture(line: str) -> bool:
        runs = counts[pattern(line)] > max(len(pages) / 2, 2) and not line.rstrip().endswith(":")
        return runs or not line.strip() or bool(PAGE_NUMBER.fullmatch(line.strip()))

    bodies = []
    for page in pages:
        body = [at for at, line in enumerate(page) if not is_furniture(line)]
        bodies.append(page[body[0] : body[-1] + 1] if body else [])
    return bodies
